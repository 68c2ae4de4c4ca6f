// A scrolling list of rows. Only those near the window are drawn, so its length costs nothing.

import { clamp, element } from "./dom.js";
import {
  answerPointer,
  covers,
  drawRow,
  hold,
  isChosen,
  lightRows,
  mentionsChosen,
  namesIn,
  placeToFollow,
} from "./rows.js";
import { state, update, watch } from "./state.js";

/** In pixels, as `--row` in theme.css. */
export const ROW_HEIGHT = 19;
const SPARE_ROWS = 60;
const RULER_MARKS = 200;
/** So that other panes keep still while the pointer is only passing. */
export const FOLLOW_AFTER_MILLISECONDS = 150;

export class RowList {
  rows = [];
  #cursor = null;
  #drawn = [0, 0];
  #followTimer = 0;
  #window = element("div", "window");
  #sheet = element("div", "sheet", this.#window);
  #scroller = element("div", "scroller", this.#sheet);
  #ruler = element("div", "ruler");
  element = element("div", "list", this.#scroller, this.#ruler);

  /** A row may have `activate`, which Enter calls, and `decorate`, which is given its element. */
  constructor(pane) {
    this.pane = pane;
    this.#scroller.tabIndex = 0;
    this.#scroller.addEventListener("scroll", () => this.#draw());
    this.#scroller.addEventListener("pointerdown", ({ target }) => {
      this.#cursor = target.closest(".row")?.row ?? this.#cursor;
    });
    new ResizeObserver(() => this.#draw()).observe(this.#scroller);
    answerPointer(this.#window, pane);
    watch(["pointed", "held", "value"], () => this.#light(), pane.signal);
    watch(["held"], () => state.held && this.follow(), pane.signal);
    watch(["pointed"], () => this.#followSoon(), pane.signal);
    pane.list = this;
  }

  show(rows, { keepScroll = false } = {}) {
    this.rows = rows;
    const widest = rows.reduce((most, row) => Math.max(most, row.text.length), 0);
    this.#sheet.style.height = `${rows.length * ROW_HEIGHT}px`;
    this.#sheet.style.minWidth = `${widest + 10}ch`;
    this.#drawn = [0, 0];
    if (!keepScroll) {
      this.#scroller.scrollTo(0, 0);
      this.follow();
    }
    this.#draw(true);
  }

  /** Bring a run of a place's rows into view: one that is partly there, or else the first. */
  reveal(place, { toTop = false } = {}) {
    if (!place) return;
    const [first, last] = this.#inView();
    const matches = (row) => covers(row, place);
    const seen = toTop ? -1 : this.rows.slice(first, last).findIndex(matches);
    const start = seen >= 0 ? first + seen : this.rows.findIndex(matches);
    if (start < 0) return;
    let end = start;
    while (end < this.rows.length && matches(this.rows[end])) end++;
    if (seen >= 0 && end <= last) return;
    const above = toTop ? 2 : Math.max(Math.floor((last - first - (end - start)) / 3), 0);
    this.#scroller.scrollTop = (start - above) * ROW_HEIGHT;
  }

  follow() {
    this.reveal(placeToFollow(this.pane));
  }

  focus() {
    this.#scroller.focus();
  }

  moveCursor(distance) {
    const [first, last] = this.#inView();
    const held = state.held?.place;
    let from = this.rows.indexOf(this.#cursor);
    if (from < 0 || (held && this.#cursor.place !== held)) {
      from = this.rows.findIndex((row) => row.place === held);
    }
    const index = clamp(from < 0 ? first : from + distance, 0, this.rows.length - 1);
    this.#cursor = this.rows[index];
    if (!this.#cursor) return;
    const overshoot = index - clamp(index, first + 1, last - 2);
    this.#scroller.scrollTop += overshoot * ROW_HEIGHT;
    update({ pointed: null });
    hold(this.#cursor.place, this.pane, state.value);
    this.#light();
  }

  chooseNextValue() {
    const names = this.#cursor ? namesIn(this.#cursor) : [];
    update({ value: names[names.findLastIndex(isChosen) + 1] ?? null });
  }

  activate() {
    this.#cursor?.activate?.();
  }

  #followSoon() {
    clearTimeout(this.#followTimer);
    if (!state.held) this.#followTimer = setTimeout(() => this.follow(), FOLLOW_AFTER_MILLISECONDS);
  }

  #inView() {
    const { scrollTop, clientHeight } = this.#scroller;
    return [Math.ceil(scrollTop / ROW_HEIGHT), Math.floor((scrollTop + clientHeight) / ROW_HEIGHT)];
  }

  #draw(always = false) {
    const [first, last] = this.#inView();
    const covered =
      this.#drawn[0] <= Math.max(first - 1, 0) &&
      this.#drawn[1] >= Math.min(last + 1, this.rows.length);
    if (covered && !always) return;
    this.#drawn = [Math.max(first - SPARE_ROWS, 0), last + SPARE_ROWS];
    const drawn = this.rows.slice(...this.#drawn).map(drawRow);
    for (const each of drawn) each.row.decorate?.(each);
    this.#window.style.top = `${this.#drawn[0] * ROW_HEIGHT}px`;
    this.#window.replaceChildren(...drawn);
    this.#light();
  }

  #light() {
    lightRows(this.#window);
    for (const drawn of this.#window.children) {
      drawn.classList.toggle("cursor", drawn.row === this.#cursor);
    }
    this.#markRuler();
  }

  /** Marks along the edge show the rows of the chosen value, or else of the lit line. */
  #markRuler() {
    const place = (state.pointed ?? state.held)?.place;
    const isMarked = state.value ? mentionsChosen : (row) => covers(row, place);
    const marks = new Set();
    if ((state.value || place) && this.#scroller.scrollHeight > this.#scroller.clientHeight) {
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

export function noticeRow(text, style = "notice") {
  return { text, place: 0, style };
}

export function joinSections(sections) {
  const filled = sections.filter(({ rows }) => rows.length > 0);
  return filled.flatMap(({ rows }, index) => (index ? [{ text: "", place: 0 }, ...rows] : rows));
}
