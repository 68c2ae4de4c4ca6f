// What a step says. Unlike code, these rows wrap, and each leads to the instruction that it is about.

import { clamp, element, scrollToShow } from "./dom.js";
import { differenceAt, sectionNames } from "./history.js";
import { chosenElsewhere, describeHeld, hold } from "./holding.js";
import { followReader } from "./list.js";
import { answerPointer, drawRow, gutterText, lightRows } from "./rows.js";
import { state, update, watch } from "./state.js";
import { remarksAt } from "./stepping.js";

export class RemarkList {
  element = element("div", "remarks");
  #cursor = -1;

  constructor(pane) {
    this.pane = pane;
    this.element.tabIndex = 0;
    this.element.view = this;
    this.element.setAttribute("aria-label", "Remarks");
    answerPointer(this.element, pane, (row) => this.#choose(row.index));
    watch(["pointed", "held", "search"], () => this.#light(), pane.signal);
    followReader(pane, () => this.#follow());
  }

  refresh({ keepScroll }) {
    const rows = remarksAt(state.step).map(remarkRow);
    const widest = rows.reduce((most, row) => Math.max(most, gutterText(row).length), 0);
    const { scrollTop } = this.element;
    this.#cursor = -1;
    this.element.hidden = rows.length === 0;
    this.element.style.setProperty("--gutter", widest);
    this.element.replaceChildren();
    for (const row of rows) this.element.append(drawRow(row));
    this.element.scrollTop = keepScroll ? scrollTop : 0;
    this.#light();
    if (!keepScroll) this.#follow();
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  moveCursor(distance) {
    const { length } = this.element.children;
    update({ pointed: null });
    if (length > 0) this.#choose(clamp(this.#cursor + distance, 0, length - 1), true);
  }

  #choose(index, isPassing = false) {
    const drawn = this.element.children[(this.#cursor = index)];
    const { remark } = drawn.row;
    const row = subjectOf(remark);
    const held = { ...(row && describeHeld(row)), place: remark.place, column: remark.column };
    // It names no pane, so that the difference below it follows too.
    hold({ parts: [], function: remark.function, ...held, remark, isPassing });
    scrollToShow(this.element, drawn, { across: false });
  }

  #light() {
    const chosen = [...this.element.children].filter(
      ({ row }) => row.remark === state.held?.remark,
    );
    lightRows(this.element, new Set(chosen.map(({ row }) => row)));
  }

  #follow() {
    const chosen = chosenElsewhere(this.pane);
    if (!chosen || chosen.remark) return;
    const onLine = [...this.element.children].filter(({ row }) => row.place === chosen.place);
    const identity = chosen.row?.identity;
    const drawn = onLine.find(({ row }) => row.remark.identity === identity) ?? onLine[0];
    if (drawn) scrollToShow(this.element, drawn, { across: false });
  }
}

function remarkRow(remark, index) {
  const isElsewhere = remark.function && remark.function !== state.function;
  const suffix = isElsewhere ? ` in ${remark.function}` : "";
  const text = remark.message + suffix;
  const pieces = suffix ? [[remark.message.length + 1, text.length, "home"]] : [];
  const style = remark.isMissed ? "remark missed" : "remark";
  return { text, place: remark.place, style, pieces, remark, index };
}

/** The row of its instruction. A pass may also have made that and removed it, within one step. */
function subjectOf({ function: name, identity }) {
  const rows = (name ? [name] : sectionNames).flatMap((each) => differenceAt(each, state.step));
  return identity ? rows.findLast((row) => row.identity === identity) : undefined;
}
