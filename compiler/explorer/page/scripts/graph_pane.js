// The pane round the graph: which function and blocks it shows, and what in them is lit.

import { button, clamp, counted, element, fillPicker, picker } from "./dom.js";
import { drawGraph, readBlocks } from "./graph.js";
import { allSectionsAt, blocksAt, existsAt, functions, notesAt, sectionAt } from "./history.js";
import { chosenElsewhere, closestRows, describeHeld, hold } from "./holding.js";
import { followReader } from "./list.js";
import { recording } from "./program.js";
import { answerPointer, lightRows } from "./rows.js";
import { isFound, nextFound } from "./search.js";
import { state, update, watch } from "./state.js";
import { describeStep, stepButtons } from "./stepping.js";
import { Viewport, ZOOM_STEP } from "./viewport.js";
import { firstSight, hostsAt, markOwn, tellOfFunction, tellOfLine } from "./whereabouts.js";

/** Layout takes more than linear time, so a longer function is drawn a part at a time. */
const BLOCKS_IN_PART = 60;

export function fillGraph(pane) {
  pane.view = new GraphView(pane);
}

/** The chosen function, or those that it was inlined into; with none chosen, all, largest first. */
function drawableFunctions() {
  const { function: name, step } = state;
  if (name) return existsAt(name, step) ? [name] : hostsAt(name, step);
  const size = (each) => blocksAt(each, step).length;
  const present = functions.map((each) => each.name).filter(size);
  return present.sort((one, other) => size(other) - size(one));
}

class GraphView {
  viewport = new Viewport(() => this.#place());
  #canvas = this.viewport.canvas;
  #pager = element("span", "pager");
  #functionPicker = picker("Graph to draw", (graph) => update({ graph }));
  #analysisPicker = picker("Analysis", (analysis) => update({ analysis }));
  #name = "";
  /** Tells whether the picture would be the same. */
  #content = "";
  #blocks = [];
  #part = 0;
  #withCode = true;
  #lastFound = null;

  constructor(pane) {
    this.pane = pane;
    this.viewport.element.view = this;
    this.viewport.element.setAttribute("aria-label", "Control-flow graph");
    pane.detail.before(this.#functionPicker);
    pane.tools.append(...stepButtons());
    pane.body.append(this.viewport.element);
    pane.element.append(this.#drawControls());
    answerPointer(this.#canvas, pane);
    const choices = ["function", "step", "analysis", "graph", "recording"];
    watch(choices, (changed) => this.#choose(changed.includes("recording")), pane.signal);
    watch(["pointed", "held", "value", "search"], () => this.#light(), pane.signal);
    followReader(pane, () => this.#follow());
    watch(["held"], () => this.#tell(), pane.signal);
    pane.setFinder(this);
    this.#choose(false);
  }

  get foundCount() {
    return this.#rows().filter(isFound).length;
  }

  findNext(distance) {
    this.#lastFound = nextFound(this.#rows().filter(isFound), this.#lastFound, distance);
    this.#reveal([this.#lastFound]);
  }

  focus() {
    this.viewport.element.focus({ preventScroll: true });
  }

  /** From block to block. */
  moveCursor(distance) {
    const from = this.#blockOf(closestRows(this.#rows()).rows[0])?.number ?? -distance;
    const block = this.#blocks[clamp(from + distance, 0, this.#blocks.length - 1)];
    if (!block) return;
    update({ pointed: null });
    hold({ ...describeHeld(block.label, this.pane), isPassing: true });
    this.#reveal([block.label]);
  }

  #drawControls() {
    const code = button("chip", "code", "Show or hide the instructions", () => {
      code.setAttribute("aria-pressed", (this.#withCode = !this.#withCode));
      this.#draw();
      this.#place();
    });
    code.setAttribute("aria-pressed", true);
    const key = ["true", "false", "back"].map((kind) => element("span", `key ${kind}`, kind));
    return element(
      "div",
      "controls",
      ...key,
      this.#pager,
      this.#analysisPicker,
      code,
      button("chip", "fit", "Fit the graph to the pane", () => this.viewport.fitWhole()),
      button("icon", "−", "Zoom out", () => this.viewport.zoomBy(1 / ZOOM_STEP)),
      button("icon", "+", "Zoom in", () => this.viewport.zoomBy(ZOOM_STEP)),
    );
  }

  #choose(isEdit) {
    const { step, function: chosen } = state;
    const names = drawableFunctions();
    const name = names.includes(state.graph) ? state.graph : (this.#homeOfHeld() ?? names[0] ?? "");
    if (name && name !== state.graph) return update({ graph: name }); // Which comes back here.

    const shapes = blocksAt(name, step);
    const loops = shapes.filter(([, , loop], number) => loop === number);
    const counts = [counted(shapes.length, "block"), counted(loops.length, "loop")];
    const isHost = Boolean(chosen) && chosen !== name;
    const analyses = recording.analyses.map((each) => [each.name, each.name, each.summary]);
    this.pane.detail.textContent = [describeStep(step), ...counts].join(" · ");
    this.pane.setBanner(isHost ? tellOfFunction(names, step) : []);
    fillPicker(this.#functionPicker, names.toSorted(), name);
    fillPicker(this.#analysisPicker, [["", "no analysis"], ...analyses], state.analysis);
    this.#functionPicker.hidden = !name;
    this.#analysisPicker.hidden = analyses.length === 0;

    const rows = name ? sectionAt(name, step).rows : [];
    const notes = notesAt(state.analysis, name, step);
    const content = JSON.stringify([name, chosen, rows[0]?.step, ...notes]);
    if (isEdit || content !== this.#content) {
      const isAnother = name !== this.#name || (isHost && !isEdit);
      if (isAnother) [this.#part, this.viewport.isMoved] = [0, false];
      [this.#name, this.#content] = [name, content];
      this.#blocks = readBlocks(isHost ? markOwn(rows) : rows, shapes, notes);
      this.#draw();
      if (isAnother || !isEdit) this.#place();
    }
    this.pane.showFound();
    this.#tell();
  }

  #homeOfHeld() {
    const rows = state.held
      ? drawableFunctions().flatMap((each) => sectionAt(each, state.step).rows)
      : [];
    const homes = closestRows(rows).rows.map(({ section }) => section.name);
    return homes.includes(this.#name) ? this.#name : homes[0];
  }

  #rows() {
    return this.#blocks.flatMap(({ label, code }) => [label, ...code]);
  }

  #blockOf(row) {
    return this.#blocks.find(({ label, code }) => label === row || code.includes(row));
  }

  /** `wanted` is a block that must be drawn whole. */
  #draw(wanted) {
    const parts = Math.ceil(this.#blocks.length / BLOCKS_IN_PART);
    this.#part = clamp(this.#part, 0, parts - 1);
    const first = this.#part * BLOCKS_IN_PART;
    const shown = new Set(this.#blocks.slice(first, first + BLOCKS_IN_PART));
    this.#drawPager(parts);
    if (shown.size === 0) return this.#canvas.replaceChildren();
    this.viewport.resize(drawGraph(this.#canvas, this.#blocks, shown, this.#withCode, wanted));
    this.#light();
  }

  #drawPager(parts) {
    const turn = (distance) => () => {
      this.#part += distance;
      this.#draw();
      this.viewport.place(this.#canvas.querySelector(".block"));
    };
    const pager = [
      button("icon", "‹", "Earlier blocks", turn(-1)),
      `part ${this.#part + 1} of ${parts}`,
      button("icon", "›", "Later blocks", turn(1)),
    ];
    this.#pager.replaceChildren(...(parts > 1 ? pager : []));
  }

  /** At the entry, or at what is held, or at the code of the function that was inlined here. */
  #place() {
    const entry = this.#canvas.querySelector(".block");
    if (!entry) return;
    if (!this.viewport.isMoved) this.viewport.place(entry);
    const held = closestRows(this.#rows()).rows;
    this.#reveal(this.viewport.isMoved ? held : firstSight(this.#rows(), held));
  }

  #light() {
    const { rows, isExact } = closestRows(this.#rows());
    const place = (state.pointed ?? state.held)?.place;
    const exact = new Set(isExact ? rows : []);
    const isLit = (row) => (isExact && !state.pointed ? exact.has(row) : row.place === place);
    lightRows(this.#canvas, exact);
    for (const box of this.#canvas.querySelectorAll(".block")) {
      box.classList.toggle("lit", box.block.code.some(isLit));
    }
  }

  #tell() {
    const sections = allSectionsAt(state.step);
    this.pane.setNotice(tellOfLine(sectionAt(this.#name, state.step).rows, sections, state.step));
  }

  #follow() {
    const chosen = chosenElsewhere(this.pane);
    if (!chosen) return;
    if (chosen !== state.held) {
      return this.#reveal(this.#rows().filter(({ place }) => place === chosen.place));
    }
    update({ graph: this.#homeOfHeld() ?? this.#name });
    this.#reveal(closestRows(this.#rows()).rows);
  }

  #reveal(rows) {
    const partOf = (row) => Math.floor(this.#blockOf(row).number / BLOCKS_IN_PART);
    const row = rows.find((each) => partOf(each) === this.#part) ?? rows[0];
    if (!row) return;
    const block = this.#blockOf(row);
    const find = (wanted) => {
      const drawn = this.#canvas.querySelectorAll(".block:not(.elsewhere) .row");
      return [...drawn].find((each) => each.row === wanted);
    };
    if (!find(this.#withCode ? row : block.label)) {
      this.#part = partOf(row);
      this.#draw(block);
    }
    this.viewport.show(find(block.label).parentNode);
    this.viewport.show(find(row) ?? find(block.label));
  }
}
