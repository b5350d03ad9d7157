; What a hit does to a tile.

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
    bne .unharmed
    jmp topple_pillar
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

; The tiles above go at once, as the rules say, but their dust settles one after another.
break_ladder:
    lda whole_ladders
    beq .break
.towards_foot:
    cpy #BOTTOM_ROW
    bcs .break
    lda tiles + ROW, y
    cmp #WEAK_LADDER
    bne .break
    tya
    clc
    adc #ROW
    tay
    bne .towards_foot
.break:
    ldx #FLOOR
    stx scratch + 1
    lda #BYTE_LADDER_FOOT
    jsr change_cell
.tile_above:
    jsr cell_above
    bmi .done
    lda tiles, y
    cmp #WEAK_LADDER
    bne .done
    ldx #GAP
    lda #BYTE_LADDER_GONE
    jsr change_cell
    lda scratch + 1
    clc
    adc crumble_frames
    sta scratch + 1
    cmp crumble_timer
    bcc .dust
    sta crumble_timer
.dust:
    clc
    adc dust_frames
    jsr time_cell
    jmp .tile_above
.done:
    rts

open_door:
    lda door_frames
    jmp time_cell

chain_bomb:
    ldx #CHAINED_BOMB
    lda #BYTE_LIT_BOMB
    jsr change_cell
    lda #0                      ; It has no fuse of its own.
    sta cell_timers, y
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

; Lights the bomb in cell Y as a hammer does. Keeps Y.
light_fuse:
    ldx #LIT_BOMB
    lda #BYTE_LIT_BOMB
    jsr change_cell
    lda fuse_frames
    jmp time_cell
