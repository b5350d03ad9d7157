; The cartridge's identity and its one table of timings. `wreck` finds each byte here by its label,
; and makes the altered cartridges by changing some of them.
; Speeds are in 64ths of a pixel a frame, times in frames and distances in pixels.

signature: @db "WRECK PRACTICE", 0
version: @db 0
start_golden: @db 0
enemies_on: @db 0
alteration: @db 0               ; Only a label for `wreck`: the program never reads it.

title_frames: @db 0             ; The title ignores the pad for this long.
intro_frames: @db 30
finish_frames: @db 38           ; The clock runs on after the last target.

walk_speed: @db 64
overhang: @db 3                 ; How far his centre may pass the end of a floor.
drum_reach: @db 11              ; How far ahead of his centre a drum stops him.

climb_speed: @db 50
ladder_reach: @db 8             ; A ladder is taken from this far off its centre,
ladder_exit: @db 4              ; and left sideways this far from a floor.

fall_start: @db 8
gravity: @db 9
fall_limit: @db 204

swing_frames: @db 22, 8         ; With the plain hammer and the golden one.
strike_frame: @db 10, 4
hit_window: @db 8               ; How far off a tile's centre a swing still hits it.

air_speed: @db 32
air_frames: @db 12              ; How long one tap holds him up.
air_rescue: @db 4               ; How far he may have fallen when he taps.

fuse_frames: @db 44
blast_frames: @db 2             ; For each tile that a blast crosses.
blast_reach: @db 16             ; In tiles.
knock_reach: @db 9
drum_frames: @db 90             ; The time that he has to step out from under a drum.
door_frames: @db 240
dust_frames: @db 10

poll_vblank: @db 0              ; 1: start up the usual way, whose length differs between emulators.
lag_period: @db 0               ; n: every nth frame neither reads the pad nor moves anything.
shift_x: @db 0                  ; Added to the coordinates shown in RAM.
shift_y: @db 0
restless_map: @db 0             ; 1: a cell shows undocumented bytes while its dust settles.
settings_end:
