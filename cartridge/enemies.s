; Chasers and wanderers, and the walking of the foreman. They decide what to do in the middle of a
; tile. Nothing in them is random, so a movie always meets them in the same place.
; X is the actor's offset.

@defn TOUCH_WIDTH, 9
@defn TOUCH_HEIGHT, 14

; By twice the actor's number, like `start_pairs`.
actor_offsets:
    @dw PLAYER, FOREMAN
    @dw FIRST_ENEMY, FIRST_ENEMY + ENEMY_SIZE, FIRST_ENEMY + 2 * ENEMY_SIZE
    @dw FIRST_ENEMY + 3 * ENEMY_SIZE, FIRST_ENEMY + 4 * ENEMY_SIZE, FIRST_ENEMY + 5 * ENEMY_SIZE

; Calls the routine at `routine` for each enemy that is there.
for_each_enemy:
    ldy #2
.enemy:
    sty enemy_pair
    ldx actor_offsets, y
    lda state, x
    bmi .next
    jsr .call
.next:
    ldy enemy_pair
    iny
    iny
    cpy #ACTORS * 2
    bne .enemy
    rts
.call:
    jmp (routine)

place_enemies:
    lda #ACTORS * 2 - 2
    sta cursor
.enemy:
    ldy cursor
    ldx actor_offsets, y
    lda #ABSENT
    sta state, x
    lda enemies_on
    beq .next
    stx scratch + 1
    ldx cursor
    ldy start_pairs + 1, x
    lda start_pairs, x
    beq .next
    ldx scratch + 1
    sta kind, x
    tya
    jsr place_actor
    jsr face_player
    lda #STANDING
    sta state, x
    sta backstage, x
    lda enemy_wake_frames
    sta rest, x
.next:
    dec cursor
    dec cursor
    bne .enemy
    rts

move_enemies:
    POINT routine, move_enemy
    jmp for_each_enemy

move_enemy:
    jsr act
    jsr publish_actor
    jsr own_cell
    lda tiles, y
    cmp #DRUM
    bne .free
    lda #ABSENT                 ; A drum came down on it.
    sta state, x
    rts
.free:
    lda kind, x
    cmp #NIBBLE_FOREMAN
    beq .harmless
    lda backstage, x
    bne .harmless
    lda feet_y, x
    tay
    lda centre_x, x
    jmp hurt_player_at
.harmless:
    rts

; Sets `touched` if the player is at X coordinate A and Y coordinate Y. Keeps X.
hurt_player_at:
    sec
    sbc centre_x
    jsr absolute
    cmp #TOUCH_WIDTH
    bcs .clear
    tya
    sec
    sbc feet_y
    bcs .apart
    jsr negate
.apart:
    cmp #TOUCH_HEIGHT
    bcs .clear
    inc touched
.clear:
    rts

act:
    lda rest, x
    beq .awake
    dec rest, x
    rts
.awake:
    lda state, x
    cmp #SWINGING
    bne .not_swinging
    jmp foreman_strikes
.not_swinging:
    cmp #FALLING
    beq .falling
    ldy kind, x
    lda enemy_speeds - NIBBLE_CHASER, y
    jsr count_steps             ; No enemy is faster than a pixel a frame.
    beq .done
    jsr height
    bne .on_ladder
    jsr off_centre
    beq at_tile_centre
    jmp step_forward
.on_ladder:
    jsr check_ladder
    beq drop_enemy
    lda heading, x
    jmp climb
.falling:
    lda fall_limit
    jmp fall
.done:
    rts

drop_enemy:
    lda #FALLING
    jmp begin_fall

at_tile_centre:
    jsr own_cell
    jsr is_supported
    bcc drop_enemy
    jsr pass_open_door
    lda kind, x
    cmp #NIBBLE_WANDERER
    beq wander
    cmp #NIBBLE_FOREMAN
    bne chase
    jsr foreman_considers
    bcc chase
    rts

; Takes every ladder that it walks up to, and follows it to the end.
wander:
    lda state, x
    cmp #WALKING
    beq .fresh_ladder
    lda heading, x
    bmi .keep_going_up
    beq walk_on
.down:
    jsr can_climb_down
    bcs go_down
    bcc walk_on
.keep_going_up:
    jsr can_climb_up
    bcs go_up
    bcc walk_on
.fresh_ladder:
    jsr can_climb_up
    bcs go_up
    bcc .down

; Climbs towards the player's floor, and turns to face him, but only at a ladder.
chase:
    jsr can_climb_up
    bcc .no_way_up
    lda feet_y
    cmp feet_y, x
    bcc go_up
    jsr face_player
    jsr own_cell
.no_way_up:
    jsr can_climb_down
    bcc walk_on
    lda feet_y, x
    cmp feet_y
    bcc go_down
    jsr face_player
walk_on:
    lda #WALKING
    sta state, x
    lda #0
    sta heading, x
    jsr is_drum_next
    bne .forward
    lda facing, x
    jsr negate
    sta facing, x
    jsr is_drum_next
    beq .hemmed_in
.forward:
    jmp step_forward
.hemmed_in:
    rts

go_up:
    lda #$FF
    bne take_ladder
go_down:
    lda #1
take_ladder:
    sta heading, x
    jmp climb

; Zero flag set if the next tile ahead is a drum.
is_drum_next:
    lda #16
    jsr cell_ahead
    lda tiles, y
    cmp #DRUM
    rts

; Faces the shorter way round to the player.
face_player:
    lda centre_x
    sec
    sbc centre_x, x
    asl a
    lda #1
    bcc .store
    lda #$FF
.store:
    sta facing, x
    rts

; An open door in cell Y takes the enemy behind the scenery, or lets it back, and shuts. Keeps Y.
pass_open_door:
    lda tiles, y
    cmp #DOOR
    bne .done
    lda cell_timers, y
    beq .done
    lda backstage, x
    eor #1
    sta backstage, x
    lda #1
    jmp time_cell
.done:
    rts
