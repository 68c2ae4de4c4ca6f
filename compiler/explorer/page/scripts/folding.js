// Long stretches that do not matter give way to one row each, which brings them back.

import { counted } from "./dom.js";
import { noticeRow } from "./program.js";

const CONTEXT_ROWS = 3;
const SHORTEST_FOLD = 10;

/** The folds of one list. Those that the reader has opened stay open through an edit. */
export class Folds {
  #list;
  #opened = new Set();

  constructor(list) {
    this.#list = list;
  }

  forget() {
    this.#opened.clear();
  }

  /** A function's rows, of which its signature stays, and all that are near one that matters. */
  round(rows, matters, noun) {
    const kept = [...rows.keys()].filter((index) => matters(rows[index]));
    if (kept.length === 0) return rows;
    const parts = [];
    let done = 0;
    [...kept, rows.length + CONTEXT_ROWS - 1].forEach((next, index) => {
      const start = index ? kept[index - 1] + 1 + CONTEXT_ROWS : 1;
      const end = next - CONTEXT_ROWS;
      if (end - start < SHORTEST_FOLD) return;
      const hidden = rows.slice(start, end);
      parts.push(
        rows.slice(done, start),
        this.over(hidden, counted(hidden.length, noun), parts.length),
      );
      done = end;
    });
    return [...parts, rows.slice(done)].flat();
  }

  /** `number` tells the fold from others in its function. */
  over(hidden, text, number = -1) {
    const { section } = hidden[0];
    const key = `${number} ${section.name}`;
    if (this.#opened.has(key)) return hidden;
    const fold = { ...noticeRow(`⋯ ${text}`, "fold"), hides: hidden, standsIn: true };
    fold.activate = () => {
      this.#opened.add(key);
      this.#list.replace(this.#list.rows.flatMap((row) => (row === fold ? hidden : row)));
    };
    return [fold];
  }
}
