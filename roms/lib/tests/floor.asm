; The floor's bookkeeping. Its picture is measured by tests/roms/lib/test_floor.py.

    include "harness.inc"

    section ram
view:   FloorView

    section home
before_each:
    ld hl, .view : ld de, view : ld bc, FloorView : ldir
    ret
.view:
    FloorView 0, 0, 0, 0, 0, 40, 0, 60, SCREEN_HEIGHT, 10

test_a_view_follows_along_its_own_heading:
    subject 100, 300
    ld ix, view
    ld a, 200 : call floor_follow
    expect_position -100, 300
    set_word view.heading, ANGLE_UP << 8
    ld a, 255 : call floor_follow
    expect_position 100, 555
    ret

test_only_the_sprites_in_view_are_drawn_again:
    ld hl, .things : ld de, Sprite : ld bc, 5 : call sprites_draw
    call floor_gather
    expect_word sprites_drawn, 0
    ld ix, view : call floor_draw
    expect_word sprites_drawn, 1
    expect_word floor_projected + Sprite.x, SCREEN_WIDTH / 2 + 30
    ret
.things:
    upright 1, -FLOOR_FOCUS, 0, 0, 0            ; behind
    upright 1, FLOOR_FOCUS, 30, 0, 0
    upright 0, FLOOR_FOCUS, 0, 0, 0             ; hidden
    upright 1, FLOOR_FOCUS, 2 * FLOOR_FOCUS, 0, 0
    upright 1, 1024, 0, 0, 0

test_a_new_floor_forgets_the_last_view:
    ld ix, view : call floor_draw
    expect_bus floor_clips + 60, SCREEN_HEIGHT << 8
    use_floor LAYER0
    expect_bus floor_clips + 60, 0
    expect_byte (VIDEO_LINE_COUNT), 4
    ret
