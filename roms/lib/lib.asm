; The Koma-80 library. A game includes this file and defines `main`.
;
; Every routine lies in an optional section, so only what a game calls reaches its ROM.
; Any routine may change af; it keeps every other register that its header does not list.
; All of the library's variables are valid when zero, as RAM is at power-on.

    ifndef KOMA_LIB
    define KOMA_LIB

    include "koma.inc"

    include "debug.asm"
    include "bus.asm"
    include "math.asm"
    include "random.asm"
    include "pads.asm"
    include "sprites.asm"
    include "layers.asm"
    include "fade.asm"
    include "sound.asm"
    include "frame.asm"
    include "scene.asm"

    include "font.asm"
    include "text.asm"
    include "menu.asm"
    include "save.asm"
    include "scores.asm"

    include "actors.asm"
    include "turns.asm"
    include "scripts.asm"
    include "motion.asm"
    include "animation.asm"
    include "joints.asm"
    include "collision.asm"
    include "camera.asm"
    include "terrain.asm"
    include "platform.asm"
    include "objects.asm"
    include "bullets.asm"
    include "guns.asm"
    include "stage.asm"
    include "detail.asm"

    endif
