// The keyboard. The help in index.html lists these keys for the reader.

import { clamp } from "./dom.js";
import { ZOOM_STEP } from "./graph_pane.js";
import { openPanes, togglePane } from "./panes.js";
import { update } from "./state.js";
import { moveStep } from "./stepping.js";
import {
  focusFunctionPicker,
  listedOffers,
  moveFunction,
  showHelp,
  switchTheme,
} from "./toolbar.js";

function focusedPane() {
  return openPanes.find((pane) => pane.element.contains(document.activeElement)) ?? openPanes[0];
}

function movePane(distance) {
  const index = clamp(openPanes.indexOf(focusedPane()) + distance, 0, openPanes.length - 1);
  (openPanes[index].list ?? openPanes[index].graph)?.focus();
}

function moveLine(distance) {
  const { list } = focusedPane().list ? focusedPane() : openPanes[0];
  list.focus();
  list.moveCursor(distance);
}

function zoomGraph(factor) {
  openPanes.find(({ graph }) => graph)?.graph.zoomBy(factor);
}

function toggleStage(index) {
  const offer = listedOffers()[index];
  if (offer) togglePane(offer.id);
}

const KEYS = new Map([
  ["j", () => moveLine(1)],
  ["k", () => moveLine(-1)],
  ["ArrowDown", () => moveLine(1)],
  ["ArrowUp", () => moveLine(-1)],
  ["h", () => movePane(-1)],
  ["l", () => movePane(1)],
  ["v", () => focusedPane().list?.chooseNextValue()],
  ["Enter", () => focusedPane().list?.activate()],
  ["[", () => moveStep(-1)],
  ["]", () => moveStep(1)],
  ["ArrowLeft", () => moveStep(-1)],
  ["ArrowRight", () => moveStep(1)],
  ["p", () => moveFunction(-1)],
  ["n", () => moveFunction(1)],
  ["f", focusFunctionPicker],
  ["g", () => togglePane("graph")],
  ["+", () => zoomGraph(ZOOM_STEP)],
  ["=", () => zoomGraph(ZOOM_STEP)],
  ["-", () => zoomGraph(1 / ZOOM_STEP)],
  ["t", switchTheme],
  ["?", showHelp],
  ["Escape", () => update({ held: null, value: null })],
  ...[..."1234567890"].map((digit, index) => [digit, () => toggleStage(index)]),
]);

/** Whether the browser, or the control that has the focus, has its own use for a key. */
function isTaken(event) {
  const { key, target } = event;
  // Some keyboards need AltGr for the brackets, and report it as Control and Alt.
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (modified && !event.getModifierState("AltGraph")) return true;
  if (target.closest("select, dialog")) return true;
  if (key === "Enter") return target.matches("button");
  return key.startsWith("Arrow") && (event.shiftKey || target.matches(".viewport"));
}

export function answerKeys() {
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && event.target.matches("select")) event.target.blur();
    if (!KEYS.has(event.key) || isTaken(event)) return;
    event.preventDefault();
    KEYS.get(event.key)();
  });
}
