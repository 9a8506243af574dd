// The page: it runs the game, and works the buttons and panels round the picture.

const MESSAGE_FRAMES = 8 * FRAMES_PER_SECOND; // of play, so that none goes unseen in a hidden tab
const MUTED_KEY = "koma80 muted";
const STIR_MS = 2500; // for which the mouse shows the buttons, where they have no margin

let messageFramesLeft = 0;
/** @param {string} text */
function tell(text) {
  element("message").textContent = text;
  messageFramesLeft = MESSAGE_FRAMES;
}

class Player {
  /** @param {Machine} machine @param {TabLock} lock */
  constructor(machine, lock) {
    this.machine = machine;
    /** @type {"ready" | "playing" | "paused" | "ended"} */
    this.mode = "playing";
    this.muted = false;
    this.pads = new Pads((buttons) => this.hear(buttons));
    this.pointer = new Pointer(machine);
    this.speaker = new Speaker();
    this.pacer = new Pacer();
    this.save = new Save(machine.saveRam, tell, lock);
    Object.assign(element("screen"), { width: SCREEN_WIDTH, height: SCREEN_HEIGHT });
    const screen = /** @type {HTMLCanvasElement} */ (element("screen"));
    this.canvas = screen.getContext("2d", { alpha: false });
    this.picture = new ImageData(machine.pixels, SCREEN_WIDTH, SCREEN_HEIGHT);
    listenToTouches(this.pads);
    this.listenToButtons();
    this.listenToBrowser();
    this.listenToOtherTabs(lock);
    this.setMuted(stored(MUTED_KEY) !== null);
    this.setMode(isReadyToPlay() ? "playing" : "ready");
    requestAnimationFrame((now) => this.refresh(now));
  }

  listenToButtons() {
    /** @type {Record<string, [string, () => void]>} */
    const actions = {
      pause: ["p", () => this.setMode(this.mode === "playing" ? "paused" : "playing")],
      mute: ["m", () => this.setMuted(!this.muted)],
      full: ["f", toggleFullScreen],
    };
    for (const [id, [key, action]] of Object.entries(actions)) {
      onTap(element(id), action);
      element(id).onmousedown = (event) => event.preventDefault(); // the keys stay with the game
      addEventListener("keydown", (event) => keyName(event) === key && !event.repeat && action());
    }
    onTap(element("paused"), () => this.setMode("playing"));
    element("full").hidden = !document.fullscreenEnabled;
    // Tab reaches the buttons, and the rest of a host's page, only in a pause.
    addEventListener("keydown", (event) => {
      if (event.key === "Tab" && this.mode === "playing") event.preventDefault();
    });
    let timer = 0;
    addEventListener("pointermove", () => {
      document.body.classList.add("stirred");
      clearTimeout(timer);
      timer = setTimeout(() => document.body.classList.remove("stirred"), STIR_MS);
    });
  }

  listenToBrowser() {
    const pause = () => this.mode === "playing" && this.setMode("paused");
    const turn = () => document.body.classList.contains("touched") && pause();
    for (const gesture of ["keydown", "pointerup", "touchend", "gamepadconnected"])
      addEventListener(gesture, () => this.speaker.wake());
    addEventListener("pointerdown", () => window.focus()); // when the page is in a frame
    addEventListener("blur", pause);
    addEventListener("focus", () => {
      if (this.mode === "ready" && isReadyToPlay()) this.setMode("playing");
    });
    screen.orientation?.addEventListener("change", turn);
    matchMedia("(orientation: portrait)").addEventListener("change", turn);
    document.addEventListener("visibilitychange", () => {
      this.save.flush();
      this.pacer = new Pacer();
      if (document.hidden) pause();
    });
  }

  /** @param {TabLock} lock */
  listenToOtherTabs(lock) {
    addEventListener("pagehide", () => this.save.flush());
    addEventListener("pageshow", async ({ persisted }) => {
      if (persisted && !(this.save.isCurrent && (await lock.tryToTake()))) location.reload();
    });
    addEventListener("storage", () => {
      if (!lock.isHeldElsewhere) return;
      this.setMode("ended");
      offerToTakeOver(lock);
    });
  }

  /** @param {number} buttons which have just gone down */
  hear(buttons) {
    if (this.mode === "ready" || (this.mode === "paused" && buttons & BUTTON.start))
      this.setMode("playing");
  }

  /** @param {Player["mode"]} mode */
  setMode(mode) {
    if (this.mode === "ended") return;
    this.mode = document.body.dataset.mode = mode;
    element("pause").setAttribute("aria-pressed", String(mode === "paused"));
    element("paused").hidden = mode === "playing" || mode === "ended";
    if (mode === "playing") {
      this.pads.swallow(BUTTON.start); // which would pause many a game again
      this.pointer.forgetClicks();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    } else this.save.flush();
    this.offerBackups(mode === "paused" ? this.save.backups() : []);
  }

  /** @param {string[]} keys which end in the times when they were made */
  offerBackups(keys) {
    const list = /** @type {HTMLSelectElement} */ (element("backups"));
    const options = keys.map((key) => {
      const time = new Date(Number(key.split(" ").pop())).toLocaleString();
      return new Option(`As it was before ${time}`, key);
    });
    list.replaceChildren(new Option("Earlier saves", ""), ...options);
    list.hidden = !keys.length;
    list.onchange = () => {
      if (list.value && this.save.restore(list.value)) location.reload();
    };
  }

  /** @param {boolean} muted */
  setMuted(muted) {
    this.muted = muted;
    element("mute").setAttribute("aria-pressed", String(muted));
    store(MUTED_KEY, muted ? "yes" : null);
  }

  /** @param {number} now */
  refresh(now) {
    const due = this.pacer.framesDue(now);
    this.pads.pollGamepads();
    if (due && this.mode === "playing") {
      for (let n = 0; n < due && this.mode === "playing"; n++) this.playFrame();
      this.machine.render();
      this.canvas?.putImageData(this.picture, 0, 0);
      this.showCursor();
    }
    if (this.mode !== "ended") requestAnimationFrame((later) => this.refresh(later));
  }

  // Left to page.css, it hides while the mouse is still.
  showCursor() {
    const mode = this.machine.pointerMode;
    element("screen").style.cursor = mode === POINTER_OWN_CURSOR ? "none" : mode ? "default" : "";
  }

  playFrame() {
    const { machine } = this;
    const stop = machine.runFrames(1, ...this.pads.latch(), this.pointer.latch());
    this.save.afterFrame();
    if (--messageFramesLeft === 0) element("message").textContent = "";
    if (stop === STOP_DONE) {
      if (this.muted) this.speaker.cut();
      else this.speaker.play(machine.audio());
      return;
    }
    this.setMode("ended");
    const failure = `Assertion failed in frame ${machine.frame}. ${machine.line.slice(0, 200)}`;
    tell(stop === STOP_FAILED ? failure : "The game has ended.");
  }
}

// Whether the player can see what to press, and the page would hear it.
function isReadyToPlay() {
  const { classList, dataset } = document.body;
  return classList.contains("touched") || (document.hasFocus() && dataset.layout !== "bare");
}

async function toggleFullScreen() {
  try {
    if (document.fullscreenElement) await document.exitFullscreen();
    else await document.documentElement.requestFullscreen();
  } catch {
    tell("Full screen is not allowed here.");
  }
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

keepLaidOut();
Machine.load().then(start, (error) =>
  tell(`This browser cannot run the game: it needs WebAssembly with SIMD. (${error})`),
);
