// The pane round the graph: which function and blocks it shows, zooming and dragging.

import { button, clamp, counted, element } from "./dom.js";
import { drawGraph, readBlocks } from "./graph.js";
import { blocksAt, functions, notesAt, ownPlaces, placesAt, sectionAt } from "./history.js";
import { FOLLOW_AFTER_MILLISECONDS } from "./list.js";
import { recording } from "./program.js";
import { answerPointer, lightRows, placeToFollow } from "./rows.js";
import { state, update, watch } from "./state.js";
import { describeStep, stepButtons } from "./stepping.js";

/** Layout takes more than linear time, so a longer function is drawn a part at a time. */
const BLOCKS_IN_PART = 60;
const [LEAST_ZOOM, LEAST_LEGIBLE_ZOOM, MOST_ZOOM] = [0.1, 0.6, 2];
export const ZOOM_STEP = 1.25;

export function fillGraph(pane) {
  pane.graph = new GraphView(pane);
}

class GraphView {
  #canvas = element("div", "canvas");
  #frame = element("div", "frame", this.#canvas);
  #viewport = element("div", "viewport", this.#frame);
  #pager = element("span", "pager");
  #name = "";
  #shapes = null;
  #notes = "";
  #blocks = [];
  #part = 0;
  #withCode = true;
  #size = { width: 0, height: 0 };
  #zoom = 1;
  /** Until the reader zooms, the picture fits the pane. */
  #fitting = true;
  #followTimer = 0;

  constructor(pane) {
    this.pane = pane;
    pane.tools.append(...stepButtons());
    pane.body.append(this.#viewport, this.#drawControls());
    this.#viewport.tabIndex = 0;
    this.#answerDragAndWheel();
    answerPointer(this.#canvas, pane);
    new ResizeObserver(() => this.#fitting && this.#fit(LEAST_LEGIBLE_ZOOM)).observe(pane.body);
    watch(["function", "step", "analysis"], () => this.#choose(), pane.signal);
    watch(["pointed", "held", "value"], () => this.#light(), pane.signal);
    watch(["held"], () => state.held && this.#follow(), pane.signal);
    watch(["pointed"], () => this.#followSoon(), pane.signal);
    this.#choose();
  }

  zoomBy(factor) {
    const view = this.#viewport;
    const before = this.#zoom;
    const middle = [view.scrollLeft + view.clientWidth / 2, view.scrollTop + view.clientHeight / 2];
    this.#fitting = false;
    this.#setZoom(before * factor);
    const [x, y] = middle.map((each) => (each * this.#zoom) / before);
    view.scrollTo(x - view.clientWidth / 2, y - view.clientHeight / 2);
  }

  focus() {
    this.#viewport.focus();
  }

  #drawControls() {
    const code = button("chip", "code", "Show or hide the instructions", () => {
      code.setAttribute("aria-pressed", (this.#withCode = !this.#withCode));
      this.#draw();
    });
    code.setAttribute("aria-pressed", true);
    const key = ["true", "false", "back"].map((kind) => element("span", `key ${kind}`, kind));
    return element(
      "div",
      "controls",
      ...key,
      this.#pager,
      this.#drawAnalysisPicker(),
      code,
      button("chip", "fit", "Fit the graph to the pane", () => this.#fit(LEAST_ZOOM, true)),
      button("icon", "−", "Zoom out", () => this.zoomBy(1 / ZOOM_STEP)),
      button("icon", "+", "Zoom in", () => this.zoomBy(ZOOM_STEP)),
    );
  }

  #drawAnalysisPicker() {
    const picker = element("select", "analysis", new Option("no analysis", ""));
    for (const { name, summary } of recording.analyses) {
      picker.append(Object.assign(new Option(name), { title: summary }));
    }
    picker.hidden = recording.analyses.length === 0;
    picker.value = state.analysis;
    picker.setAttribute("aria-label", "Analysis");
    picker.addEventListener("change", () => update({ analysis: picker.value }));
    watch(["analysis"], () => (picker.value = state.analysis), this.pane.signal);
    return picker;
  }

  /**
   * The chosen function, or one that it was inlined into. With none chosen: one that has the held
   * line, else the last drawn, else the one with the most blocks.
   */
  #pickFunction() {
    const size = (name) => blocksAt(name, state.step).length;
    if (state.function && size(state.function) > 0) return state.function;
    const present = functions.map(({ name }) => name).filter(size);
    present.sort((a, b) => (b === this.#name) - (a === this.#name) || size(b) - size(a));
    const wanted = state.function ? [...ownPlaces(state.function)] : [state.held?.place];
    const host = present.find((name) => {
      const places = placesAt(name, state.step);
      return wanted.some((place) => places.has(place));
    });
    return host ?? (state.function || present[0] || "");
  }

  #choose() {
    const name = this.#pickFunction();
    const shapes = blocksAt(name, state.step);
    const loops = shapes.filter(([, , loop], number) => loop === number);
    const counts = [counted(shapes.length, "block"), counted(loops.length, "loop")];
    this.pane.detail.textContent = [name, describeStep(state.step), ...counts].join(" · ");
    const notes = notesAt(state.analysis, name, state.step);
    const said = JSON.stringify([...notes]);
    if (shapes === this.#shapes && said === this.#notes) return; // The picture would be the same.
    if (name !== this.#name) [this.#part, this.#fitting] = [0, true];
    [this.#name, this.#shapes, this.#notes] = [name, shapes, said];
    this.#blocks = readBlocks(sectionAt(name, state.step), shapes, notes);
    this.#draw();
    this.#reveal(state.held?.place);
  }

  #draw() {
    const parts = Math.ceil(this.#blocks.length / BLOCKS_IN_PART);
    this.#part = clamp(this.#part, 0, parts - 1);
    const first = this.#part * BLOCKS_IN_PART;
    const shown = new Set(this.#blocks.slice(first, first + BLOCKS_IN_PART));
    this.#drawPager(parts);
    this.#frame.classList.toggle("empty", shown.size === 0);
    if (shown.size === 0) {
      this.#canvas.replaceChildren(`${this.#name} is not a function at this step.`);
      return;
    }
    this.#size = drawGraph(this.#canvas, this.#blocks, shown, this.#withCode);
    if (this.#fitting) this.#fit(LEAST_LEGIBLE_ZOOM);
    else this.#setZoom(this.#zoom);
    if (this.#fitting) this.#scrollTo(this.#canvas.querySelector(".block"));
    this.#light();
  }

  #drawPager(parts) {
    const turn = (distance) => () => {
      this.#part += distance;
      this.#draw();
    };
    const pager = [
      button("icon", "‹", "Earlier blocks", turn(-1)),
      `part ${this.#part + 1} of ${parts}`,
      button("icon", "›", "Later blocks", turn(1)),
    ];
    this.#pager.replaceChildren(...(parts > 1 ? pager : []));
  }

  #fit(least, heightToo = false) {
    const { clientWidth, clientHeight } = this.#viewport;
    const tallest = heightToo ? clientHeight / this.#size.height : 1;
    this.#fitting = !heightToo;
    this.#setZoom(clamp(Math.min(clientWidth / this.#size.width, tallest), least, 1));
  }

  #setZoom(zoom) {
    this.#zoom = clamp(zoom, LEAST_ZOOM, MOST_ZOOM);
    this.#frame.style.setProperty("--zoom", this.#zoom);
    this.#frame.style.setProperty("--width", `${Math.floor(this.#size.width * this.#zoom)}px`);
    this.#frame.style.setProperty("--height", `${Math.floor(this.#size.height * this.#zoom)}px`);
  }

  #light() {
    lightRows(this.#canvas);
    for (const box of this.#canvas.querySelectorAll(".block")) {
      box.classList.toggle("lit", holds(box.block, (state.pointed ?? state.held)?.place));
    }
  }

  #followSoon() {
    clearTimeout(this.#followTimer);
    if (!state.held)
      this.#followTimer = setTimeout(() => this.#follow(), FOLLOW_AFTER_MILLISECONDS);
  }

  #follow() {
    const place = placeToFollow(this.pane);
    const mayMove = place && state.held && !state.function;
    if (mayMove && this.#pickFunction() !== this.#name) this.#choose();
    else this.#reveal(place);
  }

  #reveal(place) {
    const found = place ? this.#blocks.filter((block) => holds(block, place)) : [];
    const partOf = (block) => Math.floor(block.number / BLOCKS_IN_PART);
    if (found.length === 0) return;
    if (!found.some((block) => partOf(block) === this.#part)) {
      this.#part = partOf(found[0]);
      this.#draw();
    }
    const boxes = [...this.#canvas.querySelectorAll(".block:not(.elsewhere)")];
    this.#scrollTo(boxes.find(({ block }) => found.includes(block)));
  }

  /** Centre a block that is out of sight. `scrollIntoView` would move the row of panes too. */
  #scrollTo(box) {
    const [inner, outer] = [box, this.#viewport].map((each) => each.getBoundingClientRect());
    const shift = (start, end) => {
      if (inner[start] >= outer[start] && inner[end] <= outer[end]) return 0;
      return (inner[start] + inner[end] - outer[start] - outer[end]) / 2;
    };
    this.#viewport.scrollBy(shift("left", "right"), shift("top", "bottom"));
  }

  #answerDragAndWheel() {
    const view = this.#viewport;
    view.addEventListener("pointerdown", (event) => {
      const onPaper = event.target !== view && !event.target.closest(".block");
      if (onPaper && event.pointerType === "mouse") view.setPointerCapture(event.pointerId);
    });
    view.addEventListener("pointermove", (event) => {
      if (view.hasPointerCapture(event.pointerId))
        view.scrollBy(-event.movementX, -event.movementY);
    });
    const zoomWithControl = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoomBy(ZOOM_STEP ** -clamp(event.deltaY / 50, -1, 1));
    };
    view.addEventListener("wheel", zoomWithControl, { passive: false });
  }
}

function holds(block, place) {
  return block.code.some((row) => row.place === place);
}
