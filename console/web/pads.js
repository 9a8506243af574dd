// Keys, gamepads and the touch controls, as the machine's two pads.

const BUTTON = CART.buttons;
const STANDARD_GAMEPAD = {
  0: "a",
  1: "b",
  2: "x",
  3: "y",
  8: "select",
  9: "start",
  12: "up",
  13: "down",
  14: "left",
  15: "right",
};
const CROSS_DEAD_ZONE = 0.2;
const DIAGONAL = Math.sin(Math.PI / 8); // eight equal sectors

// For a thumb on the screen. x and y run from -1 to 1.
/** @param {number} x @param {number} y */
function directions(x, y) {
  const length = Math.hypot(x, y);
  if (!(length >= CROSS_DEAD_ZONE)) return 0;
  /** @param {number} value @param {number} less @param {number} more */
  const along = (value, less, more) =>
    Math.abs(value) < DIAGONAL * length ? 0 : value < 0 ? less : more;
  return along(x, BUTTON.left, BUTTON.right) | along(y, BUTTON.up, BUTTON.down);
}

// As Controls.direction in the window. `held` is what the stick gave last time.
/** @param {number} x @param {number} y @param {number} held */
function stickDirections(x, y, held) {
  /** @param {number} reach @param {number} button */
  const way = (reach, button) => (reach > (held & button ? STICK_OFF : STICK_ON) ? button : 0);
  return way(x, BUTTON.right) | way(-x, BUTTON.left) | way(y, BUTTON.down) | way(-y, BUTTON.up);
}

// Of two opposite directions, the later one wins.
/** @param {number} earlier @param {number} later */
function withLater(earlier, later) {
  for (const axis of [BUTTON.left | BUTTON.right, BUTTON.up | BUTTON.down])
    if (later & axis) earlier &= ~axis;
  return earlier | later;
}

class Pads {
  constructor() {
    this.held = new Map(); // [pad, buttons] for each key or finger
    this.sticks = [0, 0]; // the directions that each held at the last frame
    this.tapped = [0, 0]; // a press shorter than a frame still counts for one
    addEventListener("keydown", (event) => this.keyDown(event));
    addEventListener("keyup", (event) => this.held.delete(event.code));
    addEventListener("blur", () => this.releaseAll());
    for (const control of document.querySelectorAll(".touch"))
      this.listenTo(/** @type {HTMLElement} */ (control));
  }

  // Both pads for the next frame.
  read() {
    /** @type {[number, number]} */
    const pads = [0, 0];
    /** @param {number} pad @param {number} buttons */
    const add = (pad, buttons) => (pads[pad] = withLater(pads[pad], buttons));
    for (const [pad, buttons] of [...this.held.values(), ...this.tapped.entries()])
      add(pad, buttons);
    this.tapped = [0, 0];
    this.gamepads().forEach((gamepad, pad) => {
      this.sticks[pad] = stickDirections(gamepad.axes[0], gamepad.axes[1], this.sticks[pad]);
      add(pad, this.sticks[pad]);
      for (const [index, name] of Object.entries(STANDARD_GAMEPAD))
        if (gamepad.buttons[Number(index)]?.pressed) add(pad, BUTTON[name]);
    });
    return pads;
  }

  gamepads() {
    try {
      return [...navigator.getGamepads()].filter((gamepad) => gamepad !== null).slice(0, 2);
    } catch {
      return []; // refused over plain http, and in some frames
    }
  }

  /** @param {string | number} source @param {number} pad @param {number} buttons */
  press(source, pad, buttons) {
    this.tapped[pad] = withLater(this.tapped[pad], buttons & ~(this.held.get(source)?.[1] ?? 0));
    this.held.set(source, [pad, buttons]);
  }

  releaseAll() {
    this.held.clear();
    this.tapped = [0, 0];
    this.showTouches();
  }

  /** @param {KeyboardEvent} event */
  keyDown(event) {
    const binding = CART.keys[event.code];
    if (!binding || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof HTMLButtonElement && ["Enter", "Space"].includes(event.code)) return;
    event.preventDefault();
    this.press(event.code, binding[0], binding[1]);
  }

  // A finger belongs to the control where it came down, and may slide about within it.
  /** @param {HTMLElement} control */
  listenTo(control) {
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.type === "pointerdown") control.setPointerCapture(event.pointerId);
      else if (!this.held.has(event.pointerId)) return;
      this.press(event.pointerId, 0, this.buttonsAt(control, event));
      this.showTouches();
    };
    /** @param {PointerEvent} event */
    const lift = (event) => {
      this.held.delete(event.pointerId);
      this.showTouches();
    };
    control.onpointerdown = control.onpointermove = follow;
    control.onpointerup = control.onpointercancel = lift;
    control.oncontextmenu = (event) => event.preventDefault();
    control.addEventListener("touchend", (event) => event.preventDefault()); // no double-tap zoom
  }

  /** @param {HTMLElement} control @param {PointerEvent} event */
  buttonsAt(control, event) {
    if (control.dataset.button) return BUTTON[control.dataset.button];
    const box = control.getBoundingClientRect();
    const x = (2 * (event.clientX - box.left)) / box.width - 1;
    const y = (2 * (event.clientY - box.top)) / box.height - 1;
    const way = directions(x, y);
    if (control.id === "cross") return way;
    // The face buttons lie as a cross does, so a thumb between two of them presses both.
    const face = { up: "y", left: "x", right: "b", down: "a" };
    return Object.entries(face).reduce(
      (all, [side, name]) => all | (way & BUTTON[side] && BUTTON[name]),
      0,
    );
  }

  showTouches() {
    let down = 0;
    for (const [pad, buttons] of this.held.values()) if (pad === 0) down |= buttons;
    for (const part of document.querySelectorAll("[data-button]"))
      part.classList.toggle("down", Boolean(down & BUTTON[part.getAttribute("data-button") ?? ""]));
  }
}
