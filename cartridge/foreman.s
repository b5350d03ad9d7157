; The foreman follows the player, and is harmless to touch. He breaks walls, lights bombs, and knocks
; the player down. He spares ladders and pillars, which a route may need.

; Carry set if he raises his hammer in cell Y. Keeps Y.
foreman_considers:
    lda timer, x
    beq .ready
    dec timer, x
.no:
    clc
    rts
.ready:
    cpy shown_cell
    beq .swing
    lda tiles, y
    cmp #BOMB
    beq .swing
    jsr is_wall
    bcc .no
.swing:
    lda #SWINGING
    sta state, x
    lda foreman_swing_frames
    sta rest, x
    lda foreman_tiles
    sta timer, x
    sec
    rts

foreman_strikes:
    jsr stand
    jsr own_cell
    jsr knock_player_near
    lda tiles, y
    cmp #BOMB
    bne .not_a_bomb
    jsr light_fuse
.not_a_bomb:
    jsr is_wall
    bcc .done
    jsr hit_cell
.done:
    ldx #FOREMAN
    ldy #SOUND_HIT
    jmp play_sound
