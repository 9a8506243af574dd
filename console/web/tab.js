// Which of a game's tabs may write its save. They talk through local storage, which every page
// that can save has; Web Locks are refused over plain http.

const TAB_ANSWER_MS = 1000; // a tab that is silent for this long has been closed or frozen
const TAB_HANDOVER_MS = 300; // for the other tab to write what it has

/** @param {number} ms */
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

// Null too if the browser refuses storage, which is told when there is something to save.
/** @param {string} key */
function stored(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string | null} text @returns {boolean} whether it was allowed */
function store(key, text) {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

class TabLock {
  /** @param {string} saveKey */
  constructor(saveKey) {
    this.key = `${saveKey} tab`;
    this.token = String(Math.random());
    addEventListener("storage", ({ key }) => {
      if (key === `${this.key} call` && stored(this.key) === this.token)
        store(`${this.key} answer`, stored(key));
    });
  }

  get isHeldElsewhere() {
    return ![null, this.token].includes(stored(this.key));
  }

  // False if another tab has it, and is still there.
  async tryToTake() {
    if (this.isHeldElsewhere) {
      store(`${this.key} call`, this.token);
      for (let waited = 0; waited < TAB_ANSWER_MS; waited += 50) {
        await sleep(50);
        if (stored(`${this.key} answer`) === this.token) return false;
      }
    }
    store(this.key, this.token);
    return true;
  }

  async takeOver() {
    store(this.key, this.token);
    await sleep(TAB_HANDOVER_MS);
  }

  release() {
    if (!this.isHeldElsewhere) store(this.key, null);
  }
}
