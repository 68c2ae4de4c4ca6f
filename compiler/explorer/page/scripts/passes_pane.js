// The pass stepper: a strip of steps, what the current one says, and what it changed.

import { button, counted, element } from "./dom.js";
import { changedAt, differenceAt, instructionCount, placesAt, steps } from "./history.js";
import { RowList, joinSections, noticeRow } from "./list.js";
import { mentionsChosen } from "./rows.js";
import { state, update, watch } from "./state.js";
import { chosenNames, matters, stepButtons } from "./stepping.js";

const CONTEXT_ROWS = 4;
const SHORTEST_FOLD = 12;

export function fillPasses(pane) {
  const strip = element("div", "strip");
  const caption = element("p", "caption");
  const failure = element("pre", "failure");
  const remarks = new RowList(pane);
  const difference = new RowList(pane);
  const unfolded = new Set();
  remarks.element.classList.add("remarks");
  difference.element.classList.add("difference");
  pane.body.append(strip, caption, failure, remarks.element, difference.element);

  const keep = () => update({ panes: [...new Set([...state.panes, `step-${state.step}`])] });
  pane.tools.append(button("icon", "⊞", "Open this step in a pane of its own", keep));
  pane.tools.append(...stepButtons());

  const refresh = () => {
    const notes = remarkRows(state.step);
    drawStrip(strip, unfolded);
    caption.replaceChildren(...drawCaption(state.step));
    pane.detail.textContent = `step ${state.step + 1} of ${steps.length}`;
    failure.textContent = steps[state.step].failure ?? "";
    failure.hidden = !failure.textContent;
    remarks.element.hidden = notes.length === 0;
    remarks.element.style.setProperty("--rows", notes.length);
    remarks.show(notes);
    difference.show(differenceRows(state.step, difference));
  };
  const unfoldChosen = () => {
    for (const row of difference.rows) if (row.hides?.some(isWanted)) row.activate();
    difference.follow();
  };
  watch(["step", "function"], refresh, pane.signal);
  watch(["held", "value"], unfoldChosen, pane.signal);
  refresh();
}

function isWanted(row) {
  return row.place === state.held?.place || mentionsChosen(row);
}

function drawStrip(strip, unfolded) {
  const chips = [];
  const isFolded = (step) => !matters(step) && !unfolded.has(step) && step !== state.step;
  for (let step = 0; step < steps.length;) {
    const run = [];
    while (step < steps.length && isFolded(step)) run.push(step++);
    if (run.length === 0) {
      chips.push(drawChip(step++));
      continue;
    }
    const unfold = () => {
      for (const each of run) unfolded.add(each);
      drawStrip(strip, unfolded);
    };
    const names = run.map((each) => steps[each].name).join(", ");
    chips.push(button("chip folded", `⋯${run.length}`, `Changed nothing: ${names}`, unfold));
  }
  const hadFocus = strip.contains(document.activeElement);
  strip.replaceChildren(...chips);
  if (hadFocus) strip.querySelector("[aria-current]").focus();
}

function drawChip(step) {
  const { name, summary, isPass, failure } = steps[step];
  const style = failure ? "failed" : !isPass ? "stage" : matters(step) ? "" : "idle";
  const label = [name, ...drawGrowth(step)];
  const chip = button(`chip ${style}`, label, summary, () => update({ step }));
  if (step === state.step) chip.setAttribute("aria-current", "step");
  return chip;
}

function counts(step) {
  return [Math.max(step - 1, 0), step].map((each) => instructionCount(chosenNames(), each));
}

function drawGrowth(step) {
  const [before, after] = counts(step);
  if (after === before) return [];
  const [style, sign] = after > before ? ["grew", "+"] : ["shrank", "−"];
  return [element("small", style, `${sign}${Math.abs(after - before)}`)];
}

function drawCaption(step) {
  const { name, summary, isPass } = steps[step];
  const [before, after] = counts(step);
  const from = before === after ? "" : `${before.toLocaleString("en")} → `;
  const verdict = isPass && !matters(step) ? ", unchanged" : "";
  return [
    element("b", "", name),
    element("span", "count", `${from}${counted(after, "instruction")}${verdict}`),
    element("span", "summary", summary),
  ];
}

function remarkRows(step) {
  let { remarks } = steps[step];
  if (state.function) {
    const [before, after] = [step - 1, step].map((each) => placesAt(state.function, each));
    remarks = remarks.filter(({ place }) => before.has(place) || after.has(place));
  }
  return remarks.map(({ place, message }) => ({ text: message, place, style: "remark" }));
}

function differenceRows(step, list) {
  const changed = chosenNames().filter((name) => changedAt(name, step));
  const sections = (changed.length > 0 ? changed : chosenNames()).map((name) => {
    return { rows: foldUnchanged(differenceAt(name, step).rows, list) };
  });
  const rows = joinSections(sections);
  return rows.length > 0 ? rows : [noticeRow(`${state.function} is not a function at this step.`)];
}

/** Each long stretch far from any change gives way to one row, which brings it back. */
function foldUnchanged(rows, list) {
  const changes = [...rows.keys()].filter((index) => rows[index].change);
  if (changes.length === 0) return rows;
  const parts = [];
  let done = 0;
  [...changes, rows.length + CONTEXT_ROWS - 1].forEach((change, index) => {
    const start = index ? changes[index - 1] + 1 + CONTEXT_ROWS : 1; // The signature stays.
    const end = change - CONTEXT_ROWS;
    if (end - start < SHORTEST_FOLD) return;
    parts.push(rows.slice(done, start), foldRow(rows.slice(start, end), list));
    done = end;
  });
  return [...parts, rows.slice(done)].flat();
}

function foldRow(hidden, list) {
  const fold = noticeRow(`⋯ ${counted(hidden.length, "unchanged line")}`, "fold");
  fold.hides = hidden;
  fold.activate = () => {
    list.show(
      list.rows.flatMap((row) => (row === fold ? hidden : row)),
      { keepScroll: true },
    );
  };
  fold.decorate = (drawn) => drawn.addEventListener("click", fold.activate);
  return fold;
}
