; The Koma-80 library. A game includes this file and defines `main`.
;
; Every routine lies in an optional section, so only what a game calls reaches its ROM.
; Any routine may change af; it keeps every other register that its header does not list.
; All of the library's variables are valid when zero, as RAM is at power-on.

    ifndef KOMA_LIB
    define KOMA_LIB
    opt --library=lib

    include "koma.inc"

    include "system/debug.asm"
    include "system/bus.asm"
    include "system/math.asm"
    include "system/random.asm"
    include "system/arrays.asm"
    include "system/pads.asm"
    include "system/pointer.asm"
    include "system/sprites.asm"
    include "system/layers.asm"
    include "system/fade.asm"
    include "sound.asm"
    include "system/frame.asm"
    include "system/scene.asm"

    include "text/strings.asm"
    include "text/font.asm"
    include "text/text.asm"
    include "text/log.asm"
    include "text/lettering.asm"
    include "text/panel.asm"
    include "text/dialogue.asm"
    include "text/meters.asm"
    include "text/menu.asm"
    include "system/save.asm"
    include "text/scores.asm"

    include "actors/actors.asm"
    include "actors/pool.asm"
    include "actors/turns.asm"
    include "actors/scripts.asm"
    include "actors/motion.asm"
    include "actors/animation.asm"
    include "actors/joints.asm"
    include "actors/collision.asm"
    include "actors/damage.asm"
    include "world/camera.asm"
    include "actors/dragging.asm"
    include "world/terrain.asm"
    include "world/bouncing.asm"
    include "world/cells.asm"
    include "world/shapes.asm"
    include "world/maps.asm"
    include "world/tile_animation.asm"
    include "world/off_grid.asm"
    include "world/platform.asm"
    include "world/on_foot.asm"
    include "world/control.asm"
    include "world/top_down.asm"
    include "world/pathfinding.asm"
    include "world/objects.asm"
    include "world/rooms.asm"
    include "world/taken.asm"
    include "actors/bullets.asm"
    include "actors/guns.asm"
    include "world/stage.asm"
    include "3d/floor.asm"
    include "3d/detail.asm"

    endif
