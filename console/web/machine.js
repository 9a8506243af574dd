// The cart that the page carries, and the console: the C core, called as console/machine.py calls it.

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const CART = JSON.parse(element("cart").textContent);
const { SCREEN_WIDTH, SCREEN_HEIGHT, FRAMES_PER_SECOND, SAMPLE_RATE, FRAME_SAMPLES } =
  CART.constants;
const { SAVE_START, SAVE_SIZE, POINTER_PRESENT, POINTER_OWN_CURSOR } = CART.constants;
const { MAX_FRAMES_AT_ONCE, SLACK_FRAMES, STICK_ON, STICK_OFF, MAX_WAITING_CLICKS } = CART.feel;
const [STOP_DONE, STOP_PRINT_FULL, STOP_FAILED, STOP_EXITED] = [0, 1, 2, 3]; // enum koma_stop
const WASM_PAGE_BYTES = 65536;

/** @param {string} id */
async function unpack(id) {
  const text = atob(element(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const packed = new Blob([bytes]);
  const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

class Machine {
  static async load() {
    const [core, rom] = await Promise.all([unpack("core"), unpack("rom")]);
    const { instance } = await WebAssembly.instantiate(core);
    return new Machine(instance.exports, rom);
  }

  /** @param {Record<string, any>} core @param {Uint8Array} rom */
  constructor(core, rom) {
    // Above the core's own data lie the picture, the samples and then the machine.
    const pixelsAt = Math.ceil(core.__heap_base.value / 16) * 16;
    const samplesAt = pixelsAt + SCREEN_WIDTH * SCREEN_HEIGHT * 4;
    this.koma = samplesAt + FRAME_SAMPLES * 4;
    const missing = this.koma + core.koma_size() - core.memory.buffer.byteLength;
    core.memory.grow(Math.ceil(missing / WASM_PAGE_BYTES));

    const memory = core.memory.buffer;
    this.core = core;
    this.pixels = new Uint8ClampedArray(memory, pixelsAt, samplesAt - pixelsAt);
    this.samples = new Int16Array(memory, samplesAt, FRAME_SAMPLES * 2);
    this.bus = new Uint8Array(memory, core.koma_bus(this.koma));
    this.saveRam = this.bus.subarray(SAVE_START, SAVE_START + SAVE_SIZE);
    this.board = new Uint32Array(memory, core.koma_board(this.koma), 1);
    this.decoder = new TextDecoder();
    this.line = ""; // printed, and not yet ended
    this.bus.set(rom);
    core.koma_reset(this.koma);
  }

  get frame() {
    return this.board[0];
  }

  get pointerMode() {
    return this.core.koma_pointer_mode(this.koma);
  }

  // Returns STOP_DONE, STOP_FAILED or STOP_EXITED.
  /** @param {number} count @param {number} pad1 @param {number} pad2 */
  runFrames(count, pad1, pad2, pointer = 0) {
    const until = this.frame + count;
    let stop,
      printed = "";
    do {
      stop = this.core.koma_run(this.koma, until, pad1, pad2, pointer);
      const length = this.core.koma_take_printed(this.koma);
      const bytes = new Uint8Array(this.bus.buffer, this.core.koma_printed(this.koma), length);
      if (length) printed += this.decoder.decode(bytes, { stream: true });
    } while (stop === STOP_PRINT_FULL);
    if (printed) this.print(this.line + printed);
    return stop;
  }

  /** @param {string} text */
  print(text) {
    const end = text.lastIndexOf("\n");
    if (end >= 0) console.log("%s", text.slice(0, end));
    this.line = text.slice(end + 1).slice(-1000);
  }

  render() {
    this.core.video_render(this.koma, this.pixels.byteOffset);
    return this.pixels;
  }

  audio() {
    this.core.sound_render(this.koma, this.samples.byteOffset);
    return this.samples;
  }
}
