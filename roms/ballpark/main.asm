; Moonshot: three innings at bat, against a score to beat. docs/games/ballpark.md says how to play.
;
; The game is written as a story, from `title` on: each routine does its part, calling `tick`
; whenever a frame should pass. The story lies in bank 1, which stays switched in.

    include "lib.asm"

INNING_OUTS     equ 3
OUT_STRIKES     equ 3
WALK_BALLS      equ 4

    include "space.asm"     ; points, and moving them
    include "field.asm"     ; where the bases and the fielders are
    include "view.asm"      ; the camera and the sky
    include "parks.asm"     ; the two parks, as lists of props
    include "scenery.asm"   ; drawing them, and their life
    include "puffs.asm"     ; dust, smoke and fireworks
    include "people.asm"    ; the seventeen, and how they move
    include "teams.asm"     ; uniforms and builds
    include "ball.asm"      ; its flight and its bounces
    include "hud.asm"       ; the score, the count and the calls
    include "figures.asm"   ; drawing the people within the budget
    include "meter.asm"     ; what X and Y show of that budget

    include "pitching.asm"
    include "batting.asm"
    include "running.asm"
    include "fielding.asm"
    include "play.asm"      ; from the bat to the umpire's call
    include "home_run.asm"
    include "game.asm"      ; counts, outs and innings
    include "pause.asm"
    include "screens.asm"   ; the title, the choice of team and the result

    section banked, bank 1
main:
    call best_load
    jp title

; Let a frame pass: move everything, and draw it.
; uses: bc, de, hl
tick:
    push ix, iy
    call people_update
    call ball_update
    call view_update
    call scenery_update

    geometry GEOMETRY_CLEAR
    call scenery_draw
    call figures_draw
    call ball_draw
    call puffs_draw
    call hud_draw

    call frame_wait
    call pause_if_asked
    pop iy, ix
    ret

; Let b frames pass.
; uses: bc, de, hl
ticks:
    push bc
    call tick
    pop bc
    djnz ticks
    ret
