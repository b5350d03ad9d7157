; The console's registers and buttons.

@defn PPU_CONTROL, $2000
@defn PPU_MASK, $2001
@defn PPU_STATUS, $2002
@defn OAM_ADDRESS, $2003
@defn PPU_SCROLL, $2005
@defn PPU_ADDRESS, $2006
@defn PPU_DATA, $2007
@defn PULSE_1, $4000
@defn PULSE_2, $4004
@defn TRIANGLE, $4008
@defn NOISE, $400C
@defn DMC_CONTROL, $4010
@defn OAM_DMA, $4014
@defn APU_CHANNELS, $4015
@defn JOYPAD, $4016
@defn APU_FRAME_COUNTER, $4017

@defn CONTROL_ACROSS, %10100000 ; NMI on, 8x16 sprites, writes run along a row.
@defn CONTROL_DOWN, %10100100   ; The same, but writes run down a column.
@defn MASK_SHOW_ALL, %00011110
@defn FLIP_SPRITE, %01000000
@defn BEHIND_SCENERY, %00100000

@defn NAMETABLE, $2000
@defn ATTRIBUTE_TABLE, $23C0
@defn PALETTES, $3F00

@defn BUTTON_A, $80
@defn BUTTON_B, $40
@defn BUTTON_SELECT, $20
@defn BUTTON_START, $10
@defn BUTTON_UP, $08
@defn BUTTON_DOWN, $04
@defn BUTTON_LEFT, $02
@defn BUTTON_RIGHT, $01

; A line for `write_text`.
@macro TEXT, 3, Column, Line, Words
    @db >(NAMETABLE + Line * 32 + Column), <(NAMETABLE + Line * 32 + Column), Words, 0
@endmacro

; Stores an address in a pair of bytes.
@macro POINT, 2, Pair, Address
    lda #<Address
    sta Pair
    lda #>Address
    sta Pair + 1
@endmacro
