// Save RAM in the browser's local storage, under the game's id and the page's place.

const SAVE_VERSION = 1;
const SAVE_QUIET_FRAMES = 6; // a game that saves over several frames is written once, whole
const SAVE_LONGEST_WAIT_FRAMES = 60;
const SAVE_BACKUPS = 5;
const SAVE_ANCESTORS = 100;
const SAVE_KEY_START = `koma80 [${JSON.stringify(CART.id)},`;
// A host may serve one page as both "game/" and "game/index.html".
const SAVE_KEY = `${SAVE_KEY_START}${JSON.stringify(location.pathname.replace(/index\.html?$/, ""))}]`;

/** @param {string | null} text @returns {Uint8Array | null} null unless it is a whole save */
function decodeSave(text) {
  const [, version, data] = /^(\d+) ([A-Za-z0-9+/]+=)$/.exec(text ?? "") ?? [];
  if (Number(version) !== SAVE_VERSION || data.length !== 4 * Math.ceil(SAVE_SIZE / 3)) return null;
  return Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0));
}

/** @param {string} start */
function keysFrom(start) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(start));
  } catch {
    return [];
  }
}

/** @param {string | null} text */
const fingerprint = (text) =>
  String([...(text ?? "")].reduce((sum, letter) => (31 * sum + letter.charCodeAt(0)) | 0, 0));

// The fingerprints of the saves that this one was copied from, in turn.
/** @param {string} key */
const ancestors = (key) => stored(`${key} ancestors`)?.split(" ") ?? [];

class Save {
  /** @param {Uint8Array} saveRam @param {(text: string) => void} tell @param {TabLock} lock */
  constructor(saveRam, tell, lock) {
    this.saveRam = saveRam;
    this.tell = tell;
    this.lock = lock;
    this.key = SAVE_KEY;
    this.usable = true;
    this.quiet = this.waited = 0; // frames since the last change, and since the first
    this.adopt();
    this.stored = stored(this.key); // the text that this page last read or wrote
    this.read();
    this.seen = saveRam.slice();
  }

  get isCurrent() {
    return [null, this.stored].includes(stored(this.key));
  }

  // A page with no save copies the newest that its game has on this site. One with a save gives it
  // up only for a newer one: that this very build made or, if this build is new here, that was
  // played on from a copy of this page's. A version 1 page stored no time or title.
  adopt() {
    const time = (/** @type {string} */ key) => Number(stored(`${key} time`));
    const own = stored(this.key);
    const isUpdate = stored(`${this.key} build`) !== CART.build;
    /** @param {string} key */
    const follows = (key) =>
      stored(`${key} build`) === CART.build ||
      (isUpdate && ancestors(key).includes(fingerprint(own)));
    const [newest] = keysFrom(SAVE_KEY_START)
      .filter((key) => key.endsWith('"]') && decodeSave(stored(key)))
      .filter((key) => [null, CART.title].includes(stored(`${key} title`)))
      .filter((key) => own === null || (time(key) > time(this.key) && follows(key)))
      .sort((a, b) => time(b) - time(a));
    if (!newest || !this.backUp(own)) return;
    for (const part of ["", " build", " title", " time"])
      store(this.key + part, stored(newest + part));
    const line = [...ancestors(newest), fingerprint(stored(newest))];
    store(`${this.key} ancestors`, line.slice(-SAVE_ANCESTORS).join(" "));
  }

  read() {
    if (this.stored === null) return;
    const version = parseInt(this.stored);
    let saveRam = decodeSave(this.stored);
    if (version > SAVE_VERSION) {
      this.usable = false;
      this.tell(
        `The save is version ${version}; this page reads version ${SAVE_VERSION}. It is left alone.`,
      );
    } else if (!saveRam) {
      saveRam = this.backups().map(stored).map(decodeSave).find(Boolean) ?? null;
      const start = saveRam ? "from a backup" : "afresh";
      this.tell(`The save is damaged, so the game starts ${start}.`);
    }
    if (saveRam) this.saveRam.set(saveRam);
  }

  // Their keys, newest first.
  backups() {
    return keysFrom(`${this.key} earlier `).sort().reverse();
  }

  /** @param {string | null} text @returns {boolean} whether it is safe to replace */
  backUp(text) {
    if (text === null) return true;
    for (const key of this.backups().slice(SAVE_BACKUPS - 1)) store(key, null);
    return store(`${this.key} earlier ${Date.now()}`, text);
  }

  // The present save becomes a backup. The page must then be loaded again.
  /** @param {string} key of a backup @returns {boolean} whether it was allowed */
  restore(key) {
    const text = stored(key);
    if (!this.usable || !decodeSave(text) || !this.backUp(stored(this.key))) return false;
    if (!store(this.key, text)) return false;
    this.usable = false;
    store(`${this.key} build`, null);
    store(`${this.key} time`, String(Date.now()));
    return true;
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
    if (this.lock.isHeldElsewhere && !this.isCurrent) {
      this.backUp(text); // the tab that took over has saved already
      return;
    }
    const old = stored(this.key);
    const isPlain = this.isCurrent && decodeSave(old) && stored(`${this.key} build`) === CART.build;
    if ((isPlain || this.backUp(old)) && store(this.key, text)) {
      this.stored = text;
      const notes = { build: CART.build, title: CART.title, time: String(Date.now()) };
      for (const [part, note] of Object.entries(notes)) store(`${this.key} ${part}`, note);
    } else {
      this.tell("This browser will not store the game's save.");
    }
  }
}
