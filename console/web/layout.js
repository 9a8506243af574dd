// Where the picture, the legend and the touch controls go. page.css draws each layout, and this
// measures them and chooses one.

const LEAST_PAD_PX = 120; // the side of the cross, at which a button is a fingertip wide
const MOST_PAD_PX = 190;
const PAD_STEP_PX = 10;

/** @param {{width: number, height: number}} room */
const scaleIn = ({ width, height }) => Math.min(width / SCREEN_WIDTH, height / SCREEN_HEIGHT);

/** @param {number} scale */
const wholeDevicePixels = (scale) => Math.floor(scale * devicePixelRatio + 0.001);

// Applies a layout. Returns the picture's greatest scale in it, or 0 if the rest does not fit.
/** @param {string} layout */
function tryLayout(layout, padPx = 0) {
  const { body } = document;
  body.dataset.layout = layout;
  body.style.setProperty("--pad", `${padPx}px`);
  /** @param {HTMLElement} part */
  const overflows = (part) =>
    part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1;
  if (overflows(body) || overflows(element("legend"))) return 0;
  return scaleIn(element("stage").getBoundingClientRect());
}

/** @param {string[]} layouts @param {(layout: string) => number} merit The first wins a tie. */
function best(layouts, merit) {
  const merits = layouts.map(merit);
  return layouts[merits.indexOf(Math.max(...merits))];
}

// Whole device pixels for each of the machine's, unless they are too few to choose from. The legend
// gives way only in a frame that was made to fit the picture, or where it would leave too little.
function layOutForKeys() {
  const sharp = (/** @type {number} */ scale) =>
    wholeDevicePixels(scale) >= 2 ? wholeDevicePixels(scale) / devicePixelRatio : scale;
  const bare = sharp(tryLayout("bare"));
  const isMadeToFit = innerWidth - bare * SCREEN_WIDTH + innerHeight - bare * SCREEN_HEIGHT < 2;
  const scale = sharp(tryLayout(best(["beside", "below"], (layout) => sharp(tryLayout(layout)))));
  const isCramped = scale < 1 || (wholeDevicePixels(scale) < 2 && wholeDevicePixels(bare) >= 2);
  if (!isMadeToFit && !isCramped) return scale;
  tryLayout("bare");
  return bare;
}

// The largest picture, and then the largest controls that cost it nothing.
function layOutForThumbs() {
  let pad = Math.min(LEAST_PAD_PX, 0.4 * innerWidth, 0.55 * innerHeight);
  const layout = best(["upright", "squat", "sideways"], (layout) => tryLayout(layout, pad));
  const largest = tryLayout(layout, pad);
  while (pad < MOST_PAD_PX && tryLayout(layout, pad + PAD_STEP_PX) >= largest)
    pad += PAD_STEP_PX;
  return tryLayout(layout, pad);
}

function layOut() {
  const hasThumbs = document.body.classList.contains("touched") && CART.pads > 0;
  element("legend").hidden = hasThumbs;
  const scale = hasThumbs ? layOutForThumbs() : layOutForKeys();
  if (hasThumbs) {
    element("legend").hidden = false; // if it costs the picture nothing
    const { height } = element("stage").getBoundingClientRect();
    element("legend").hidden = height < scale * SCREEN_HEIGHT - 0.5;
  }
  // Centred to the device's pixel, as half of one would make some rows thicker.
  const stage = element("stage").getBoundingClientRect();
  const [width, height] = [SCREEN_WIDTH * scale, SCREEN_HEIGHT * scale];
  /** @param {number} start @param {number} spare */
  const margin = (start, spare) =>
    Math.floor((start + spare / 2) * devicePixelRatio + 0.001) / devicePixelRatio - start;
  const left = margin(stage.left, stage.width - width);
  const top = margin(stage.top, stage.height - height);
  for (const [name, px] of Object.entries({ left, top, width, height }))
    element("screen").style.setProperty(name, `${px}px`);
}

// The layout follows whichever was last used, a finger or a key.
function keepLaidOut() {
  /** @param {boolean} isTouched */
  const follow = (isTouched) => {
    if (document.body.classList.contains("touched") === isTouched) return;
    document.body.classList.toggle("touched", isTouched);
    layOut();
  };
  document.body.classList.toggle("touched", matchMedia("(pointer: coarse)").matches);
  addEventListener("keydown", (event) => /^[a-z]/.test(keyName(event)) && follow(false));
  // Once the last finger is up, so that nothing moves under it.
  addEventListener("touchend", ({ touches }) => touches.length || follow(true));
  addEventListener("resize", layOut);
  layOut();
}
