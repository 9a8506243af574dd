; Menus
;
; A menu is a column of items that up and down move through, and that A or start chooses from. The
; mouse moves its cursor too, and a click or a tap chooses. Its items are fixed: for a list that
; changes, such as an inventory, use `choose`.
;
;     title_menu:
;         menu 15, 20
;         item "START", new_game
;         item "SCORES", show_scores
;         end_menu

MENU_ROW_STEP   equ 2
MENU_ITEM_HEIGHT equ MENU_ROW_STEP * GLYPH_SIZE

    struct Menu
column      byte
row         byte
    ends

    struct MenuItem
label       word            ; 0 ends the menu. The byte before the text is the bank of `value`.
value       word
    ends

    section ram, optional
menu_table:     ds 2
menu_bank:      ds 1        ; switched in when it was opened
menu_choice:    ds 1        ; the item under the cursor, from 0
menu_length:    ds 1
menu_right:     ds 1        ; the column after its longest item

; Begin a menu whose first item is written at this cell.
    macro menu column, row
    db column, row
    endm

; One line of a menu, and the word that choosing it gives.
    macro item caption, result
    _in_bank result, cpu_bank($)
    dw .text, result
    section home, optional
    db cpu_bank(result)
.text:
    db caption, 0
    endsection
    endm

; End a menu.
    macro end_menu
    dw 0
    endm

    section home, optional
; Show a menu, with the cursor on its first item.
; in:  hl = menu
; uses: bc, de, hl
menu_open:
    ld (menu_table), hl
    in a, (PORT_BANK)
    ld (menu_bank), a
    xor a
    ld (menu_choice), a
    ld (menu_right), a
    call pointer_forget
    ; falls through

; Write every item, and count them.
menu_draw:
    push ix
    ld ix, (menu_table)
    ld d, (ix + Menu.column)
    ld e, (ix + Menu.row)
    dec d                   ; the cursor and a space go before the text
    dec d
    ld c, 0                 ; c = item
.item:
    ld hl, (ix + Menu + MenuItem.label)
    ld a, h
    or l
    jr z, .done
    ld a, e
    cp TEXT_ROWS
    jr nc, .too_long
    call text_goto
    ld a, (menu_choice)
    cp c
    ld a, INK_GOLD
    ld b, '>'
    jr z, .write
    ld a, INK_GREY
    ld b, ' '
.write:
    call text_ink
    ld a, b
    call text_char
    ld a, ' '
    call text_char
    call .caption
    .(MenuItem) inc ix
    .(MENU_ROW_STEP) inc e
    inc c
    jr .item
.done:
    ld a, c
    ld (menu_length), a
    pop ix
    ret
.too_long:
    fail "this menu runs off the bottom of the screen: start it higher, or split it"
.letter:
    call text_next
.caption:                   ; write the one at hl, and move `menu_right` past each of its lines
    ld a, (text_pen.column)
    or a
    jp m, .within
    ld b, a
    ld a, (menu_right)
    cp b
    jr nc, .within
    set_byte menu_right, b
.within:
    ld a, (hl)
    or a
    jr nz, .letter
    ret

    section home, optional
; Erase the open menu's text.
; uses: bc, de, hl
; flow: restores a bank
menu_close:
    ld a, (menu_length)
    or a
    ret z
    ld b, a
    in a, (PORT_BANK)
    push af
    ld a, (menu_bank)
    call bank_switch
    ld hl, (menu_table)
    ldi d, (hl)             ; Menu.column
    ldi e, (hl)             ; Menu.row
    .2 dec d                ; the cursor's
.item:
    push de, hl
    call read_hl            ; MenuItem.label
    call .erase
    pop hl, de
    .(MenuItem) inc hl
    .(MENU_ROW_STEP) inc e
    djnz .item
    pop af
    out (PORT_BANK), a
    ret
.erase:                     ; a row from (d, e) for each line of the caption at hl
    call text_goto
.cell:
    ld a, ' '
    call text_char
    ld a, (menu_right)
    ld c, a
    ld a, (text_pen.column)
    cp c
    jr nz, .cell
    inc e
.letter:
    ldi a, (hl)
    cp "\n"
    jr z, .erase
    or a
    jr nz, .letter
    ret

    section home, optional
; Run the open menu for a frame.
; out: carry if an item was chosen, and then a = its number, hl = its word;
;      otherwise nz if the cursor moved
; uses: bc, de, hl
; flow: restores a bank
menu_update:
    in a, (PORT_BANK)
    push af
    ld a, (menu_bank)
    call bank_switch
    call .read_pad
    pop bc
    ld c, PORT_BANK
    out (c), b
    ret nc
    push af
    ld a, (de)
    call bank_require
    pop af
    ret

.read_pad:                  ; as above; and with carry, de points at the bank of the item's word
    pressed PAD_A | PAD_START
    jr nz, .chosen
    ld bc, (menu_choice)    ; c = choice, b = length
    repeated PAD_UP | PAD_DOWN
    jr z, .read_pointer
    and PAD_DOWN
    ld a, c
    call menu_step
    ld (menu_choice), a
    call menu_draw
    or a
    ret
.read_pointer:
    call menu_pointed
    sbc a, a
    ret z
    ld hl, menu_choice
    ld a, b
    sub (hl)
    ld (hl), b
    push af
    call nz, menu_draw
    pop bc
    ld a, (pointer.released)
    and POINTER_LEFT
    jr nz, .chosen
    or b                    ; how far the cursor moved
    ret
.chosen:
    ld hl, (menu_table)
    ld a, (menu_choice)
    ld b, a
    assert MenuItem == 4
    add a, a
    add a, a
    add a, Menu
    call add_hl_a
    ldi de, (hl)            ; MenuItem.label
    dec de
    call read_hl
    ld a, b
    scf
    ret

; Set carry if the pointer is stirring on an item, and then b = its number. Uses every pair.
menu_pointed:
    ld hl, (menu_table)
    ldi a, (hl)             ; Menu.column
    sub 2                   ; the cursor's
    ld c, a
    ld l, (hl)              ; Menu.row
    _go_far menu_pointed_far
    call .pixels
    ld de, -(MENU_ITEM_HEIGHT - GLYPH_SIZE) / 2
    add hl, de
    ex de, hl               ; de = top
    ld a, (menu_right)
    inc a
    sub c
    ld l, a
    call .pixels
    push hl
    ld l, c
    call .pixels            ; hl = left
    pop bc                  ; bc = width
    ld a, (menu_length)
    assert MENU_ITEM_HEIGHT == 16
    .4 add a, a
    call pointer_stirs_in
    ret nc
    .4 srl a
    ld b, a
    scf
    ret
.pixels:                    ; hl = l cells, which may be negative
    ld a, l
    rla
    sbc a, a
    ld h, a
    .3 add hl, hl
    ret

    section home, optional
; Move from choice a of b, down if nz or else up, and round the ends. Gives a = the new choice.
menu_step:
    jr nz, .down
    or a
    jr nz, .up
    ld a, b
.up:
    dec a
    ret
.down:
    inc a
    cp b
    ret c
    xor a
    ret
