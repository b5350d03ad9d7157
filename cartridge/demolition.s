; What a hit does to a tile, and how a blast spreads.

; Hits cell Y once, as the blast does. A hammer differs for bombs and, if golden, for walls.
hit_cell:
    lda tiles, y
    cmp #WALL_1
    bcc .unharmed
    beq raze_cell
    cmp #WEAK_LADDER
    bcc crack_wall
    beq break_ladder
    cmp #BOMB
    beq chain_bomb
    cmp #DOOR
    beq open_door
    cmp #PILLAR
    beq topple_pillar
.unharmed:
    rts

raze_cell:
    ldx #FLOOR
    lda #BYTE_RUBBLE
    jmp change_cell

crack_wall:
    tax
    dex
    lda settled_map, y
    sec
    sbc #1                      ; The low nibble counts the hits left.
    jmp change_cell

break_ladder:
    ldx #FLOOR
    lda #BYTE_LADDER_FOOT
.remove:
    jsr change_cell
    jsr cell_above
    bmi .done
    lda tiles, y
    cmp #WEAK_LADDER
    bne .done
    ldx #GAP
    lda #BYTE_LADDER_GONE
    bne .remove
.done:
    rts

open_door:
    lda door_frames
    jmp time_cell

chain_bomb:
    jsr light_bomb
    lda #0
    sta cell_timers, y
queue_bomb:
    ldx queue_tail
    tya
    sta bomb_queue, x           ; A phase has at most 96 bombs, so the queue need not wrap.
    inc queue_tail
    rts

topple_pillar:
    sty scratch + 1
    jsr cell_above
    bmi .vacate
    jsr traits_at
    and #DROPS
    beq .vacate
    ldx tiles, y
    lda settled_map, y
    ldy scratch + 1
    jsr change_cell
    jsr cell_above
    jmp topple_pillar
.vacate:
    ldy scratch + 1
    jmp raze_cell

; Moves Y up a row. Negative if it was in the top row.
cell_above:
    tya
    sec
    sbc #ROW
    tay
    rts

light_bomb:
    ldx #LIT_BOMB
    lda #BYTE_LIT_BOMB
    jmp change_cell

; The fuse of the bomb that was struck in cell Y has burnt down.
fuse_burnt:
    jsr queue_bomb
    jmp knock_player_near

; Blasts run one at a time, left and then right, so a chain ends as the rules say at any speed.
run_blast:
    lda blast_side
    bne .spreading
    ldx queue_head
    cpx queue_tail
    beq .done
    inc queue_head
    ldy bomb_queue, x
    sty blast_origin
    ldx #FLOOR
    lda #BYTE_SPENT_BOMB
    jsr change_cell
    ldy #SOUND_BLAST
    jsr play_sound
    lda #$FF
.begin_side:
    sta blast_side
    lda blast_origin
    sta blast_cell
    lda blast_reach
    sta blast_left
.spreading:
    lda blast_timer
    beq .advance
    dec blast_timer
    bne .done
.advance:
    dec blast_left
    bmi .end_side
    lda blast_cell
    clc
    adc blast_side              ; The floor at the sides stops it before it can leave the row.
    sta blast_cell
    tay
    jsr traits_at
    and #CARRIES_BLAST
    beq .end_side
    lda blast_frames
    sta blast_timer
    jmp hit_cell
.end_side:
    lda #1
    bit blast_side
    bmi .begin_side
    lda #0
    sta blast_side
.done:
    rts
