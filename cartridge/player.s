; The player's walking and falling, and what can befall him. X is PLAYER throughout.

@defn BUTTONS_SWING, BUTTON_A | BUTTON_B
@defn BUTTONS_WALK, BUTTON_LEFT | BUTTON_RIGHT
@defn BUTTONS_CLIMB, BUTTON_UP | BUTTON_DOWN

place_player:
    ldx #PLAYER
    lda start_pairs + 1
    jmp place_actor

; By state. Each is one less than the routine's address, for `rts`.
player_moves:
    @dw on_floor - 1, on_floor - 1, on_ladder - 1, falling - 1, swinging - 1, knocked_down - 1
    @dw air_walking - 1

move_player:
    ldx #PLAYER
    jsr remember_presses
    lsr just_arrived
    lda rest
    beq .free
    dec rest
    rts
.free:
    lda state
    asl a
    tay
    lda player_moves + 1, y
    pha
    lda player_moves, y
    pha
    rts

on_floor:
    jsr has_footing
    bcs .steady
    lda golden_hammer
    beq lose_footing
    lda early_press
    beq lose_footing
    jmp begin_air_walk
.steady:
    jsr find_ladder
    bcc .no_ladder
    jmp mount_ladder
.no_ladder:
    jsr wants_swing
    bcc .no_swing
    jmp begin_swing
.no_swing:
    jsr pad_direction
    bne .walk
    jmp stand
.walk:
    ldy #WALKING
    sty state
    sta facing
    lda walk_speed
    jsr count_steps
    beq .done
.pixel:
    jsr is_blocked
    bcs .done
    jsr step_forward
    dec steps
    bne .pixel
.done:
    rts

lose_footing:
    lda feet_y
    sta fall_top
    lda #0
    sta timer
    lda #FALLING
    jmp begin_fall

falling:
    jsr is_catching_fall
    bcc .falls
    lda fall_top
    sta feet_y
    jmp begin_air_walk
.falls:
    lda centre_x
    and #$F0
    ora #TILE_CENTRE
    jsr edge_towards
    lda timer
    cmp hang_frames
    bcs .drops
    inc timer
    rts
.drops:
    lda fall_limit
    jsr fall
    lda landing_frames
    jmp rest_if_landed

knocked_down:
    lda knocked_fall_limit
    jsr fall
    lda stunned_frames
rest_if_landed:
    ldy state
    bne .in_the_air
    sta rest
.in_the_air:
    rts

; Moves him a pixel towards X coordinate A. Carry clear if he was there already.
edge_towards:
    sec
    sbc centre_x
    beq .there
    bmi .left
    inc centre_x
    sec
    rts
.left:
    dec centre_x
    sec
    rts
.there:
    clc
    rts

; 1 for right, -1 for left or 0 in A, with the flags to match. Keeps Y.
pad_direction:
    lda held
    and #BUTTONS_WALK
    beq .done
    lsr a
    lda #1
    bcs .done
    lda #$FF
.done:
    rts

face_pad:
    jsr pad_direction
    beq .done
    sta facing
.done:
    rts

; Carry set if a drum is in his way. He may always walk out of one.
is_blocked:
    lda drum_reach
    jsr cell_ahead
    lda tiles, y
    cmp #DRUM
    bne .no
    sty scratch + 1
    jsr own_cell
    cpy scratch + 1
    beq .no
    sec
    rts
.no:
    clc
    rts

; Carry set if either foot is on something.
has_footing:
    lda overhang_left
    jsr cell_beside
    jsr is_supported
    bcs .done
    lda overhang_right
    jsr negate
    jsr cell_beside
    jmp is_supported
.done:
    rts

; Knocks him to the bottom row if he is on the floor of cell Y, near its middle. Keeps Y.
knock_player_near:
    ldx #PLAYER
    tya
    asl a
    and #$E0
    cmp feet_y
    bne .clear
    cmp #GROUND
    beq .clear
    tya
    jsr centre_of_cell
    sec
    sbc centre_x
    jsr absolute
    cmp knock_reach
    bcs .clear
    stx rest
    lda #KNOCKED_DOWN
    jmp begin_fall
.clear:
    rts

; Carry set once he has stayed too long under a drum that came down on him.
is_trapped:
    ldx #PLAYER
    jsr own_cell
    lda tiles, y
    cmp #DRUM
    bne .free
    inc drum_timer
    lda drum_timer
    cmp drum_frames
    rts
.free:
    stx drum_timer
    clc
    rts
