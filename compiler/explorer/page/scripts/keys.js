// The keyboard. The help in index.html lists these keys for the reader.

import { clamp } from "./dom.js";
import { offersFor } from "./offers.js";
import { openPanes, revealPane, togglePane } from "./panes.js";
import { panesWith, state, update } from "./state.js";
import { moveStep } from "./stepping.js";
import { functionPicker, moveFunction, searchBox, showHelp, switchTheme } from "./toolbar.js";
import { ZOOM_STEP } from "./viewport.js";

/** Not the playground's editor, where these keys would be typed. */
function usablePanes() {
  return openPanes.filter(({ view }) => view);
}

function focusedPane() {
  const usable = usablePanes();
  return usable.find((pane) => pane.element.contains(document.activeElement)) ?? usable[0];
}

/** A pane has one view, but for `passes`, whose remarks are another. */
function focusedView() {
  return document.activeElement.view ?? focusedPane()?.view;
}

function movePane(distance) {
  const usable = usablePanes();
  const pane = usable[clamp(usable.indexOf(focusedPane()) + distance, 0, usable.length - 1)];
  if (!pane) return;
  revealPane(pane);
  pane.view.focus();
}

function moveLine(distance) {
  const view = focusedView();
  view?.focus();
  view?.moveCursor?.(distance);
}

function moveRemark(distance) {
  update({ panes: panesWith("passes") });
  const pane = openPanes.find(({ remarks }) => remarks);
  if (!pane) return;
  revealPane(pane);
  pane.remarks.focus();
  pane.remarks.moveCursor(distance);
}

function zoomGraph(factor) {
  openPanes.find(({ view }) => view?.viewport)?.view.viewport.zoomBy(factor);
}

function toggleStage(index) {
  const offer = offersFor(state.target)[index];
  if (offer) togglePane(offer.id);
}

function startSearch() {
  searchBox.focus();
  searchBox.select();
}

const KEYS = new Map([
  ["j", () => moveLine(1)],
  ["k", () => moveLine(-1)],
  ["ArrowDown", () => moveLine(1)],
  ["ArrowUp", () => moveLine(-1)],
  ["h", () => movePane(-1)],
  ["l", () => movePane(1)],
  ["r", () => moveRemark(1)],
  ["R", () => moveRemark(-1)],
  ["v", () => focusedView()?.chooseNextValue?.()],
  ["Enter", () => focusedView()?.activate?.()],
  ["[", () => moveStep(-1)],
  ["]", () => moveStep(1)],
  ["p", () => moveFunction(-1)],
  ["n", () => moveFunction(1)],
  ["f", () => functionPicker.focus()],
  ["/", startSearch],
  ["g", () => togglePane("graph")],
  ["+", () => zoomGraph(ZOOM_STEP)],
  ["=", () => zoomGraph(ZOOM_STEP)],
  ["-", () => zoomGraph(1 / ZOOM_STEP)],
  ["t", switchTheme],
  ["?", showHelp],
  ["Escape", () => update({ held: null, value: null })],
  ...[..."1234567890"].map((digit, index) => [digit, () => toggleStage(index)]),
]);

/** The browser scrolls whatever has the focus, so with these a pane must have it. */
const SCROLLING_KEYS = ["ArrowLeft", "ArrowRight", "PageUp", "PageDown", "Home", "End"];

function actionFor(event) {
  const { key, target } = event;
  const isTyping = target.closest("input:not([type=checkbox]), textarea, [contenteditable]");
  if (event.defaultPrevented || document.querySelector("dialog[open], :popover-open")) return null;
  // Some keyboards need AltGr for the brackets, and report it as Control and Alt.
  if ((event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph")) {
    if (event.altKey || event.shiftKey) return null;
    const view = focusedView();
    if (key === "a" && !isTyping && view?.selectAll) return () => view.selectAll();
    return key === "f" ? startSearch : null;
  }
  if (isTyping) return null;
  if (key === "Enter" && target.matches("button, select, summary, a")) return null;
  if (key.startsWith("Arrow") && (event.shiftKey || target.matches("select, .viewport")))
    return null;
  return KEYS.get(key);
}

export function answerKeys() {
  document.addEventListener("keydown", (event) => {
    const isAdrift = event.target.matches("body, button:not(dialog *)");
    if (isAdrift && SCROLLING_KEYS.includes(event.key)) focusedView()?.focus();
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
