// How many frames are due at each refresh of the display, by the rule of the window's Pacer.

class Pacer {
  constructor() {
    /** @type {number | null} */
    this.last = null;
    this.owedFrames = 0;
  }

  /** @param {number} now in milliseconds */
  framesDue(now) {
    const passed = this.last === null ? 1 : ((now - this.last) * FRAMES_PER_SECOND) / 1000;
    const elapsed = Math.min(passed, MAX_FRAMES_AT_ONCE);
    this.last = now;
    this.owedFrames += elapsed;
    let frames = Math.round(elapsed);
    if (!frames || Math.abs(this.owedFrames - frames) > SLACK_FRAMES)
      frames = Math.max(Math.round(this.owedFrames), 0);
    this.owedFrames -= frames;
    return frames;
  }
}
