// The cross and buttons that a touch screen shows.

const CROSS_DEAD_ZONE = 0.2;
const DIAGONAL = Math.sin(Math.PI / 8); // eight equal sectors

/** @param {Element} part */
const buttonOf = (part) => BUTTON[part.getAttribute("data-button") ?? ""];

// A finger on a drawn button presses that alone. Between two, it presses both.
/** @param {HTMLElement} control @param {PointerEvent} event */
function buttonsAt(control, { clientX, clientY }) {
  if (control.dataset.button) return buttonOf(control);
  const part = document.elementFromPoint(clientX, clientY);
  if (part?.parentElement === control) return buttonOf(part);
  const box = control.getBoundingClientRect();
  const x = (2 * (clientX - box.left)) / box.width - 1;
  const y = (2 * (clientY - box.top)) / box.height - 1;
  const length = Math.hypot(x, y);
  if (!(length >= CROSS_DEAD_ZONE)) return 0;
  const [top, left, right, bottom] = [...control.children].map(buttonOf);
  /** @param {number} value @param {number} less @param {number} more */
  const along = (value, less, more) =>
    Math.abs(value) < DIAGONAL * length ? 0 : value < 0 ? less : more;
  return along(x, left, right) | along(y, top, bottom);
}

// A finger belongs to the control where it came down, and may slide about within it.
/** @param {Pads} pads */
function listenToTouches(pads) {
  /** @param {PointerEvent} event @param {number} buttons */
  const press = (event, buttons) => {
    pads.press(`finger ${event.pointerId}`, 0, buttons);
    const down = pads.holding(0);
    for (const part of document.querySelectorAll("[data-button]"))
      part.classList.toggle("down", Boolean(down & buttonOf(part)));
  };
  for (const control of ["cross", "face", "select", "start"].map(element)) {
    control.onpointerdown = control.onpointermove = (event) => {
      if (event.type === "pointerdown") control.setPointerCapture(event.pointerId);
      if (control.hasPointerCapture(event.pointerId)) press(event, buttonsAt(control, event));
    };
    control.oncontextmenu = (event) => event.preventDefault();
    preventDoubleTapZoom(control);
  }
  // Heard here, since a control may be hidden under the finger.
  addEventListener("pointerup", (event) => press(event, 0));
  addEventListener("pointercancel", (event) => press(event, 0));
}

// Like onclick, which a browser does not send for a second finger.
/** @param {HTMLElement} target @param {() => void} action */
function onTap(target, action) {
  target.onclick = action;
  target.onpointerup = ({ pointerType, clientX, clientY }) => {
    if (pointerType === "touch" && target.contains(document.elementFromPoint(clientX, clientY)))
      action();
  };
  preventDoubleTapZoom(target);
}

/** @param {HTMLElement} target */
function preventDoubleTapZoom(target) {
  target.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
}
