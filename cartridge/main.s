; The practice cartridge: 32 KiB of NROM program, laid out here from $8000 to the vectors.

@include "hardware.s"
@include "memory.s"
@include "art.s"                ; Tile numbers, which tests/support/assembling.rs derives from art/.

@segment "CODE"
@org $8000
@include "settings.s"

; `wreck cartridge` fills in the 100 phases. Each takes 64 bytes, of which 48 are its tiles.
; The next is the prize bomb's cell, or 0.
    @ds $8080 - @here
level_table:
    @ds PHASES * 64

@include "enemy_settings.s"
@include "frame.s"
@include "title.s"
@include "intro.s"
@include "phase.s"
@include "bonus.s"
@include "level.s"
@include "tiles.s"
@include "demolition.s"
@include "blast.s"
@include "prize.s"
@include "actors.s"
@include "player.s"
@include "falling.s"
@include "ladders.s"
@include "hammer.s"
@include "enemies.s"
@include "roaming.s"
@include "doors.s"
@include "foreman.s"
@include "fireball.s"
@include "video.s"
@include "scenery.s"
@include "hud.s"
@include "sprites.s"
@include "sound.s"

    @ds $FFFA - @here, $FF
    @dw nmi, reset, ignore_interrupt
