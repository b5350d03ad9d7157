; The player on ladders. X is PLAYER throughout.

; Carry set if the pad takes a ladder: his own tile's, or one just ahead or behind. Y is then its cell
; on this floor, and `heading` the way to go.
find_ladder:
    lda held
    and #BUTTONS_CLIMB
    beq .none
    jsr own_cell
    jsr takes_ladder
    bcs .done
    lda ladder_reach_ahead
    jsr cell_ahead
    jsr takes_ladder
    bcs .done
    lda ladder_reach_behind
    jsr cell_behind
    jmp takes_ladder
.none:
    clc
.done:
    rts

takes_ladder:
    lda held
    and #BUTTON_UP
    beq .not_up
    jsr can_climb_up
    lda #$FF
    bcs .take
.not_up:
    lda held
    and #BUTTON_DOWN
    clc
    beq .done
    jsr can_climb_down
    bcc .done
    lda #1
.take:
    sta heading
.done:
    rts

mount_ladder:
    tya
    jsr centre_of_cell
    sta ladder_x
    stx fraction
    lda #CLIMBING
    sta state
    lda just_arrived            ; Going on past a floor takes no new grip.
    bne climb_on
    lda mount_frames
    jsr spend_frames
    bcc climb_on
    rts

on_ladder:
    jsr height
    beq .gripping
    jsr check_ladder
    bne .gripping
    jmp lose_footing
.gripping:
    lda held
    and #BUTTONS_CLIMB
    beq sideways_on_ladder
    ldy #$FF
    and #BUTTON_UP
    bne .chosen
    ldy #1
.chosen:
    cpy heading
    beq climb_on
    jsr height
    beq step_off_ladder
    sty heading
; He walks to the middle of the ladder before he gains any height.
climb_on:
    lda ladder_x
    jsr edge_towards
    bcs .done
    lda climb_up_speed
    bit heading
    bmi .speed
    lda climb_down_speed
.speed:
    jsr count_steps
    lda heading
    jsr climb
    lda state
    bne .done
    lda #2
    sta just_arrived
.done:
    rts

; Left or right steps off near a floor, and elsewhere keeps him going the way that he went.
sideways_on_ladder:
    jsr pad_direction
    beq .done
    jsr height
    beq step_off_ladder
    ldy exit_back
    sty scratch                 ; How near the floor below must be,
    ldy exit_going_up           ; and the floor above.
    bit heading
    bmi .limits
    ldy exit_going_down
    sty scratch
    ldy exit_back
.limits:
    cmp scratch
    beq .to_floor_below
    bcc .to_floor_below
    sty scratch
    clc
    adc scratch
    cmp #ROW_HEIGHT
    bcc climb_on
    lda #0
    beq .snap
.to_floor_below:
    lda #ROW_HEIGHT - 1
.snap:
    clc
    adc feet_y
    and #$E0
    sta feet_y
    jsr stand
    lda exit_frames
    jsr spend_frames
    bcc step_off_ladder
.done:
    rts

step_off_ladder:
    jsr stand
    jmp on_floor

; Spends A frames, this one included. Carry set unless that is none.
spend_frames:
    sec
    sbc #1
    bcc .none
    sta rest
.none:
    rts
