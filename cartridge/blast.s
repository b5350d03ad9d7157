; How blasts spread. Only one runs at a time, and the bombs that it lights go off afterwards, those on
; the left first. So a chain ends as the solver's rules say, whatever the timings.

@defn BLAST_LEFT, $80
@defn BLAST_RIGHT, $40

; The fuse in cell Y has burnt down.
fuse_burnt:
    jsr knock_player_near
; Keeps Y.
queue_bomb:
    ldx queue_tail
    tya
    sta bomb_queue, x           ; A phase has at most 96 bombs, so the queue need not wrap.
    inc queue_tail
    rts

run_blast:
    lda blast_timer
    beq .due
    dec blast_timer
    beq .due
.idle:
    rts
.due:
    lda blast_sides
    bne spread_blast
    ldx queue_head
    cpx queue_tail
    beq .idle
    inc queue_head
    ldy bomb_queue, x
    sty blast_origin
    ldx #FLOOR
    stx blast_radius
    lda #BYTE_SPENT_BOMB
    jsr change_cell
    lda #BLAST_LEFT | BLAST_RIGHT
    sta blast_sides
    ldy #SOUND_BLAST
    jsr play_sound

; The floor at the sides stops a blast before it can leave its row.
spread_blast:
    lda blast_radius
    cmp blast_reach
    bcs end_blast
    inc blast_radius
    lda blast_origin
    sec
    sbc blast_radius
    ldx #BLAST_LEFT
    jsr blast_cell
    lda blast_origin
    clc
    adc blast_radius
    ldx #BLAST_RIGHT
    jsr blast_cell
    lda blast_sides
    beq end_blast
    lda blast_frames
    sta blast_timer
    rts

; Side X of the blast, if it is still going, reaches cell A.
blast_cell:
    tay
    txa
    and blast_sides
    beq .done
    jsr traits_at
    and #CARRIES_BLAST
    beq .stop
    jmp hit_cell
.stop:
    txa
    eor blast_sides
    sta blast_sides
.done:
    rts

end_blast:
    lda #0
    sta blast_sides
    lda #$FF
    jsr queue_chained_bombs
    lda #1
; Queues the bombs that the blast lit, going A (1 or -1) cells at a time from its origin.
queue_chained_bombs:
    sta steps
    ldy blast_origin
.cell:
    lda tiles, y
    cmp #CHAINED_BOMB
    bne .next
    lda #LIT_BOMB
    sta tiles, y
    jsr queue_bomb
.next:
    tya
    clc
    adc steps
    tay
    and #$0F
    bne .cell
    rts
