// A pane's rows as the reader uses them: lit, followed, searched and walked with the keys.

import { clamp, element } from "./dom.js";
import { chosenElsewhere, closestRows, describeHeld, hold } from "./holding.js";
import { answerPointer, covers, isChosen, lightRows, mentionsChosen, namesIn } from "./rows.js";
import { isFound, nextFound } from "./search.js";
import { Sheet } from "./sheet.js";
import { state, update, watch } from "./state.js";
import { firstSight } from "./whereabouts.js";

const RULER_MARKS = 200;
/** So that other panes keep still while the pointer is only passing. */
const FOLLOW_AFTER_MILLISECONDS = 150;

/** Call `follow` when something is held, or has been pointed at for a moment. */
export function followReader(pane, follow) {
  let timer = 0;
  const followSoon = () => {
    clearTimeout(timer);
    if (!state.held) timer = setTimeout(follow, FOLLOW_AFTER_MILLISECONDS);
  };
  watch(
    ["held"],
    (changed) => state.held && !changed.includes("recording") && follow(),
    pane.signal,
  );
  watch(["pointed"], followSoon, pane.signal);
  pane.signal.addEventListener("abort", () => clearTimeout(timer));
}

export class RowList {
  #sheet;
  #ruler = element("div", "ruler");
  #cursor = null;
  /** With those that are hidden. */
  #everyRow = [];
  #closest = [];
  #exact = new Set();
  #found = [];
  /** Where the window was when there last were rows. */
  #lastSight = { before: [], top: 0 };

  /** A row may have `activate`, which Enter calls. If it `hides` others, that brings them out. */
  constructor(pane, options) {
    this.pane = pane;
    pane.view = this;
    this.#sheet = new Sheet(pane, () => this.#light(), options);
    const { scroller, paper } = this.#sheet;
    this.element = element("div", "list", scroller, this.#ruler);
    scroller.view = this;
    scroller.setAttribute("aria-label", `Rows of ${pane.title}`);
    scroller.addEventListener("pointerdown", ({ target }) => {
      this.#cursor = target.closest(".row")?.row ?? this.#cursor;
    });
    answerPointer(paper, pane);
    watch(["held", "search"], () => this.#findRows(), pane.signal);
    watch(["pointed", "held", "value", "search"], () => this.#light(), pane.signal);
    watch(["search"], () => this.#reveal(this.#found), pane.signal);
    followReader(pane, () => this.follow());
    pane.setFinder(this);
  }

  get rows() {
    return this.#sheet.rows;
  }

  /** Start at the top, or at what is chosen. */
  show(rows) {
    this.#fill(rows);
    this.#sheet.showAcross(null);
    this.#sheet.top = 0;
    this.#reveal(firstSight(this.#everyRow, state.held ? this.#closest : this.#found));
  }

  /** The same rows, after an edit or with a branch opened. The window stays in its function. */
  replace(rows) {
    if (this.rows.length > 0) this.#lastSight = { before: this.rows, top: this.#sheet.top };
    const { before, top } = this.#lastSight;
    const name = before[Math.floor(top)]?.section?.name;
    const [from, to] = [before, rows].map((each) => {
      return each.findIndex((row) => row.section && row.section.name === name);
    });
    this.#fill(rows);
    this.#sheet.top = from > 0 && to >= 0 ? top - from + to : top;
  }

  follow() {
    const chosen = chosenElsewhere(this.pane);
    if (chosen === state.held) this.#reveal(chosen ? this.#closest : []);
    else if (chosen) this.#reveal(this.rows.filter((row) => covers(row, chosen.place)));
  }

  putAtTop(place) {
    const index = this.rows.findIndex((row) => covers(row, place));
    if (index < 0) return;
    this.#sheet.top = index - 2;
    this.#sheet.showAcross(null);
  }

  focus() {
    this.#sheet.scroller.focus({ preventScroll: true });
  }

  selectAll() {
    this.#sheet.selectAll();
  }

  /** From the cursor, else from what is held, else from the edge: whichever is in view. */
  moveCursor(distance) {
    const [first, last] = this.#sheet.inView;
    const isNear = (row) => this.rows.slice(Math.max(first - 1, 0), last + 1).includes(row);
    const isOurs = !state.held || state.held.pane === this.pane;
    const from = [...(isOurs ? [this.#cursor] : []), ...this.#closest].find(isNear);
    const edge = distance > 0 ? first : last - 1;
    const index = clamp(from ? this.rows.indexOf(from) + distance : edge, 0, this.rows.length - 1);
    if (!(this.#cursor = this.rows[index])) return;
    const spare = from ? 1 : 0;
    this.#sheet.top += index - clamp(index, first + spare, last - 1 - spare);
    const held = describeHeld(this.#cursor, this.pane);
    update({ pointed: null });
    hold(held && { ...held, isPassing: true }, state.value);
    this.#light();
  }

  get foundCount() {
    return this.#found.length;
  }

  findNext(distance) {
    this.#cursor = nextFound(this.#found, this.#cursor, distance) ?? null;
    this.#reveal(this.#cursor ? [this.#cursor] : []);
    this.#light();
  }

  chooseNextValue() {
    const names = this.#cursor ? namesIn(this.#cursor) : [];
    update({ value: names[names.findLastIndex(isChosen) + 1] ?? null });
  }

  activate() {
    this.#cursor?.activate?.();
  }

  #fill(rows) {
    this.#sheet.fill(rows);
    this.#everyRow = rows.flatMap((row) => (row.hides ? [row, ...row.hides] : row));
    this.#findRows();
  }

  #findRows() {
    const { rows, isExact } = closestRows(this.#everyRow);
    this.#closest = rows;
    this.#exact = new Set(isExact ? rows : []);
    this.#found = state.search ? this.#everyRow.filter(isFound) : [];
    this.pane.showFound();
  }

  /** Bring a run of these rows into view: one that is partly there, or else the first. */
  #reveal(candidates) {
    if (candidates.length === 0) return;
    const wanted = new Set(candidates);
    const isWanted = (row) => wanted.has(row);
    while (!this.rows.some(isWanted)) {
      this.rows.find((row) => row.hides?.includes(candidates[0])).activate();
    }
    const [first, last] = this.#sheet.inView;
    const seen = this.rows.slice(first, last).findIndex(isWanted);
    const changed = this.rows.findIndex((row) => row.change && isWanted(row));
    const start = seen >= 0 ? first + seen : changed >= 0 ? changed : this.rows.findIndex(isWanted);
    let end = start;
    while (isWanted(this.rows[end])) end++;
    const room = Math.max(Math.floor((last - first - (end - start)) / 3), 0);
    if (seen < 0 || end > last) this.#sheet.top = start - room;
    const mark = this.#sheet.drawn.get(start)?.querySelector("mark, .definition, .use");
    this.#sheet.showAcross(mark);
  }

  #light() {
    lightRows(this.#sheet.paper, this.#exact);
    for (const drawn of this.#sheet.drawn.values()) {
      drawn.classList.toggle("cursor", drawn.row === this.#cursor);
    }
    this.#markRuler();
  }

  /** Marks along the edge show the rows that were found, or those of the value, or of the line. */
  #markRuler() {
    const place = (state.pointed ?? state.held)?.place;
    const found = new Set(this.#found);
    const isLit = state.value ? mentionsChosen : (row) => covers(row, place);
    const isMarked = state.search ? (row) => found.has(row) : isLit;
    const { scrollHeight, clientHeight } = this.#sheet.scroller;
    const marks = new Set();
    if ((state.search || state.value || place) && scrollHeight > clientHeight) {
      this.rows.forEach((row, index) => {
        if (isMarked(row)) marks.add(Math.floor((index / this.rows.length) * RULER_MARKS));
      });
    }
    const drawMark = (mark) => {
      const drawn = element("i");
      drawn.style.top = `${(mark / RULER_MARKS) * 100}%`;
      return drawn;
    };
    this.#ruler.replaceChildren(...[...marks].map(drawMark));
  }
}
