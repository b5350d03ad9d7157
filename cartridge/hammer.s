; The player's swing, and the walk on air that the golden hammer allows. X is PLAYER on entry.

begin_swing:
    inc swing_count
    lda #SWINGING
    sta state
    lda #0
    sta timer
    ldy #SOUND_SWING
    jsr play_sound
swing:
    lda golden_hammer
    beq .on_the_spot
    lda held
    cmp #BUTTON_A | BUTTON_B
    bcs begin_air_walk
    jsr own_cell
    jsr is_supported
    bcc begin_air_walk
.on_the_spot:
    inc timer
    ldy golden_hammer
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
    bcs .miss
.in_reach:
    jsr own_cell
    jsr traits_at
    and #CARRIES_BLAST          ; What a blast can hit, a hammer can.
    beq .miss
    jsr hammer_cell
    ldy #SOUND_HIT
    jmp play_sound
.miss:
    rts

hammer_cell:
    lda tiles, y
    cmp #BOMB
    beq .bomb
    cmp #WEAK_LADDER
    bcs .ordinary
    lda golden_hammer
    beq .ordinary
    jmp raze_cell
.ordinary:
    jmp hit_cell
.bomb:
    inc bombs_hit
    jsr light_bomb
    lda fuse_frames
    jmp time_cell

begin_air_walk:
    lda #AIR_WALKING
    sta state
    lda #0
    sta timer
air_walk:
    lda pressed
    and #BUTTON_A | BUTTON_B
    beq .no_tap
    lda #0
    sta timer
.no_tap:
    lda held
    and #BUTTON_LEFT | BUTTON_RIGHT
    beq .hover
    jsr face_pad
    lda air_speed
    jsr walk
.hover:
    inc timer
    lda timer
    cmp air_frames
    bcc .done
    jmp stand
.done:
    rts

; A tap just after he has walked off a floor lifts him back to its level. Carry set if it did.
catch_fall:
    lda golden_hammer
    beq .falls
    lda pressed
    and #BUTTON_A | BUTTON_B
    beq .falls
    lda feet_y
    and #ROW_HEIGHT - 1
    cmp air_rescue
    bcs .falls
    lda feet_y
    and #$E0
    sta feet_y
    jsr begin_air_walk
    sec
    rts
.falls:
    clc
    rts
