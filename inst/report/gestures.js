// Turns the mouse, fingers and keys on the map into moves and choices.

/**
 * @typedef {object} Actions Places and distances are in the frame's pixels.
 * @property {(right: number, down: number) => void} pan
 * @property {(factor: number, x?: number, y?: number) => void} zoom
 * @property {() => boolean} isZoomed
 * @property {() => void} reset
 * @property {(x: number, y: number, within: number) => void} choose
 * @property {(x: number, y: number) => void} hover
 * @property {() => void} leave
 */

// A press that moves further than this is a drag, not a click.
const SLACK = 5;
const KEY_STEP = 40;

/**
 * @param {HTMLElement} frame
 * @param {Actions} actions
 */
export function listenForGestures(frame, actions) {
  listenToPointers(frame, actions);
  listenToWheel(frame, actions);
  listenToKeys(frame, actions);
}

/**
 * @param {HTMLElement} frame
 * @param {MouseEvent} event
 */
function placeOf(frame, event) {
  const { left, top } = frame.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/**
 * @param {HTMLElement} frame
 * @param {Actions} actions
 */
function listenToPointers(frame, actions) {
  /** @type {Map<number, { x: number, y: number }>} */
  const pressed = new Map();
  let dragging = false;

  frame.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    frame.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, placeOf(frame, event));
    dragging = pressed.size > 1;
  });

  frame.addEventListener("pointermove", (event) => {
    const now = placeOf(frame, event);
    const before = pressed.get(event.pointerId);
    if (!before) return actions.hover(now.x, now.y);
    dragging ||= Math.hypot(now.x - before.x, now.y - before.y) > SLACK;
    if (!dragging) return;
    pressed.set(event.pointerId, now);
    const other = [...pressed.values()].find((place) => place !== now);
    if (!other) return actions.pan(now.x - before.x, now.y - before.y);
    const gap = Math.hypot(now.x - other.x, now.y - other.y);
    const gapBefore = Math.hypot(before.x - other.x, before.y - other.y);
    if (gapBefore > 0) actions.zoom(gap / gapBefore, other.x, other.y);
  });

  frame.addEventListener("pointerup", (event) => {
    if (!pressed.delete(event.pointerId) || dragging) return;
    const { x, y } = placeOf(frame, event);
    actions.choose(x, y, event.pointerType === "touch" ? 24 : 12);
  });

  frame.addEventListener("pointercancel", ({ pointerId }) => {
    pressed.delete(pointerId);
  });
  frame.addEventListener("pointerleave", actions.leave);
}

/**
 * @param {HTMLElement} frame
 * @param {Actions} actions
 */
function listenToWheel(frame, actions) {
  frame.addEventListener(
    "wheel",
    (event) => {
      // A reader who scrolls down the page must get past the map.
      if (event.deltaY >= 0 && !actions.isZoomed()) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 30);
      // Browsers report a pinch on a touchpad as small steps with Ctrl.
      const speed = event.ctrlKey ? 0.01 : 0.003;
      const { x, y } = placeOf(frame, event);
      actions.zoom(Math.exp(-speed * pixels), x, y);
    },
    { passive: false },
  );
}

/**
 * @param {HTMLElement} frame
 * @param {Actions} actions
 */
function listenToKeys(frame, actions) {
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    ArrowLeft: () => actions.pan(KEY_STEP, 0),
    ArrowRight: () => actions.pan(-KEY_STEP, 0),
    ArrowUp: () => actions.pan(0, KEY_STEP),
    ArrowDown: () => actions.pan(0, -KEY_STEP),
    "+": () => actions.zoom(1.5),
    "=": () => actions.zoom(1.5),
    "-": () => actions.zoom(1 / 1.5),
    0: actions.reset,
    Enter: () => actions.choose(frame.clientWidth / 2, frame.clientHeight / 2, Infinity),
  };
  frame.addEventListener("keydown", (event) => {
    const act = keys[event.key];
    if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    act();
  });
}
