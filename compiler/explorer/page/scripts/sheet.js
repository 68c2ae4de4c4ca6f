// A scrolling sheet of rows. Only those near the window are drawn, so its length costs nothing.

import { selectedText, selectionEnds } from "./copying.js";
import { element } from "./dom.js";
import { drawRow, gutterText } from "./rows.js";

/** In pixels, as `--row` in theme.css. */
const ROW_HEIGHT = 19;
const SPARE_WIDTH = 80;
const SPARE_ROWS = 60;

export class Sheet {
  rows = [];
  /** The drawn rows' elements, by index. */
  drawn = new Map();
  paper = element("div", "sheet");
  scroller = element("div", "scroller", this.paper);
  #span = [0, 0];
  #onDraw;

  constructor(pane, onDraw, { isDifference = false } = {}) {
    this.#onDraw = onDraw;
    this.scroller.tabIndex = 0;
    this.scroller.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.scroller);
    const copy = (event) => {
      const text = selectedText(this.paper, this.rows, { isDifference });
      if (text === null) return;
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", copy, { signal: pane.signal });
  }

  /** Rows that stay as they are, at the same index, are not drawn again. */
  fill(rows) {
    const longest = (measure) => rows.reduce((most, row) => Math.max(most, measure(row)), 0);
    for (const [index, drawn] of this.drawn) if (rows[index] !== drawn.row) this.#erase(index);
    this.rows = rows;
    this.#span = [0, 0];
    const { style } = this.paper;
    style.height = `${rows.length * ROW_HEIGHT}px`;
    style.setProperty(
      "--columns",
      longest(({ text }) => text.length),
    );
    style.setProperty(
      "--gutter",
      longest((row) => gutterText(row).length),
    );
  }

  /** The first row that is wholly in view, and the first below it that is not. */
  get inView() {
    const { scrollTop, clientHeight } = this.scroller;
    return [Math.ceil(scrollTop / ROW_HEIGHT), Math.floor((scrollTop + clientHeight) / ROW_HEIGHT)];
  }

  /** In rows, and perhaps a part of one. */
  get top() {
    return this.scroller.scrollTop / ROW_HEIGHT;
  }

  set top(index) {
    this.scroller.scrollTop = index * ROW_HEIGHT;
    this.draw();
  }

  /** Scroll sideways as little as will show a piece of a row, or else to the rows' start. */
  showAcross(piece) {
    const { scroller } = this;
    const reach = piece
      ? piece.getBoundingClientRect().right - this.paper.getBoundingClientRect().left
      : 0;
    scroller.scrollLeft =
      reach > scroller.clientWidth ? reach + SPARE_WIDTH - scroller.clientWidth : 0;
  }

  selectAll() {
    if (this.rows.length === 0) return;
    const ends = [0, this.rows.length - 1];
    this.draw(ends);
    const [first, last] = ends.map((index) => this.drawn.get(index).lastChild);
    getSelection().setBaseAndExtent(first, 0, last, last.childNodes.length);
  }

  draw(also = []) {
    const [first, last] = this.inView;
    const [from, to] = this.#span;
    const isCovered = from <= Math.max(first - 1, 0) && to >= Math.min(last + 1, this.rows.length);
    if (isCovered && also.length === 0) return;
    this.#span = [Math.max(first - SPARE_ROWS, 0), Math.min(last + SPARE_ROWS, this.rows.length)];
    const wanted = new Set([...also, ...selectionEnds(this.paper).map(({ index }) => index)]);
    for (let index = this.#span[0]; index < this.#span[1]; index++) wanted.add(index);
    for (const index of this.drawn.keys()) if (!wanted.has(index)) this.#erase(index);

    let above = null;
    for (const index of [...wanted].sort((one, other) => one - other)) {
      if (!this.drawn.has(index)) {
        this.drawn.set(index, Object.assign(drawRow(this.rows[index]), { index }));
        this.paper.insertBefore(
          this.drawn.get(index),
          above ? above.nextSibling : this.paper.firstChild,
        );
      }
      const gap = index - (above ? above.index + 1 : 0);
      above = this.drawn.get(index);
      above.style.marginTop = gap ? `${gap * ROW_HEIGHT}px` : "";
    }
    this.#onDraw();
  }

  #erase(index) {
    this.drawn.get(index).remove();
    this.drawn.delete(index);
  }
}
