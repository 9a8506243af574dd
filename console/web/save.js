// Save RAM in the browser's local storage, under the game's id and the page's place.

const SAVE_VERSION = 1;
const SAVE_QUIET_FRAMES = 6; // a game that saves over several frames is written once, whole
const SAVE_LONGEST_WAIT_FRAMES = 60;

class Save {
  constructor(saveRam, tell) {
    this.saveRam = saveRam;
    this.tell = tell;
    // A host may serve one page as both "game/" and "game/index.html".
    const place = location.pathname.replace(/index\.html?$/, "");
    this.key = `koma80 ${JSON.stringify([CART.id, place])}`;
    this.stored = null; // the text that this page last read or wrote
    this.usable = true;
    this.quiet = this.waited = 0; // frames since the last change, and since the first
    this.read();
    this.seen = saveRam.slice();
  }

  read() {
    let text;
    try {
      text = localStorage.getItem(this.key);
    } catch {
      return; // told when there is something to save
    }
    if (text === null) return;
    const [, version, data] = /^(\d{1,9}) (.*)$/.exec(text) ?? [];
    if (version > SAVE_VERSION) {
      this.usable = false;
      this.tell(
        `The save is version ${version}; this page reads version ${SAVE_VERSION}. It is left alone.`,
      );
    } else if (/^[A-Za-z0-9+/]+=$/.test(data) && data.length === 4 * Math.ceil(SAVE_SIZE / 3)) {
      this.saveRam.set(Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)));
      this.stored = text;
    } else {
      this.tell("The save is damaged, so the game starts afresh.");
    }
  }

  afterFrame() {
    this.quiet++;
    if (this.waited) this.waited++;
    let same = 0;
    while (same < SAVE_SIZE && this.seen[same] === this.saveRam[same]) same++;
    if (same < SAVE_SIZE) {
      this.seen.set(this.saveRam);
      this.quiet = 0;
      this.waited ||= 1;
    }
    if (this.quiet >= SAVE_QUIET_FRAMES || this.waited >= SAVE_LONGEST_WAIT_FRAMES) this.flush();
  }

  flush() {
    if (!this.waited || !this.usable) return;
    this.waited = 0;
    const text = `${SAVE_VERSION} ${btoa(String.fromCharCode(...this.seen))}`;
    try {
      const old = localStorage.getItem(this.key);
      if (old !== null && old !== this.stored && old !== text) {
        // Another tab wrote that. This one saves beside it from now on.
        if (/^\d+ /.test(old) && old.length === text.length) {
          this.key += ` other tab ${Date.now()}`;
          this.tell(
            "Another tab has saved this game, and its save is the one that will be loaded.",
          );
        } else {
          localStorage.setItem(`${this.key} damaged ${Date.now()}`, old);
        }
      }
      // Another export may keep its blocks in other places.
      const build = localStorage.getItem(`${this.key} build`);
      if (build !== null && build !== CART.build && old !== null)
        localStorage.setItem(`${this.key} backup ${build}`, old);
      localStorage.setItem(this.key, text);
      if (build !== CART.build) localStorage.setItem(`${this.key} build`, CART.build);
      this.stored = text;
    } catch {
      this.tell("This browser will not store the game's save.");
    }
  }
}
