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
overhang_left: @db 3            ; How far his centre may pass the left end of a floor,
overhang_right: @db 6           ; and the right end.
drum_reach: @db 8               ; How far ahead of his centre a drum stops him.

ladder_reach_ahead: @db 6       ; He walks to a ladder whose tile is this near.
ladder_reach_behind: @db 3
mount_frames: @db 3
climb_up_speed: @db 51
climb_down_speed: @db 47
exit_going_up: @db 15           ; He leaves a ladder sideways this far from the floor that he is
exit_going_down: @db 15         ; making for,
exit_back: @db 10               ; or from the one that he came from.
exit_frames: @db 2

hang_frames: @db 2              ; Past the end of a floor, before he drops.
fall_start: @db 38
gravity: @db 4                  ; Speed gained each frame.
fall_limit: @db 189
landing_frames: @db 1

swing_frames: @db 22, 9         ; With the plain hammer and the golden one.
strike_frame: @db 4, 1
press_memory: @db 12            ; A press that comes too early still starts a swing within this time.
hit_window: @db 8               ; How far off a tile's centre he may stand.
hit_reach_ahead: @db 7          ; With nothing to hit in his own tile, he hits one this near.
hit_reach_behind: @db 5

air_pause_frames: @db 3         ; Each tap of an air-walk stops him for this long,
air_frames: @db 14              ; and holds him up for this long.
air_rescue: @db 12              ; How far he may have fallen when he taps.

fuse_frames: @db 35
blast_frames: @db 10            ; For each tile that a blast crosses.
blast_reach: @db 16             ; In tiles.
knock_reach: @db 9
knocked_fall_limit: @db 123
stunned_frames: @db 24
drum_frames: @db 120            ; The time that he has to step out from under a drum.
door_frames: @db 240
dust_frames: @db 10
crumble_frames: @db 8           ; For each tile of ladder above a hit. The clock waits for them.

enemy_speeds: @db 32, 44, 36, 40 ; Chaser, fast chaser, wanderer, foreman. At most 64.
enemy_wake_frames: @db 45
foreman_swing_frames: @db 40
foreman_tiles: @db 6            ; He walks at least this many between two swings.
first_fireball_ticks: @db 255   ; Of 8 frames.
next_fireball_ticks: @db 128
fireball_warning_frames: @db 90

poll_vblank: @db 0              ; 1: start up the usual way, whose length differs between emulators.
lag_period: @db 0               ; n: every nth frame neither reads the pad nor moves anything.
shift_x: @db 0                  ; Added to the coordinates shown in RAM.
shift_y: @db 0
restless_map: @db 0             ; 1: a cell shows undocumented bytes while its dust settles.
whole_ladders: @db 0            ; 1: a hit anywhere on a breakable ladder counts as one at its foot.
settings_end:
