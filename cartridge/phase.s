; A phase from its intro to its end.

@defn ENDING_FRAMES, 90

begin_phase:
    jsr blank_screen
    lda #0
    sta outside_phase
    sta music
    sta bombs_hit
    ldx #phase_variables_end - phase_variables - 1
.zero:
    sta phase_variables, x
    dex
    bpl .zero
    lda phase
    sta swing_count
    lda #WAITING
    sta state
    ; Decoding a level would not fit in what is left of this frame.
    POINT scene, load_scene
    rts

load_scene:
    jsr load_level
    jsr place_player
    jsr place_enemies
    jsr place_fireball
    lda #MUSIC_PHASE
    sta music
    lda intro_frames
    sta countdown
    POINT scene, build_scene
    rts

; A little each frame, so that no frame overruns and the intro is as long for every level.
build_scene:
    jsr draw_more_cells
    bpl .more
    jsr draw_hud
    POINT pointer, ready_message
    jsr queue_message
    lda #MASK_SHOW_ALL
    sta video_mask
    POINT scene, intro_scene
.more:
    rts

intro_scene:
    jsr handle_pause
    bcs .done
    jsr draw_actors
    dec countdown
    bne .done
    lda targets
    bne .play
    jmp phase_cleared
.play:
    POINT pointer, no_message
    jsr queue_message
    lda #STANDING
    sta state
    POINT scene, play_scene
    jmp play_frame
.done:
    rts

play_scene:
    jsr handle_pause
    bcc play_frame
    rts

play_frame:
    lda crumble_timer
    beq .settled
    dec crumble_timer
.settled:
    jsr move_player
    jsr run_cell_timers
    jsr run_blast
    ldx #PLAYER
    jsr publish_actor
    lda targets
    beq .finishing              ; Nothing can hurt him any more.
    lda enemies_on
    beq .alone
    jsr move_enemies
    jsr move_fireball
.alone:
    jsr draw_phase
    lda touched
    bne lose_life
    jsr is_trapped
    bcs lose_life
    rts
.finishing:
    jsr draw_phase
    lda crumble_timer
    bne .done
    inc finish_timer
    lda finish_timer
    cmp finish_frames
    bcs phase_cleared
.done:
    rts

phase_cleared:
    lda #MUSIC_CLEARED
    sta music
    POINT scene, cleared_scene
    POINT pointer, cleared_message
    jmp begin_ending

lose_life:
    lda #DYING
    sta state
    dec lives
    lda #0
    sta golden_hammer
    ldy #SOUND_HURT
    jsr play_sound
    POINT scene, dying_scene
    POINT pointer, hurt_message
begin_ending:
    lda #ENDING_FRAMES
    sta countdown
    jmp queue_message

cleared_scene:
    jsr draw_phase
    dec countdown
    bne .wait
    jmp show_result
.wait:
    rts

dying_scene:
    jsr draw_phase
    dec countdown
    bne .wait
    lda lives
    beq .game_over
    jmp begin_phase
.game_over:
    jmp show_game_over
.wait:
    rts

draw_phase:
    jsr update_hud
    jsr redraw_stale_cells
    jmp draw_actors

; Start pauses and resumes, and Select quits a paused game. Carry set if nothing is to move.
handle_pause:
    lda pressed
    and #BUTTON_START
    beq .settled
    ldy #SOUND_BLIP
    jsr play_sound
    POINT pointer, no_message
    lda paused
    eor #1
    sta paused
    beq .announce
    POINT pointer, paused_message
.announce:
    jsr queue_message
.settled:
    clc
    lda paused
    beq .done
    lda pressed
    and #BUTTON_SELECT
    beq .stay
    jsr show_title
.stay:
    sec
.done:
    rts
