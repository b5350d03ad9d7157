; The RAM map. A cell is row * 16 + column, with row 0 on top.

@defn PHASES, 100
@defn CELLS, 128
@defn ROW, 16                   ; From a cell to the one below it.
@defn BOTTOM_ROW, 7 * ROW
@defn ROW_HEIGHT, 32            ; In the game's pixels. The picture is squeezed to 24.
@defn GROUND, 7 * ROW_HEIGHT

; ---- Where the real game keeps the same things. Tools may read these. ----

@defn countdown, $21
@defn frame_counter, $27
@defn paused, $31
@defn outside_phase, $37
@defn music, $38
@defn golden_hammer, $5C
@defn swing_count, $5D
@defn selection, $60
@defn start_pairs, $70          ; (nibble, cell) for each actor
@defn lives, $90
@defn phase, $92
@defn oam, $0200
@defn fireball_countdown, $03DD
@defn bombs_hit, $0440
@defn map, $0500

@defn MUSIC_TITLE, 1
@defn MUSIC_GAME_OVER, 2
@defn MUSIC_PHASE, 4
@defn MUSIC_CLEARED, 6

; An actor's fields, indexed by one of the offsets below.
@defn state, $0300
@defn shown_x, $0309
@defn shown_height, $030D
@defn shown_cell, $030F
@defn shown_floor, $0310
@defn shown_y, $0315

@defn PLAYER, $00
@defn FOREMAN, $20
@defn FIRST_ENEMY, $40
@defn ENEMY_SIZE, $18
@defn ACTORS, 8

@defn STANDING, 0
@defn WALKING, 1
@defn CLIMBING, 2
@defn FALLING, 3
@defn SWINGING, 4
@defn KNOCKED_DOWN, 5
@defn AIR_WALKING, 6
@defn WAITING, 12
@defn DYING, 13
@defn ABSENT, $FF

; ---- The cartridge's own. ----

@defn kind, $0301               ; An enemy's nibble in the level table.
@defn facing, $0302             ; 1 or -1
@defn timer, $0303
@defn fraction, $0304           ; Of a pixel, in 64ths.
@defn fall_speed, $0305
@defn centre_x, $0306           ; Its high nibble is the column.
@defn feet_y, $0307             ; row * 32 when on a floor
@defn rest, $0308               ; Frames for which the actor does nothing.
@defn heading, $030A            ; On a ladder: -1 up, 1 down.
@defn backstage, $030B          ; 1 for an enemy that a door has sent behind the scenery.

@defn tiles, $0580              ; The kind of each cell.
@defn settled_map, $0600        ; What `map` shows once a cell has stopped changing.
@defn cell_timers, $0680        ; A fuse, an open door or a cloud of dust.
@defn stale_cells, $0480        ; Not zero where the picture is out of date.
@defn bomb_queue, $0780
@defn video_queue, $0700
@defn attributes, $0100         ; A copy of the attribute table, far below the stack.

@segment "ADDR"
@org $00
pointer: @ds 2
routine: @ds 2
enemy_pair: @ds 1
scratch: @ds 4                  ; For routines that call no others.
steps: @ds 1                    ; Pixels that an actor has yet to move in this frame.
cursor: @ds 1                   ; The cell or slot that an outer loop has reached.
picture: @ds 1
sprite_x: @ds 1
sprite_y: @ds 1
sprite_flags: @ds 1

@org $A0
scene: @ds 2                    ; The routine that runs each frame.
busy: @ds 1
lag_phase: @ds 1
held: @ds 1
pressed: @ds 1
video_mask: @ds 1
video_length: @ds 1
oam_length: @ds 1
playing: @ds 1                  ; The music that the sound driver has started.
music_timer: @ds 1
music_step: @ds 1

phase_variables:                ; Zeroed as a phase begins.
targets: @ds 1
shown_targets: @ds 1
clock: @ds 5                    ; Decimal digits.
crumble_timer: @ds 1
finish_timer: @ds 1
drum_timer: @ds 1
cells_drawn: @ds 1
queue_head: @ds 1
queue_tail: @ds 1
blast_origin: @ds 1
blast_radius: @ds 1
blast_sides: @ds 1              ; BLAST_LEFT and BLAST_RIGHT, while it spreads that way.
blast_timer: @ds 1
ladder_x: @ds 1                 ; The middle of the ladder that the player has taken.
just_arrived: @ds 1             ; Not zero in the frame after he climbed to a floor.
fall_top: @ds 1
early_press: @ds 1              ; Counts down from a press of A or B that no swing has used.
repeat_timer: @ds 1             ; Until a held button swings again.
touched: @ds 1
fireball_clock: @ds 1
fireball_side: @ds 1            ; Its direction, or 0 while there is none.
fireball_warning: @ds 1
fireball_x: @ds 1
fireball_y: @ds 1
phase_variables_end:
