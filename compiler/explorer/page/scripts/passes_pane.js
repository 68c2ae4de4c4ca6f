// The pass stepper: a strip of steps, what the current one says, and what it changed.

import { button, counted, element, scrollToShow } from "./dom.js";
import { Folds } from "./folding.js";
import {
  allSectionsAt,
  changedAt,
  differenceAt,
  existsAt,
  sectionAt,
  sectionNames,
  steps,
} from "./history.js";
import { RowList } from "./list.js";
import { joinSections } from "./program.js";
import { RemarkList } from "./remarks.js";
import { panesWith, state, update, watch } from "./state.js";
import { changesChosen, countsAt, hostsToShow, matters, stepButtons } from "./stepping.js";
import { hostsAt, markOwn, tellOfFunction, tellOfLine } from "./whereabouts.js";

export function fillPasses(pane) {
  const strip = element("div", "strip");
  const caption = element("p", "caption");
  const failure = element("pre", "failure");
  const unfolded = new Set();

  const refresh = (changed) => {
    const { step, function: name } = state;
    const isEdit = changed.includes("recording") && !changed.includes("step");
    if (!isEdit) folds.forget();
    drawStrip(strip, unfolded);
    caption.replaceChildren(...drawCaption(step));
    pane.detail.textContent = `step ${step + 1} of ${steps.length}`;
    pane.setBanner(name && !existsAt(name, step) ? tellOfFunction(hostsAt(name, step), step) : []);
    failure.textContent = steps[step].failure ?? "";
    failure.hidden = !failure.textContent;
    remarks.refresh({ keepScroll: isEdit });
    difference[isEdit ? "replace" : "show"](differenceRows(step, folds));
    tell();
  };
  const tell = () => {
    const sections = allSectionsAt(state.step);
    pane.setNotice(tellOfLine(difference.rows, sections, state.step));
  };
  watch(["step", "function", "recording"], refresh, pane.signal);

  const remarks = (pane.remarks = new RemarkList(pane));
  const difference = new RowList(pane, { isDifference: true });
  const folds = new Folds(difference);
  difference.element.classList.add("difference");
  pane.body.append(strip, caption, pane.banner, failure, remarks.element, difference.element);

  const keep = () => update({ panes: panesWith(`step-${state.step}`) });
  pane.tools.append(button("icon", "⊞", "Open this step in a pane of its own", keep));
  pane.tools.append(...stepButtons());
  watch(["held"], tell, pane.signal);
  refresh([]);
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
  const current = strip.querySelector("[aria-current]");
  scrollToShow(strip, current);
  if (hadFocus) current.focus({ preventScroll: true });
}

function drawChip(step) {
  const { name, summary, isPass, failure } = steps[step];
  const style = failure ? "failed" : !isPass ? "stage" : changesChosen(step) ? "" : "idle";
  const label = [name, ...drawGrowth(step)];
  const chip = button(`chip ${style}`, label, summary, () => update({ step }));
  if (step === state.step) chip.setAttribute("aria-current", "step");
  return chip;
}

function drawGrowth(step) {
  const [before, after] = countsAt(step);
  if (after === before) return [];
  const [style, sign] = after > before ? ["grew", "+"] : ["shrank", "−"];
  return [element("small", style, `${sign}${Math.abs(after - before)}`)];
}

function drawCaption(step) {
  const { name, summary, isPass, failure } = steps[step];
  const [before, after] = countsAt(step);
  const from = before === after ? "" : `${before.toLocaleString("en")} → `;
  const verdict = isPass && !failure && !changesChosen(step) ? ", unchanged" : "";
  return [
    element("b", "", name),
    element("span", "count", `${from}${counted(after, "instruction")}${verdict}`),
    element("span", "summary", summary),
  ];
}

function differenceRows(step, folds) {
  const changesIn = (name) => ({
    rows: folds.round(differenceAt(name, step), (row) => row.change, "unchanged line"),
  });
  const ownIn = (host) => ({
    rows: folds.round(markOwn(differenceAt(host, step)), (row) => row.style, "other line"),
  });
  if (state.function) {
    const [own, hosts] = [changesIn(state.function), hostsToShow(step).map(ownIn)];
    return joinSections(changedAt(state.function, step) ? [own, ...hosts] : [...hosts, own]);
  }

  const changed = sectionNames.filter((name) => changedAt(name, step));
  const others = sectionNames.filter((name) => !changed.includes(name));
  const sections = others
    .map((name) => sectionAt(name, step))
    .filter(({ rows }) => rows.length > 0);
  if (changed.length === 0) return joinSections(sections);
  const unchanged = sections.flatMap(({ name, rows }) => {
    return folds.over(rows, `${name || "the declarations"}, unchanged`);
  });
  return joinSections([...changed.map(changesIn), { rows: unchanged }]);
}
