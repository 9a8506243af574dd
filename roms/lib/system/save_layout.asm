; How save blocks keep their contents when a new build moves them. `save_open` does all of it.
;
; A directory of the blocks is saved with them, in room that none of them takes. It is a
; SaveHeader, a SaveEntry for each block, and an entry of zeros. The build makes it, and fills in
; `save_layout`. A save with no directory is taken to have this build's layout.

SAVE_LAYOUT_ALIGN   equ 64          ; a directory starts at a multiple of this
SAVE_LAYOUT_TAKEN   equ 7           ; a bit in an offset's high byte: the block's name is still used

    struct SaveHeader
signature   dword                   ; its last byte is the format's version
checksum    dword                   ; of the entries
    ends

    struct SaveEntry
name        dword                   ; the CRC-32 of the block's label
offset      word
size        word
    ends

    struct SaveLayout
signature   dword
checksum    dword
source      d24                     ; bus addresses of this build's directory: in ROM
place       d24                     ; and in save RAM
size        word
    ends

    section ram, optional
save_entry:     SaveEntry           ; of this build's directory

    section far_ram, optional, align WINDOW_SIZE
save_snapshot:  ds SAVE_SIZE

    section home, optional
save_layout:    SaveLayout $01f5a9c4

; Put this build's directory in save RAM.
_save_directory_write:
    ld hl, (save_layout.source)
    ld a, (save_layout.source + 2)
    store_address BLIT_FROM
    ld hl, (save_layout.place)
    ld a, (save_layout.place + 2)
    store_address BLIT_TO
    ld bc, (save_layout.size)
    jp bus_copy

; If another layout wrote the save RAM that is in the window, move its blocks to their new places.
; Uses every pair but iy, and may move the window.
_save_arrange:
    _go_far _save_arrange_far
    ld hl, (save_layout.size)
    ld a, h
    or l
    ret z                           ; assembled without a cart's build
    ld hl, WINDOW_START
    ld bc, SAVE_LAYOUT_ALIGN
    ld de, save_layout.signature
.search:
    call .same
    jr z, .found
    add hl, bc
    ld a, h
    cp high (WINDOW_START + SAVE_SIZE)
    jr c, .search
    ret
.found:
    push hl
    pop ix
    .(SaveHeader.checksum) inc l
    ld de, save_layout.checksum
    call .same
    ret z
    ld (ix + SaveHeader.signature), 0
    set_address BLIT_FROM, SAVE_START
    set_address BLIT_TO, save_snapshot
    ld bc, SAVE_SIZE
    call bus_copy
    load_address save_snapshot
    call window_open
    ld de, .mark_taken
    call .each_block
    ld de, .empty
    call .each_block
    ld de, .fill
    call .each_block
    jp _save_directory_write

.each_block:                        ; call de with each of this build's blocks in save_entry
    ld bc, SaveHeader
.next_block:
    push de
    push bc
    ld hl, (save_layout.source)
    ld a, (save_layout.source + 2)
    add hl, bc
    adc a, 0
    ld de, save_entry
    ld bc, SaveEntry
    call bus_read
    pop hl
    add hl, bc
    pop de
    ld bc, (save_entry.size)
    ld a, b
    or c
    ret z
    push hl
    push de
    ex de, hl
    call call_hl
    pop de
    pop bc
    jr .next_block

.mark_taken:
    call .find_name
    ret nz
    ld de, SaveEntry.offset + 1
    add hl, de
    set SAVE_LAYOUT_TAKEN, (hl)
    ret

.empty:                             ; all of them first, since a block may have two names
    ld hl, (save_entry.offset)
    ld a, SAVE_START >> 16
    ld de, 0
    jp bus_fill

.fill:
    call .find_name
    ld de, SaveEntry.offset
    jr z, .copy
    call .find                      ; a block of this size in this place has only been renamed
    ret nz
    ld de, 0
.copy:                              ; hl + de = the old offset and size
    add hl, de
    ld e, (hl)
    inc hl
    ld d, (hl)
    res SAVE_LAYOUT_TAKEN, d
    inc hl
    ld c, (hl)
    inc hl
    ld b, (hl)
    ld hl, (save_entry.size)
    or a
    sbc hl, bc
    jr nc, .fits
    ld bc, (save_entry.size)
.fits:
    load_address save_snapshot
    add hl, de
    store_address BLIT_FROM
    ld hl, (save_entry.offset)
    ld a, SAVE_START >> 16
    store_address BLIT_TO
    jp bus_copy

.find_name:
    ld de, SaveEntry.name
.find:                              ; z if an old entry has save_entry's four bytes at offset de,
                                    ; and then hl = its own
    push ix
    pop hl
    add hl, de
    push hl
    ld hl, save_entry
    add hl, de
    ex de, hl
    pop hl
    push ix
    assert SaveHeader == SaveEntry
    ld bc, SaveEntry
.next_entry:
    add hl, bc
    add ix, bc
    ld a, ixh
    cp high (WINDOW_START + SAVE_SIZE)
    jr nc, .none
    ld a, (ix + SaveEntry.size)
    or (ix + SaveEntry.size + 1)
    jr z, .none
    call .same
    jr nz, .next_entry
    jr .done
.none:
    or 1
.done:
    pop ix
    ret

.same:                              ; z if the four bytes at hl and at de are
    ld a, (de)
    cp (hl)
    ret nz
    push hl
    push de
    push bc
    ld b, 3
.byte:
    inc hl
    inc de
    ld a, (de)
    cp (hl)
    jr nz, .compared
    djnz .byte
.compared:
    pop bc
    pop de
    pop hl
    ret
