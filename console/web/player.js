// The page: sixty frames a second on any display, and the buttons round the screen.

const MESSAGE_MS = 8000;

// How many frames are due at each refresh of the display.
class Pacer {
  constructor() {
    /** @type {number | null} */
    this.last = null;
    this.owed = 0;
  }

  /** @param {number} now */
  framesDue(now) {
    const elapsed = this.last === null ? 1 : ((now - this.last) * FRAMES_PER_SECOND) / 1000;
    this.last = now;
    this.owed = Math.min(this.owed + elapsed, MAX_FRAMES_AT_ONCE);
    // Keeping step with the display until well out stops a 60 Hz one from stuttering.
    const inStep = Math.round(elapsed);
    const frames =
      Math.abs(this.owed - inStep) < SLACK_FRAMES ? inStep : Math.max(Math.round(this.owed), 0);
    this.owed -= frames;
    return frames;
  }
}

let messageTimer = 0;
/** @param {string} text */
function tell(text, forGood = false) {
  element("message").textContent = text;
  clearTimeout(messageTimer);
  if (!forGood) messageTimer = setTimeout(() => tell("", true), MESSAGE_MS);
}

class Player {
  /** @param {Machine} machine @param {TabLock} lock */
  constructor(machine, lock) {
    this.machine = machine;
    this.pads = new Pads();
    this.speaker = new Speaker();
    this.pacer = new Pacer();
    if (!matchMedia("(pointer: coarse)").matches) tell("Press P to see the keys.");
    this.save = new Save(machine.saveRam, tell, lock);
    this.paused = this.muted = false;
    Object.assign(element("screen"), { width: SCREEN_WIDTH, height: SCREEN_HEIGHT });
    const screen = /** @type {HTMLCanvasElement} */ (element("screen"));
    this.canvas = screen.getContext("2d", { alpha: false });
    this.picture = new ImageData(machine.pixels, SCREEN_WIDTH, SCREEN_HEIGHT);
    this.listen();
    requestAnimationFrame((now) => this.refresh(now));
  }

  listen() {
    /** @type {Record<string, [string, () => void]>} */
    const actions = {
      pause: ["KeyP", () => this.togglePause()],
      mute: [
        "KeyM",
        () => element("mute").setAttribute("aria-pressed", String((this.muted = !this.muted))),
      ],
      full: ["KeyF", toggleFullScreen],
    };
    for (const [id, [code, action]] of Object.entries(actions)) {
      element(id).onclick = action;
      element(id).onmousedown = (event) => event.preventDefault(); // the keys stay with the game
      addEventListener("keydown", (event) => {
        if (
          event.code === code &&
          !(event.repeat || event.ctrlKey || event.metaKey || event.altKey)
        )
          action();
      });
    }
    element("paused").onclick = () => this.togglePause();
    element("full").hidden = !document.fullscreenEnabled;
    for (const gesture of ["keydown", "pointerup", "touchend", "gamepadconnected"])
      addEventListener(gesture, () => this.speaker.wake());
    addEventListener("pointerdown", (event) => {
      window.focus(); // when the page is in a frame
      if (event.pointerType === "touch") document.body.classList.add("touched");
    });
    const { lock } = this.save;
    addEventListener("pagehide", () => this.save.flush());
    addEventListener("pageshow", async ({ persisted }) => {
      if (persisted && !(this.save.isCurrent && (await lock.tryToTake()))) location.reload();
    });
    addEventListener("storage", () => {
      if (!lock.isHeldElsewhere) return;
      this.save.flush();
      offerToTakeOver(lock);
    });
    document.addEventListener("visibilitychange", () => {
      this.save.flush();
      this.pacer = new Pacer();
    });
    document.body.classList.toggle("touched", matchMedia("(pointer: coarse)").matches);
    new ResizeObserver(fitScreen).observe(element("stage"));
  }

  togglePause() {
    this.paused = !this.paused;
    this.pads.releaseAll();
    element("pause").setAttribute("aria-pressed", String(this.paused));
    element("paused").hidden = !this.paused;
  }

  /** @param {number} now */
  refresh(now) {
    const due = this.pacer.framesDue(now);
    let stop = STOP_DONE;
    if (due && !this.paused && element("elsewhere").hidden) {
      for (let n = 0; n < due && stop === STOP_DONE; n++) {
        stop = this.machine.runFrames(1, ...this.pads.read());
        if (stop === STOP_DONE && !this.muted) this.speaker.play(this.machine.audio());
        this.save.afterFrame();
      }
      this.machine.render();
      this.canvas?.putImageData(this.picture, 0, 0);
    }
    if (stop === STOP_DONE) {
      requestAnimationFrame((later) => this.refresh(later));
      return;
    }
    this.save.flush();
    const failure = `Assertion failed in frame ${this.machine.frame}. ${this.machine.line.slice(0, 200)}`;
    tell(stop === STOP_FAILED ? failure : "The game has ended.", true);
  }
}

// Whole device pixels for each of the machine's, unless they are too small to tell.
function fitScreen() {
  const { width, height } = element("stage").getBoundingClientRect();
  let scale = Math.min(width / SCREEN_WIDTH, height / SCREEN_HEIGHT);
  const devicePixels = Math.floor(scale * devicePixelRatio + 0.001);
  if (devicePixels >= 2 && !document.body.classList.contains("touched"))
    scale = devicePixels / devicePixelRatio;
  element("screen").style.width = `${SCREEN_WIDTH * scale}px`;
  element("screen").style.height = `${SCREEN_HEIGHT * scale}px`;
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
}

/** @param {TabLock} lock */
function offerToTakeOver(lock) {
  if (!element("elsewhere").hidden) return;
  element("elsewhere").hidden = false;
  element("take-over").onclick = () => lock.takeOver().then(() => location.reload());
  element("take-over").focus();
}

/** @param {Machine} machine */
async function start(machine) {
  const lock = new TabLock(SAVE_KEY);
  addEventListener("pagehide", () => lock.release());
  if (await lock.tryToTake()) Object.assign(window, { player: new Player(machine, lock) });
  else offerToTakeOver(lock);
}

Machine.load().then(
  start,
  (error) =>
    tell(`This browser cannot run the game: it needs WebAssembly with SIMD. (${error})`, true),
);
