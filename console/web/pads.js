// Keys, gamepads and fingers, as the machine's two pads. The rules are those of the window's Controls.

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

// `held` is what the stick gave last time.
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

// As keys.toml has it. A letter goes by its marking, or by its place on a keyboard of another script.
/** @param {KeyboardEvent} event */
function keyName({ key, code, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey) return "";
  const isMarked = /^[!-~]$/.test(key);
  return (isMarked ? key : code.replace(/^(Arrow|Key|Numpad(?=Enter))/, "")).toLowerCase();
}

function connectedGamepads() {
  try {
    return [...navigator.getGamepads()].filter((gamepad) => gamepad !== null);
  } catch {
    return []; // refused over plain http, and in some frames
  }
}

class Pads {
  /** @param {(buttons: number) => void} onPress hears of buttons as they go down */
  constructor(onPress) {
    this.onPress = onPress;
    /** @type {Map<string, [number, number]>} the pad and buttons of each key, finger or stick */
    this.held = new Map();
    /** @type {[number, number][]} each pad and button pressed since the last frame, oldest first */
    this.tapped = [];
    this.latched = [0, 0]; // what the last frame saw
    this.swallowed = [0, 0]; // hidden from the game until they are let go
    /** @type {(number | null)[]} each gamepad's index; even seats are pad 1 */
    this.seats = [];
    addEventListener("keydown", (event) => this.keyDown(event));
    addEventListener("keyup", ({ code, key }) => {
      this.release(`key ${code}`);
      if (key === "Meta") this.release("key"); // a Mac reports no other release while it is down
    });
    // After each of these, a key's release goes elsewhere.
    addEventListener("blur", () => this.release("key"));
    addEventListener("contextmenu", (event) => event.defaultPrevented || this.release("key"));
    addEventListener("fullscreenchange", () => document.fullscreenElement || this.release("key"));
  }

  // Both pads for the next frame.
  latch() {
    // A button let go and pressed again between two frames is up for one, so both taps count.
    const again = this.tapped.filter(([pad, button]) => button & this.latched[pad]);
    const hidden = [...this.swallowed];
    for (const [pad, button] of again) hidden[pad] |= button;
    /** @type {[number, number]} */
    const pads = [0, 0];
    this.latched = [0, 0];
    for (const [pad, buttons] of [...this.held.values(), ...this.tapped]) {
      pads[pad] = withLater(pads[pad], buttons & ~hidden[pad]);
      this.latched[pad] |= buttons & ~hidden[pad];
    }
    this.tapped = again;
    return pads;
  }

  /** @param {number} pad */
  holding(pad) {
    const sources = [...this.held.values()].filter(([its]) => its === pad);
    return sources.reduce((all, [, buttons]) => all | buttons, 0);
  }

  // What was pressed during a pause was not meant for the game, unless it is still down.
  /** @param {number} buttons not meant for it even then */
  swallow(buttons) {
    this.tapped = [];
    this.swallowed = [0, 1].map((pad) => this.holding(pad) & buttons);
  }

  /** @param {string} source @param {number} pad @param {number} buttons */
  press(source, pad, buttons) {
    const fresh = buttons & ~this.holding(pad);
    if (buttons) this.held.set(source, [pad, buttons]);
    else this.held.delete(source);
    this.swallowed[pad] &= ~fresh;
    for (const button of Object.values(BUTTON))
      if (fresh & button && !this.tapped.some((tap) => tap[0] === pad && tap[1] === button))
        this.tapped.push([pad, button]);
    if (fresh) this.onPress(fresh);
  }

  /** @param {string} name a source, or the first words of several */
  release(name) {
    for (const source of this.held.keys())
      if (`${source} `.startsWith(`${name} `)) this.held.delete(source);
  }

  /** @param {KeyboardEvent} event */
  keyDown(event) {
    const binding = CART.keys[keyName(event)];
    if (!binding || event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    this.press(`key ${event.code}`, binding[0], binding[1]);
  }

  // Each takes the first free seat, and keeps it while others come and go.
  pollGamepads() {
    const gamepads = connectedGamepads();
    this.seats = this.seats.map((index) => {
      if (gamepads.some((gamepad) => gamepad.index === index)) return index;
      this.release(`gamepad ${index}`);
      return null;
    });
    for (const { index, axes, buttons } of gamepads) {
      if (!this.seats.includes(index)) this.seats[[...this.seats, null].indexOf(null)] = index;
      const pad = this.seats.indexOf(index) % 2;
      const stick = `gamepad ${index} stick`;
      this.press(stick, pad, stickDirections(axes[0], axes[1], this.held.get(stick)?.[1] ?? 0));
      for (const [number, name] of Object.entries(STANDARD_GAMEPAD))
        this.press(`gamepad ${index} ${name}`, pad, buttons[+number]?.pressed ? BUTTON[name] : 0);
    }
  }
}
