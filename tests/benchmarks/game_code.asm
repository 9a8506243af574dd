; The kinds of work that a game's frame is made of, for bench_cpu.py. No ports or interrupts,
; so that any Z80 emulator can run it from `start` to `stop`.

FRAMES      equ 100
ACTORS      equ 48
SHOTS       equ 6
ROW         equ 40

X           equ 0           ; an actor: 8.8 positions and speeds
Y           equ 2
SPEED_X     equ 4
SPEED_Y     equ 6
KIND        equ 8
TIMER       equ 9
FLAGS       equ 10
ACTOR       equ 11

seed        equ $A400
frames_left equ $A402
score       equ $A404       ; 3 bytes of BCD
shots       equ $A410
depths      equ $A500
text        equ $A600
actors      equ $A800
sprites     equ $B000
map         equ $C000

            org 0
start:      ld sp,0
            ld hl,$ACE1
            ld (seed),hl
            ld a,FRAMES
            ld (frames_left),a
            ld hl,actors
            ld de,ACTORS*ACTOR
scatter:    call random
            ld (hl),a
            inc hl
            dec de
            ld a,d
            or e
            jr nz,scatter
frame:      call move_actors
            call collide
            call draw_actors
            call sort_depths
            call scroll_map
            call print_score
            ld hl,frames_left
            dec (hl)
            jp nz,frame
stop:       halt

random:     push hl
            ld hl,(seed)
            ld a,h
            rra
            ld a,l
            rra
            xor h
            ld h,a
            ld a,l
            rra
            ld a,h
            rra
            xor l
            ld l,a
            xor h
            ld h,a
            ld (seed),hl
            pop hl
            ret

move_actors:
            ld ix,actors
            ld b,ACTORS
move_one:   push bc
            ld a,(ix+KIND)
            and 3
            add a,a
            ld e,a
            ld d,0
            ld hl,behaviours
            add hl,de
            ld a,(hl)
            inc hl
            ld h,(hl)
            ld l,a
            call call_hl
            ld l,(ix+X)
            ld h,(ix+X+1)
            ld e,(ix+SPEED_X)
            ld d,(ix+SPEED_X+1)
            add hl,de
            ld (ix+X),l
            ld (ix+X+1),h
            ld l,(ix+Y)
            ld h,(ix+Y+1)
            ld e,(ix+SPEED_Y)
            ld d,(ix+SPEED_Y+1)
            add hl,de
            ld (ix+Y),l
            ld (ix+Y+1),h
            ld de,ACTOR
            add ix,de
            pop bc
            djnz move_one
            ret
call_hl:    jp (hl)
behaviours: dw wander,fall,chase,blink

wander:     dec (ix+TIMER)
            ret p
            call random
            ld (ix+SPEED_X),a
            rla
            sbc a,a
            ld (ix+SPEED_X+1),a
            ld (ix+TIMER),20
            ret

fall:       ld l,(ix+SPEED_Y)
            ld h,(ix+SPEED_Y+1)
            ld bc,24
            add hl,bc
            ld a,(ix+Y+1)
            cp 220
            jr c,fall_on
            ex de,hl
            ld hl,0
            sbc hl,de
            sra h
            rr l
fall_on:    ld (ix+SPEED_Y),l
            ld (ix+SPEED_Y+1),h
            ret

chase:      ld a,(frames_left)
            sub (ix+X+1)
            push af
            jr nc,chase_on
            neg
chase_on:   ld h,a
            ld e,5
            call multiply
            pop af
            jr nc,chase_set
            xor a
            sub l
            ld l,a
            sbc a,a
            sub h
            ld h,a
chase_set:  ld (ix+SPEED_X),l
            ld (ix+SPEED_X+1),h
            ret

blink:      inc (ix+TIMER)
            res 0,(ix+FLAGS)
            bit 3,(ix+TIMER)
            ret z
            set 0,(ix+FLAGS)
            ret

; hl = h * e
multiply:   ld d,0
            ld l,d
            ld b,8
multiply_bit:
            add hl,hl
            jr nc,multiply_on
            add hl,de
multiply_on:
            djnz multiply_bit
            ret

collide:    ld hl,shots
            ld c,SHOTS
collide_shot:
            ld a,(hl)
            add a,c
            ld (hl),a
            ld d,a
            inc hl
            dec (hl)
            ld e,(hl)
            inc hl
            exx
            ld de,ACTOR
            exx
            ld iy,actors
            ld b,ACTORS
collide_actor:
            ld a,(iy+X+1)
            sub d
            add a,8
            cp 16
            jr nc,collide_next
            ld a,(iy+Y+1)
            sub e
            add a,8
            cp 16
            call c,add_score
collide_next:
            exx
            add iy,de
            exx
            djnz collide_actor
            dec c
            jr nz,collide_shot
            ret

add_score:  push hl
            ld hl,score
            ld a,(hl)
            add a,$25
            daa
            ld (hl),a
            inc hl
            ld a,(hl)
            adc a,0
            daa
            ld (hl),a
            pop hl
            ret

draw_actors:
            ld ix,actors
            ld hl,sprites
            ld de,depths
            ld b,ACTORS
draw_one:   ld a,(ix+X+1)
            ld (hl),a
            inc hl
            ld a,(ix+Y+1)
            ld (hl),a
            inc hl
            ld (de),a
            inc e
            ld a,(ix+TIMER)
            rrca
            rrca
            and 3
            ld c,a
            ld a,(ix+KIND)
            add a,a
            add a,a
            or c
            ld (hl),a
            inc hl
            ld (hl),0
            bit 7,(ix+SPEED_X+1)
            jr z,draw_on
            set 6,(hl)
draw_on:    inc hl
            push de
            ld de,ACTOR
            add ix,de
            pop de
            djnz draw_one
            ret

; One pass of a bubble sort.
sort_depths:
            ld hl,depths
            ld b,ACTORS-1
sort_pair:  ld a,(hl)
            inc l
            cp (hl)
            jr c,sort_on
            ld c,(hl)
            ld (hl),a
            dec l
            ld (hl),c
            inc l
sort_on:    djnz sort_pair
            ret

; Move a row along, and unpack a new one from runs of count, tile.
scroll_map: ld hl,map
            ld de,map+256
            ld bc,ROW
            ldir
            ld hl,runs
            ld de,map
unpack_run: ld a,(hl)
            or a
            ret z
            ld b,a
            inc hl
            ld a,(hl)
            inc hl
unpack_tile:
            ld (de),a
            inc de
            djnz unpack_tile
            jr unpack_run
runs:       db 3,1,1,7,6,2,2,9,1,4,8,0,4,3,1,5,5,6,2,8,7,1,0

print_score:
            ld hl,(score)
            ld de,text
            ld bc,-10000
            call print_digit
            ld bc,-1000
            call print_digit
            ld bc,-100
            call print_digit
            ld c,-10
            call print_digit
            ld c,b
print_digit:
            ld a,47
count_digit:
            inc a
            add hl,bc
            jr c,count_digit
            sbc hl,bc
            ld (de),a
            inc de
            ret
