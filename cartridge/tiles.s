; The grid: kinds of tile, loading a level, and changing a cell.

; Up to DRUM, a kind is also the level table's nibble.
@defn FLOOR, 0
@defn LADDER, 1
@defn WALL_1, 2
@defn WALL_2, 3
@defn WALL_3, 4
@defn WEAK_LADDER, 5
@defn BOMB, 6
@defn DOOR, 7
@defn GAP, 8
@defn PILLAR, 9
@defn DRUM, 10
@defn LIT_BOMB, 11
@defn CHAINED_BOMB, 12          ; Lit by the blast that is still spreading.

@defn NIBBLE_CHASER, $B         ; $C is a faster one.
@defn NIBBLE_WANDERER, $D
@defn NIBBLE_FOREMAN, $E
@defn NIBBLE_PLAYER, $F

@defn IS_TARGET, %00000001
@defn IS_LADDER, %00000010
@defn CARRIES_BLAST, %00000100
@defn DROPS, %00001000
@defn BEARS_WEIGHT, %00010000   ; One can stand in the gap above it.

traits:
    @db 0
    @db IS_LADDER | DROPS | BEARS_WEIGHT
    @ds 3, IS_TARGET | CARRIES_BLAST | DROPS
    @db IS_TARGET | IS_LADDER | CARRIES_BLAST | DROPS | BEARS_WEIGHT
    @db CARRIES_BLAST | DROPS
    @db CARRIES_BLAST
    @db 0
    @db CARRIES_BLAST
    @db DROPS | BEARS_WEIGHT
    @db 0, 0

; The real game's map bytes: by kind as a phase begins, then those that appear later.
map_bytes:
    @db $00, $01, $C1, $92, $A3, $D1, $B1, $E1, $09, $F1, $08
@defn BYTE_LEFT_SIDE, $02
@defn BYTE_RIGHT_SIDE, $03
@defn BYTE_RUBBLE, $10
@defn BYTE_SPENT_BOMB, $30
@defn BYTE_LIT_BOMB, $31
@defn BYTE_LADDER_FOOT, $50
@defn BYTE_LADDER_GONE, $0A
@defn BYTE_CHANGING, $60        ; Plus a count, on the cartridge with a restless map.

; The traits of cell Y in A. Keeps X and Y.
traits_at:
    stx scratch
    ldx tiles, y
    lda traits, x
    ldx scratch
    rts

; Carry set if cell Y holds a wall. Keeps X and Y.
is_wall:
    lda #WALL_3
    cmp tiles, y
    bcc .done
    lda tiles, y
    cmp #WALL_1
.done:
    rts

; Gives cell Y the kind X and the map byte A, in a cloud of dust. Keeps Y.
change_cell:
    sta settled_map, y
    sta map, y
    jsr traits_at
    lsr a
    bcc .count_new
    dec targets
.count_new:
    txa
    sta tiles, y
    lda traits, x
    lsr a
    bcc .raise_dust
    inc targets
.raise_dust:
    lda dust_frames
; Starts cell Y's timer at A. Keeps Y.
time_cell:
    sta cell_timers, y
    sta stale_cells, y
    rts

run_cell_timers:
    ldy #CELLS - 1
.cell:
    lda cell_timers, y
    bne .running
.next:
    dey
    bpl .cell
    rts
.running:
    sec
    sbc #1
    sta cell_timers, y
    beq .expired
    ldx restless_map
    beq .next
    ldx tiles, y
    cpx #DOOR
    beq .next
    and #$0F
    ora #BYTE_CHANGING
    sta map, y
    bne .next
.expired:
    lda settled_map, y
    sta map, y
    lda #1
    sta stale_cells, y
    lda tiles, y
    cmp #LIT_BOMB
    bne .next
    sty cursor
    jsr fuse_burnt
    ldy cursor
    jmp .next

; Unpacks the phase's entry of the level table into the grid and `start_pairs`.
load_level:
    lda #0
    ldx #ACTORS * 2 - 1
.no_actors:
    sta start_pairs, x
    dex
    bpl .no_actors
    sta pointer
    lda phase
    lsr a
    ror pointer
    lsr a
    ror pointer
    tax
    lda pointer
    clc
    adc #<level_table
    sta pointer
    txa
    adc #>level_table
    sta pointer + 1

    ldx #0
    stx cursor                  ; Counts nibbles.
.cell:
    txa
    and #$0F
    ldy #BYTE_LEFT_SIDE
    cmp #2
    bcc .side
    ldy #BYTE_RIGHT_SIDE
    cmp #14
    bcs .side
    jsr next_nibble
    cmp #NIBBLE_CHASER
    bcc .tile
    jsr note_start
    lda #FLOOR
.tile:
    sta tiles, x
    tay
    lda traits, y
    and #IS_TARGET
    beq .no_target
    inc targets
.no_target:
    lda map_bytes, y
    jmp .store
.side:
    lda #FLOOR
    sta tiles, x
    tya
.store:
    sta map, x
    sta settled_map, x
    lda #0
    sta cell_timers, x
    inx
    bpl .cell
    rts

next_nibble:
    lda cursor
    inc cursor
    lsr a
    tay
    lda (pointer), y
    bcs .low
    lsr a
    lsr a
    lsr a
    lsr a
.low:
    and #$0F
    rts

; Notes that the actor with nibble A starts in cell X. Enemies past the sixth are left out.
note_start:
    stx scratch
    ldx #0
    cmp #NIBBLE_PLAYER
    beq .store
    ldx #2
    cmp #NIBBLE_FOREMAN
    beq .store
.find_free:
    inx
    inx
    cpx #ACTORS * 2
    beq .done
    ldy start_pairs, x
    bne .find_free
.store:
    sta start_pairs, x
    lda scratch
    sta start_pairs + 1, x
.done:
    ldx scratch
    rts
