; The player's walking, climbing and falling. X is PLAYER throughout.

place_player:
    ldx #PLAYER
    lda start_pairs + 1
    jmp place_actor

move_player:
    ldx #PLAYER
    lda state
    cmp #SWINGING
    beq .swinging
    cmp #AIR_WALKING
    beq .air_walking
    cmp #FALLING
    beq .falling
    cmp #KNOCKED_DOWN
    beq .knocked_down
    jsr height
    beq on_floor
    jmp on_ladder
.swinging:
    jmp swing
.air_walking:
    jmp air_walk
.falling:
    jsr catch_fall
    bcs .done
.knocked_down:
    jmp fall
.done:
    rts

on_floor:
    jsr has_footing
    bcs .steady
    lda #FALLING
    jmp begin_fall
.steady:
    jsr face_pad
    lda held
    and #BUTTON_A | BUTTON_B
    beq .no_swing
    jmp begin_swing
.no_swing:
    jsr off_centre
    jsr absolute
    cmp ladder_reach
    beq .near_centre
    bcs .no_ladder
.near_centre:
    jsr own_cell
    lda held
    and #BUTTON_UP
    beq .not_up
    jsr can_climb_up
    bcs climb_up
.not_up:
    lda held
    and #BUTTON_DOWN
    beq .no_ladder
    jsr can_climb_down
    bcs climb_down
.no_ladder:
    lda #STANDING
    sta state
    lda held
    and #BUTTON_LEFT | BUTTON_RIGHT
    beq .done
    lda #WALKING
    sta state
    lda walk_speed
    jmp walk
.done:
    rts

climb_up:
    lda #$FF
    bne climb_player
climb_down:
    lda #1
climb_player:
    pha
    jsr off_centre
    beq .centred
    bmi .left_of_it
    dec centre_x
    jmp .centred
.left_of_it:
    inc centre_x
.centred:
    lda climb_speed
    jsr count_steps
    pla
    jmp climb

on_ladder:
    jsr lost_ladder
    bcs .done
    lda held
    and #BUTTON_UP
    bne climb_up
    lda held
    and #BUTTON_DOWN
    bne climb_down
    lda held
    and #BUTTON_LEFT | BUTTON_RIGHT
    beq .done
    ; Sideways he can leave only when a floor is near.
    lda feet_y
    clc
    adc ladder_exit
    and #ROW_HEIGHT - 1
    lsr a
    cmp ladder_exit
    bcs .done
    lda feet_y
    clc
    adc #ROW_HEIGHT / 2
    and #$E0
    sta feet_y
    jsr stand
    jmp on_floor
.done:
    rts

; Walks at speed A, if no drum is in the way.
walk:
    jsr count_steps
    beq .done
.pixel:
    lda drum_reach
    clc
    adc #1
    jsr is_blocked
    bcs .done
    jsr step_forward
    dec steps
    bne .pixel
.done:
    rts

face_pad:
    lda held
    lsr a
    bcs .right
    lsr a
    bcc .done
    lda #$FF
    bne .turn
.right:
    lda #1
.turn:
    sta facing
.done:
    rts

; Carry set if either foot is on something.
has_footing:
    lda overhang
    jsr cell_beside
    jsr is_supported
    bcs .done
    lda overhang
    jsr negate
    jsr cell_beside
    jmp is_supported
.done:
    rts

; Knocks him to the bottom row if he is on the floor of cell Y, near its middle.
knock_player_near:
    ldx #PLAYER
    tya
    asl a
    and #$E0
    cmp feet_y
    bne .clear
    cmp #GROUND
    beq .clear
    tya
    asl a
    asl a
    asl a
    asl a
    ora #TILE_CENTRE
    sec
    sbc centre_x
    jsr absolute
    cmp knock_reach
    bcs .clear
    lda #KNOCKED_DOWN
    jmp begin_fall
.clear:
    rts

; Carry set once he has stayed too long under a drum that came down on him.
is_trapped:
    ldx #PLAYER
    jsr own_cell
    lda tiles, y
    cmp #DRUM
    bne .free
    inc drum_timer
    lda drum_timer
    cmp drum_frames
    rts
.free:
    lda #0
    sta drum_timer
    clc
    rts
