    include "harness.inc"

; Check a word of the nth sprite that has been drawn.
    macro expect_sprite n, field, number
    expect_bus sprite_tables + (n) * Sprite + field, number
    endm

before_each:
    set_address VIDEO_IMAGES, images
    use_font font_bars_face
    ret

test_utf8_is_read_a_character_at_a_time:
    ld hl, .text
    call utf8_read : expect_pair de, 'a'
    call utf8_read : expect_pair de, $e9
    call utf8_read : expect_pair de, $20ac
    call utf8_read : expect_pair de, $fffd
    call utf8_read : expect_pair de, $e9
    call utf8_read : expect_pair de, 'z'
    ret
.text: db "aé€😀", $e9, "z"

test_a_number_becomes_a_string:
    ld de, $ffff : ld hl, de : call decimal_string
    expect_byte b, 10
    expect_byte (hl), '4'
    ld de, 0 : ld hl, de : call decimal_string
    expect_byte b, 1
    expect_word decimal_digits + 9, '0'
    ret

test_each_letter_has_its_own_width:
    draw_text 10, 20, "iwi"
    expect_sprite 0, Sprite.image, img_font_bars + 'i'
    expect_sprite 1, Sprite.x, 13
    expect_sprite 2, Sprite.x, 20
    expect_sprite 2, Sprite.y, 20
    ret

test_a_place_may_be_in_de_and_hl:
    ld de, 10 : ld hl, 20
    draw_text de, hl, "i"
    expect_sprite 0, Sprite.x, 10
    expect_sprite 0, Sprite.y, 20
    ld de, 30 : ld hl, 40
    draw_number hl, de, 7
    expect_sprite 1, Sprite.x, 40
    expect_sprite 1, Sprite.y, 30
    ld hl, 50
    draw_centred hl, "i"
    expect_sprite 2, Sprite.y, 50
    ret

test_lines_are_centred_and_do_not_touch:
    draw_centred 20, "ww\niw"
    expect_sprite 0, Sprite.x, 160 - 7
    expect_sprite 2, Sprite.x, 160 - 5
    expect_sprite 2, Sprite.y, 30
    ret

test_a_missing_letter_takes_the_nearest_that_the_font_has:
    draw_text 0, 0, "ïWЖ日"
    expect_sprite 0, Sprite.image, img_font_bars + 'i'
    expect_sprite 2, Sprite.x, 3 + 7
    expect_sprite 3, Sprite.x, 3 + 7 + 6
    expect_sprite 3, Sprite.image, img_font_bars + '?'
    ret

test_spacing_never_moves_the_pen_back:
    set_byte face.spacing, -4
    ld hl, .text : call lettering_width
    expect_pair hl, 3
    ret
.text: db "iw", 0

test_a_number_is_a_sprite_for_each_digit:
    set_word tally, 1234
    draw_number 0, 0, (tally)
    expect_word sprites_drawn, 4
    ret

test_a_meter_fills_its_icons_from_the_left:
    set_byte tally, 3
    meter img_font_bars, 10, 20, (tally), 6, 2
    expect_word sprites_drawn, 3
    expect_sprite 0, Sprite.image, img_font_bars + 2
    expect_sprite 1, Sprite.image, img_font_bars + 1
    expect_sprite 2, Sprite.image, img_font_bars
    expect_sprite 2, Sprite.x, 10 + 2 * 9
    ret

test_icons_are_counted_and_may_be_none:
    icons img_font_bars, 0, 0, 0
    expect_word sprites_drawn, 0
    ld a, 2
    icons img_font_bars + 5, 0, 0, a
    expect_word sprites_drawn, 2
    expect_sprite 1, Sprite.image, img_font_bars + 5
    ret
