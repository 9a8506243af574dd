; HALCYON DIVE: a side-scrolling shooter on the library. docs/games/shooter.md is a tour of the source.
;
; The camera stands still and the terrain scrolls under it, so every position is on the screen.

    define ACTOR_LIMIT 80
    define BULLET_LIMIT 128
    include "lib.asm"

FIELD_HEIGHT    equ 224     ; the power meter lies below
FIELD_MIDDLE    equ FIELD_HEIGHT / 2
TILE_SIZE       equ 16      ; of the stages' maps
HEADLINE_ROW    equ 10      ; text on this row is twice the size
SUBTITLE_ROW    equ HEADLINE_ROW + 3
POWER_COUNT     equ 5       ; slots in the power meter

GROUP_ENEMY     equ %00001  ; hurts the ship and stops shots; with no health, it is armour
GROUP_BOSS      equ %00010  ; a boss's weak point
GROUP_BULLET    equ %00100
GROUP_CAPSULE   equ %01000
GROUP_CRUSHER   equ %10000  ; like the terrain, it kills through a shield

TURN_SHIP       equ 1       ; priorities: shots look for enemies that have already moved
TURN_ENEMY      equ 2
TURN_SHOT       equ 4
TURN_EFFECT     equ 6

DEPTH_HUD       equ 1       ; enemy bullets are at BULLET_DEPTH, 8
DEPTH_EFFECT    equ 12
DEPTH_SHIP      equ 20
DEPTH_SHOT      equ 24
DEPTH_CAPSULE   equ 28
DEPTH_ENEMY     equ 40
DEPTH_TERRAIN   equ 100
DEPTH_SUNK      equ 110     ; what comes out from behind the terrain
DEPTH_MID       equ 200
DEPTH_MOTES     equ 220
DEPTH_FAR       equ 250

; A looping animation of all of a sprite's frames.
    macro cycle first, count, hold
.start:
    frames first, count, hold
    end_frames .start
    endm

; Write large text across the stage, until `headline_clear`.
    macro headline ink, message
    call headline_show
    centred HEADLINE_ROW, ink, message
    endm

    section home
main:
    set_byte flash_ink, colour_white
    set_address VIDEO_PALETTE_2, palette_flash2
    ld hl, first_scores
    call scores_load
    jp title

    include "play.asm"
    include "hud.asm"
    include "scenery.asm"
    include "effects.asm"
    include "ship.asm"
    include "escorts.asm"
    include "power.asm"
    include "weapons.asm"
    include "cells.asm"

; The rest lies in bank 1, which is switched in at power-on and stays so.
    include "enemy.asm"
    include "limbs.asm"
    include "rocks.asm"
    include "swimmers.asm"
    include "ground.asm"
    include "machines.asm"
    include "paths.asm"
    include "boss.asm"
    include "boss_star.asm"
    include "boss_nautilus.asm"
    include "boss_brain.asm"
    include "timeline.asm"
    include "stage_reef.asm"
    include "stage_foundry.asm"
    include "stage_nerve.asm"
    include "title.asm"
    include "autopilot.asm"
    include "game_over.asm"
