// A window on a picture, which the reader drags, scrolls and zooms.

import { clamp, element, scrollToShow } from "./dom.js";

export const ZOOM_STEP = 1.25;
/** At the least legible zoom, text is 11 pixels high. */
const [LEAST_ZOOM, LEAST_LEGIBLE_ZOOM, MOST_ZOOM] = [0.1, 0.92, 2.5];
/** In pixels. A shorter move is still a click. */
const SHORTEST_DRAG = 4;

export class Viewport {
  canvas = element("div", "canvas");
  #frame = element("div", "frame", this.canvas);
  element = element("div", "viewport", element("div", "room", this.#frame));
  /** Until the reader moves it, each new picture is placed afresh. */
  isMoved = false;
  #size = { width: 0, height: 0 };
  #zoom = 1;

  constructor(onResize) {
    this.element.tabIndex = 0;
    this.#answerDrag();
    this.element.addEventListener("wheel", (event) => this.#answerWheel(event), { passive: false });
    let last = null;
    new ResizeObserver(([{ contentRect: now }]) => {
      // The room round the picture is the window's size, so that zooming can keep any point still.
      if (last) this.element.scrollBy(now.width - last.width, now.height - last.height);
      last = now;
      onResize();
    }).observe(this.element);
  }

  resize(size) {
    this.#size = size;
    this.#setZoom(this.#zoom);
  }

  /** With legible text, and `start` at the top. */
  place(start) {
    const fitting = this.element.clientWidth / this.#size.width;
    this.#setZoom(clamp(fitting, LEAST_LEGIBLE_ZOOM, 1));
    this.#centre(fitting >= LEAST_LEGIBLE_ZOOM ? this.#frame : start);
  }

  fitWhole() {
    const { clientWidth, clientHeight } = this.element;
    this.isMoved = true;
    this.#setZoom(Math.min(clientWidth / this.#size.width, clientHeight / this.#size.height, 1));
    this.#centre(this.#frame);
  }

  show(box) {
    scrollToShow(this.element, box);
  }

  /** The point of the picture at [x, y] on the screen stays there. */
  zoomBy(factor, [x, y] = middleOf(this.element)) {
    const [before, zoom] = [this.#frame.getBoundingClientRect(), this.#zoom];
    this.isMoved = true;
    this.#setZoom(zoom * factor);
    const [after, growth] = [this.#frame.getBoundingClientRect(), this.#zoom / zoom];
    this.element.scrollBy(
      Math.round(after.left + (x - before.left) * growth - x),
      Math.round(after.top + (y - before.top) * growth - y),
    );
  }

  #centre(box) {
    const [frame, view] = [this.#frame, this.element].map((each) => each.getBoundingClientRect());
    const across = middleOf(box)[0] - view.left - this.element.clientWidth / 2;
    this.element.scrollBy(across, frame.top - view.top);
  }

  #setZoom(zoom) {
    this.#zoom = clamp(zoom, LEAST_ZOOM, MOST_ZOOM);
    this.#frame.style.setProperty("--zoom", this.#zoom);
    this.#frame.style.width = `${this.#size.width * this.#zoom}px`;
    this.#frame.style.height = `${this.#size.height * this.#zoom}px`;
  }

  #answerWheel(event) {
    this.isMoved = true;
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.zoomBy(ZOOM_STEP ** -clamp(event.deltaY / 50, -1, 1), [event.clientX, event.clientY]);
  }

  /** A finger scrolls it as it does anything else. */
  #answerDrag() {
    const view = this.element;
    let grabbed = null;
    view.addEventListener(
      "pointerdown",
      ({ pointerType, button, target, x, y, offsetX, offsetY }) => {
        const onBar =
          target === view && (offsetX >= view.clientWidth || offsetY >= view.clientHeight);
        const isDrag = pointerType === "mouse" && button === 0 && !onBar;
        grabbed = isDrag ? { x, y, left: view.scrollLeft, top: view.scrollTop } : null;
        this.isMoved = true;
      },
    );
    view.addEventListener("pointermove", ({ buttons, pointerId, x, y }) => {
      if (!grabbed || !buttons) return (grabbed = null);
      if (Math.hypot(x - grabbed.x, y - grabbed.y) >= SHORTEST_DRAG)
        view.setPointerCapture(pointerId);
      if (!view.hasPointerCapture(pointerId)) return;
      view.scrollTo(grabbed.left + grabbed.x - x, grabbed.top + grabbed.y - y);
    });
  }
}

function middleOf(box) {
  const { left, right, top, bottom } = box.getBoundingClientRect();
  return [(left + right) / 2, (top + bottom) / 2];
}
