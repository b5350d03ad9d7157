; A fireball crosses the player's floor when he takes too long. It flickers at the edge of the screen
; first, on the side that is further from him.

@defn FIREBALL_TICK, 8          ; Frames for each count of `fireball_countdown`.

place_fireball:
    lda first_fireball_ticks
    sta fireball_countdown
    rts

move_fireball:
    lda fireball_side
    bne .alight
    inc fireball_clock
    lda fireball_clock
    and #FIREBALL_TICK - 1
    bne .done
    dec fireball_countdown
    bne .done
    lda next_fireball_ticks
    sta fireball_countdown
    lda feet_y
    and #$E0
    sta fireball_y
    lda fireball_warning_frames
    sta fireball_warning
    lda #TILE_CENTRE
    ldx #1
    bit centre_x
    bmi .light
    lda #256 - TILE_CENTRE
    ldx #$FF
.light:
    sta fireball_x
    stx fireball_side
    ldy #SOUND_FIREBALL
    jmp play_sound
.alight:
    lda fireball_warning
    beq .fly
    dec fireball_warning
.done:
    rts
.fly:
    lda fireball_x
    clc
    adc fireball_side
    sta fireball_x
    beq .gone
    ldy fireball_y
    jmp hurt_player_at
.gone:
    sta fireball_side
    rts
