// Sound out. Each frame is a buffer, scheduled to start on the sample where the last one ends.

// In samples. The lead is how far ahead of the sound card a frame is scheduled.
const LEAST_LEAD = 1440;
const MAX_LEAD = 7200;
const MAX_EXTRA_LEAD = 4800; // beyond this, frames are left out until the sound card catches up
const LEAD_SLACK = 240;
const FADE = 192;
const STRETCH = 4; // added to a frame, or taken from it, while the two clocks drift apart

class Speaker {
  constructor() {
    this.context = null;
    this.end = -Infinity; // of what has been scheduled
    this.wantedLead = LEAST_LEAD;
    this.lead = LEAST_LEAD; // smoothed
    this.isCatchingUp = false;
    this.followsOn = false;
  }

  // A frame has been left out, so the sound fades out and in again where it would have been.
  cut() {
    this.followsOn = false;
  }

  // Browsers allow sound only from within a gesture.
  wake() {
    if (!this.context) {
      // Otherwise an iPhone plays nothing while its ringer is silenced.
      if ("audioSession" in navigator)
        Object.assign(Object(navigator.audioSession), { type: "playback" });
      this.context = new AudioContext({ sampleRate: SAMPLE_RATE, latencyHint: "interactive" });
      this.fader = new GainNode(this.context, { gain: 0 });
      this.fader.connect(this.context.destination);
    }
    if (this.context.state !== "running") this.context.resume();
  }

  /** @param {Int16Array} samples */
  play(samples) {
    if (this.context?.state !== "running" || !this.fader) return this.cut();
    const now = Math.round(this.context.currentTime * SAMPLE_RATE);
    const lead = this.end - now;
    const allowed = this.isCatchingUp ? FRAME_SAMPLES : MAX_EXTRA_LEAD;
    this.isCatchingUp = lead > this.wantedLead + allowed;
    if (this.isCatchingUp) return this.cut();
    const gain = this.fader.gain;
    if (this.followsOn && lead >= 2 * FADE) {
      this.lead += (lead - this.lead) / 32;
      this.wantedLead = Math.max(this.wantedLead - 0.25, LEAST_LEAD);
      gain.cancelScheduledValues((this.end - FADE - 1) / SAMPLE_RATE);
    } else {
      // A late frame, unlike a pause, shows that this device needs more lead.
      if (this.followsOn && lead > -MAX_LEAD)
        this.wantedLead = Math.min(this.wantedLead + 480, MAX_LEAD);
      this.lead = Math.max(lead, Math.round(this.wantedLead));
      this.end = now + this.lead;
      gain.setValueAtTime(0, this.end / SAMPLE_RATE);
      gain.linearRampToValueAtTime(1, (this.end + FADE) / SAMPLE_RATE);
    }
    this.followsOn = true;
    const error = this.wantedLead - this.lead;
    const length = FRAME_SAMPLES + (Math.abs(error) > LEAD_SLACK ? Math.sign(error) * STRETCH : 0);
    const source = new AudioBufferSourceNode(this.context, {
      buffer: this.buffer(samples, length),
    });
    source.connect(this.fader);
    source.start(this.end / SAMPLE_RATE);
    this.end += length;
    // Unless another frame comes to cancel it, the sound fades out rather than clicks.
    gain.setValueAtTime(1, (this.end - FADE) / SAMPLE_RATE);
    gain.linearRampToValueAtTime(0, this.end / SAMPLE_RATE);
  }

  /** @param {Int16Array} samples @param {number} length */
  buffer(samples, length) {
    const buffer = new AudioBuffer({ numberOfChannels: 2, length, sampleRate: SAMPLE_RATE });
    for (const side of [0, 1]) {
      const levels = buffer.getChannelData(side);
      for (let i = 0; i < length; i++) {
        const place = (i * (FRAME_SAMPLES - 1)) / (length - 1);
        const before = samples[2 * Math.floor(place) + side];
        const after = samples[2 * Math.ceil(place) + side];
        levels[i] = (before + (after - before) * (place % 1)) / 32768;
      }
    }
    return buffer;
  }
}
