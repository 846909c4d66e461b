// The pointer and the keys on the map.

/**
 * @typedef {object} Actions
 * @property {() => void} moved The view has changed.
 * @property {() => void} reset
 * @property {() => number[] | null} cursor
 * @property {(cell: number[]) => void} point Puts the cursor on a cell.
 * @property {(pixel: number[] | null) => void} hover Says where on the canvas the pointer is.
 * @property {(cell: number[]) => void} choose
 */

export const ZOOM_STEP = 1.5;
/** A press that strays by fewer pixels is a click. */
const SLACK = 4;
/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./view.js").View} view
 * @param {Actions} actions
 */
export function followPointer(canvas, view, actions) {
  /** @type {{ x: number, y: number, isDrag: boolean } | null} */
  let press = null;
  canvas.addEventListener("pointerdown", ({ button, pointerId, offsetX: x, offsetY: y }) => {
    if (button !== 0) return;
    canvas.setPointerCapture(pointerId);
    press = { x, y, isDrag: false };
  });
  canvas.addEventListener("pointermove", ({ offsetX: x, offsetY: y }) => {
    actions.hover([x, y]);
    if (!press) return;
    if (!press.isDrag && Math.hypot(x - press.x, y - press.y) < SLACK) return;
    view.pan(press.x - x, y - press.y);
    press = { x, y, isDrag: true };
    actions.moved();
  });
  canvas.addEventListener("pointerup", ({ offsetX, offsetY }) => {
    const cell = press && !press.isDrag && view.cellAt(offsetX, offsetY);
    if (cell) actions.choose(cell);
  });
  canvas.addEventListener("lostpointercapture", () => (press = null));
  canvas.addEventListener("pointerleave", () => actions.hover(null));
  const onWheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const notches = Math.max(-1, Math.min(event.deltaY / 100, 1));
    actions.hover([event.offsetX, event.offsetY]);
    view.zoom(1.25 ** -notches, event.offsetX, event.offsetY);
    actions.moved();
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./view.js").View} view
 * @param {Actions} actions
 */
export function followKeys(canvas, view, actions) {
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const { left, bottom } = view.area();
    const [column, row] = actions.cursor() ?? [left, bottom];
    const arrow = ARROWS[key];
    if (arrow && event.shiftKey) {
      view.pan((arrow[0] * view.width) / 4, (arrow[1] * view.height) / 4);
    } else if (arrow) {
      const cell = [column + arrow[0], view.isSequence ? 0 : row + arrow[1]].map((n) => Math.max(n, 0));
      view.reveal(cell);
      actions.point(cell);
    } else if (key === "+" || key === "=" || key === "-") {
      view.zoom(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP);
    } else if (key === "Enter" || key === " ") {
      actions.point([column, row]);
      actions.choose([column, row]);
    } else if (key === "Home") {
      actions.reset();
    } else {
      return;
    }
    event.preventDefault();
    actions.moved();
  });
}
