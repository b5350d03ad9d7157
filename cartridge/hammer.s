; The player's swing, and the walk on air that the golden hammer allows. X is PLAYER on entry.

remember_presses:
    lda repeat_timer
    beq .aged_hold
    dec repeat_timer
.aged_hold:
    lda early_press
    beq .aged_press
    dec early_press
.aged_press:
    jsr is_tapping
    beq .done
    lda press_memory
    sta early_press
.done:
    rts

; Zero flag clear if A or B went down in this frame.
is_tapping:
    lda pressed
    and #BUTTONS_SWING
    rts

; Carry set after a recent press, or while a button stays down.
wants_swing:
    lda early_press
    bne .answer
    ldy repeat_timer
    bne .answer
    lda held
    and #BUTTONS_SWING
.answer:
    cmp #1
    rts

begin_swing:
    lda swing_frames
    sta repeat_timer
    lda #SWINGING
    sta state
    jsr raise_hammer
    jmp swing_on

raise_hammer:
    inc swing_count
    stx timer
    stx early_press
    ldy #SOUND_SWING
    jmp play_sound

swinging:
    lda golden_hammer
    beq swing_on
    jsr is_tapping              ; The golden hammer is light enough to start over.
    beq swing_on
    jsr raise_hammer
swing_on:
    jsr face_pad
    ldy golden_hammer
    beq .on_the_spot
    lda held
    cmp #BUTTONS_SWING
    bcs walk_on_air
.on_the_spot:
    inc timer
    lda timer
    cmp strike_frame, y
    beq strike
    cmp swing_frames, y
    bcc .done
    jmp stand
.done:
    rts

strike:
    jsr off_centre
    jsr absolute
    cmp hit_window
    beq .in_reach
    bcs .done
.in_reach:
    jsr own_cell
    jsr hammer_cell
    bcs .done
    lda hit_reach_ahead
    jsr cell_ahead
    jsr hammer_cell
    bcs .done
    lda hit_reach_behind
    jsr cell_behind
    jmp hammer_cell
.done:
    rts

; Brings the hammer down on cell Y. Carry clear, and X kept, if there is nothing to hit.
hammer_cell:
    jsr traits_at
    and #CARRIES_BLAST          ; What a blast can hit, a hammer can.
    clc
    beq .done
    jsr damage_cell
    ldy #SOUND_HIT
    jsr play_sound
    sec
.done:
    rts

damage_cell:
    lda tiles, y
    cmp #BOMB
    beq .bomb
    lda golden_hammer
    beq .ordinary
    jsr is_wall
    bcc .ordinary
    jmp raze_cell
.ordinary:
    jmp hit_cell
.bomb:
    inc bombs_hit
    jmp light_fuse

; A tap of A and B together, or of either as he goes over an edge, holds him up for a while. Meanwhile
; he walks over gaps and past drums, and the hammer still hits the tile that he is on.
begin_air_walk:
    jsr raise_hammer
walk_on_air:
    lda #AIR_WALKING
    sta state
    stx timer
    jmp float

air_walking:
    jsr is_tapping
    bne begin_air_walk
    lda timer
    cmp swing_frames + 1
    bcc float
    lda held
    and #BUTTONS_CLIMB
    beq float
    jsr own_cell
    jsr is_supported
    bcc float
    jsr stand
    jmp on_floor

float:
    jsr face_pad
    beq .hover
    lda timer
    cmp air_pause_frames
    bcc .hover
    lda walk_speed
    jsr count_steps
    beq .hover
.pixel:
    jsr step_forward
    dec steps
    bne .pixel
.hover:
    inc timer
    lda timer
    cmp air_frames
    bcc .aloft
    jmp stand
.aloft:
    cmp strike_frame + 1
    bne .done
    jsr own_cell
    jmp hammer_cell
.done:
    rts

; Carry set if he taps soon enough after walking off a floor to be lifted back to its level.
is_catching_fall:
    lda golden_hammer
    beq .no
    jsr is_tapping
    beq .no
    lda fall_top
    and #ROW_HEIGHT - 1
    bne .no
    lda feet_y
    sec
    sbc fall_top
    cmp air_rescue
    bcs .no
    sec
    rts
.no:
    clc
    rts
