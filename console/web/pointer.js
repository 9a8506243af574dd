// The mouse, or the first finger on the picture, as the machine's pointer. The rules are those of
// the window's Mouse.

class Pointer {
  /** @param {Machine} machine */
  constructor(machine) {
    this.now = 0; // packed, as the core takes it
    /** @type {number[]} each press and release has a frame to itself, at the place where it happened */
    this.changes = [];
    /** @type {number | null} the pointer whose buttons went down on the picture */
    this.dragger = null;
    const screen = element("screen");
    screen.onpointerdown = (event) => {
      if (this.dragger !== null) return;
      this.dragger = event.pointerId;
      screen.setPointerCapture(event.pointerId);
      this.follow(event);
    };
    screen.onpointermove = screen.onpointerup = (event) => this.follow(event);
    screen.onpointerleave = screen.onpointercancel = ({ pointerId }) => {
      if ((this.dragger ?? pointerId) !== pointerId) return;
      this.now = 0;
      this.dragger = null;
    };
    // The right and middle buttons are the game's, and a double tap does not zoom.
    for (const type of ["contextmenu", "mousedown", "auxclick", "touchend"])
      screen.addEventListener(type, (event) => {
        if (machine.pointerMode && event.cancelable) event.preventDefault();
      });
  }

  /** @param {PointerEvent} event */
  follow({ pointerId, clientX, clientY, buttons }) {
    if ((this.dragger ?? pointerId) !== pointerId) return;
    const box = element("screen").getBoundingClientRect();
    /** @param {number} share @param {number} size */
    const pixel = (share, size) => Math.min(Math.max(Math.floor(share * size), 0), size - 1);
    const x = pixel((clientX - box.left) / box.width, SCREEN_WIDTH);
    const y = pixel((clientY - box.top) / box.height, SCREEN_HEIGHT);
    // A browser numbers the three buttons as the register does.
    const held = this.dragger === null ? 0 : buttons & 7;
    const before = (this.now >>> 24) & 7;
    this.now = ((POINTER_PRESENT | held) << 24) | (y << 12) | x;
    if (held !== before) this.changes = [...this.changes, this.now].slice(-MAX_WAITING_CLICKS);
    if (!held) this.dragger = null;
  }

  // For the next frame.
  latch() {
    return this.changes.shift() ?? this.now;
  }

  forgetClicks() {
    this.changes = [];
  }
}
