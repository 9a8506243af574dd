"""A stage with no window, on which a test works a game by key presses and ticks."""

from pathlib import Path

from console.session.options import RunOptions
from console.ui.host.bindings import read_bindings
from console.ui.host.controls import Controls
from console.ui.player.game import Game

# A adds one to the saved score, B prints, X fails an assertion, Y exits. The backdrop shows the
# score and how long RIGHT has been held.
SCORER = """
    di
    ld sp,0
    im 1
    ld a,SAVE_START >> 16
    out (PORT_WINDOW_HIGH),a
    xor a
    out (PORT_WINDOW_LOW),a
loop:
    ei
    halt
    ld bc,(PAD1_BUTTONS)
    ld hl,walked
    bit PAD_RIGHT_SHIFT,c
    call nz,add_one
    ld hl,score
    bit PAD_A_SHIFT,c
    call nz,add_one
    ld a,(score)
    ld (VIDEO_BACKDROP),a
    ld a,(walked)
    ld (VIDEO_BACKDROP+1),a
    ld a,200
    ld (VIDEO_BACKDROP+2),a
    jp signals

    org $38
    ret

add_one:
    inc (hl)
    ret

signals:
    bit PAD_B_SHIFT,c
    jr z,.quiet
    ld a,'b'
    out (PORT_PRINT),a
.quiet:
    bit PAD_X_SHIFT,c
    jr z,.sound
    out (PORT_FAIL),a
.sound:
    bit PAD_Y_SHIFT,c
    jp z,loop
    ld a,7
    out (PORT_EXIT),a

    section ram
walked: ds 1
    section save
score: ds 1
"""


class Speaker:
    def __init__(self):
        self.frames = 0

    def play(self, samples):
        self.frames += 1

    def cut(self):
        pass


class Stage:
    def __init__(self):
        self.controls = Controls(read_bindings(Path("absent"), ()), self._press)
        self.speaker = Speaker()
        self.notices, self.opened, self.left, self.debugging = [], [], False, False
        self.view = None

    def play(self, path, **options):
        self.close()
        self.view = Game(path, RunOptions(**options))
        self.view.start(self)
        return self.view

    def close(self):
        if isinstance(self.view, Game):
            self.view.close()
        self.view = None

    def tap(self, *keys):
        for key in keys:
            self.controls.key(key, True)
            self.controls.key(key, False)

    def hold(self, key, frames):
        """Holds a key for some frames, then lets one more pass."""
        self.controls.key(key, True)
        self.view.tick(frames)
        self.controls.key(key, False)
        self.view.tick(1)

    def announce(self, text):
        self.notices.append(text)

    def open_cart(self, path, title):
        self.opened.append(path)

    def open_debugger(self):
        self.debugging = True

    def leave(self):
        self.left = True

    def _press(self, table, action):
        self.view.press(table, action)
