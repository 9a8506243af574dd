; Glowline: a firefly fences off the night, and uncovers the picture beneath it.
;
; docs/games/territory.md explains the claiming algorithm, which is ring.asm, split.asm and sweep.asm.
; play.asm has the frame loop, and is the place to start reading the rest.

    define ACTOR_LIMIT 64
    define BULLET_LIMIT 40
    include "lib.asm"

GROUP_BOSS      equ %0001
GROUP_PREY      equ %0010       ; small enemies and pick-ups: a claim takes those that are in it
GROUP_SPARK     equ %0100

TURN_PLAYER     equ 0           ; priorities
TURN_BOSS       equ 1
TURN_LINK       equ 2
TURN_ENEMY      equ 3
TURN_SPARK      equ 4
TURN_PICKUP     equ 5
TURN_EFFECT     equ 6
TURN_TALLY      equ 7

DEPTH_HEADLINE  equ 0
DEPTH_PLAYER    equ 1
DEPTH_PANEL     equ 3
DEPTH_EFFECT    equ 10
DEPTH_SPARK     equ 20
DEPTH_CAUGHT    equ 30
DEPTH_THREADS   equ 40
DEPTH_FLASH     equ 50
DEPTH_CANVAS    equ 60      ; what lives in the night is below it, so no wing lies on claimed ground
DEPTH_ENEMY     equ 70
DEPTH_BOSS      equ 80
DEPTH_PICKUP    equ 100
DEPTH_MIST      equ 130
DEPTH_NIGHT     equ 140

; Go to `target` until hl reaches the address that is stored at `limit`. Uses a.
    macro until_hl limit, target
    ld a, (limit)
    cp l
    jr nz, target
    ld a, (limit + 1)
    cp h
    jr nz, target
    endm

    include "brush.asm"
    include "work.asm"
    include "ring.asm"
    include "split.asm"
    include "sweep.asm"
    include "threads.asm"
    include "field.asm"
    include "line.asm"
    include "player.asm"
    include "claim.asm"
    include "roam.asm"
    include "effects.asm"
    include "enemies.asm"
    include "bosses.asm"
    include "moth.asm"
    include "centipede.asm"
    include "eclipse.asm"
    include "pickups.asm"
    include "stages.asm"
    include "hud.asm"
    include "lesson.asm"
    include "play.asm"
    include "clear.asm"
    include "demo.asm"
    include "title.asm"
    include "gallery.asm"

    section home
main:
    set_byte flash_ink, colour_white
    call records_load
    jp title
