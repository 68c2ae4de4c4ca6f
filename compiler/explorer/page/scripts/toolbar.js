// The bar along the top: a button for each stage, the target, the search, the function and help.

import { button, fillPicker, picker } from "./dom.js";
import { functions } from "./history.js";
import { allTargets, offersFor } from "./offers.js";
import { openPanes, revealPane, togglePane } from "./panes.js";
import { fileOf, recording, sourceNamed } from "./program.js";
import { panesWith, state, update, watch } from "./state.js";

const stagesBar = document.getElementById("stages");
export const searchBox = document.getElementById("search");
export const functionPicker = picker("Function", chooseFunction);
const targetPicker = picker("Target", chooseTarget);

export function buildToolbar() {
  document.getElementById("theme").addEventListener("click", switchTheme);
  document.getElementById("ask").addEventListener("click", showHelp);
  stagesBar.after(targetPicker);
  searchBox.after(functionPicker);
  answerSearchBox();
  watch(["panes", "target", "recording"], drawStages);
  watch(["function", "target", "search", "theme", "recording"], showChoices);
  showChoices();
}

/** Its assembly opens, and the panes that are open stay as they are. */
function chooseTarget(target) {
  update({ target, panes: panesWith(offersFor(target).at(-1).id) });
}

function chooseFunction(chosen) {
  const place = functions.find(({ name }) => name === chosen)?.place ?? 0;
  update({ function: chosen, file: sourceNamed(fileOf(place))?.name ?? state.file });
}

/** Enter goes through the matches of the pane that was last used, or else the last that has any. */
function answerSearchBox() {
  let used = null;
  document.getElementById("panes").addEventListener("focusin", ({ target }) => {
    used = openPanes.find(({ element }) => element.contains(target));
  });
  searchBox.addEventListener("input", () => update({ search: searchBox.value }));
  searchBox.addEventListener("keydown", ({ key, shiftKey }) => {
    const having = openPanes.filter(({ finder }) => finder?.foundCount);
    const pane = having.includes(used) ? used : having.at(-1);
    if (key === "Enter" && pane) {
      revealPane(pane);
      pane.finder.findNext(shiftKey ? -1 : 1);
    } else if (key === "Escape") {
      update({ search: "" });
      searchBox.blur();
      pane?.finder.focus();
    }
  });
}

function drawStages() {
  const focused = [...stagesBar.children].indexOf(document.activeElement);
  const { scrollLeft } = stagesBar;
  const drawButton = ({ id, title, kind }, index) => {
    const key = index < 10 ? ` (${(index + 1) % 10})` : "";
    const style = kind === "absent" ? kind : "";
    const drawn = button(style, title, `Show or hide ${title}${key}`, () => togglePane(id));
    drawn.setAttribute("aria-pressed", state.panes.includes(id));
    return drawn;
  };
  stagesBar.replaceChildren(...offersFor(state.target).map(drawButton));
  stagesBar.scrollLeft = scrollLeft;
  stagesBar.children[focused]?.focus();
}

function showChoices() {
  const names = functions.map(({ name }) => name);
  fillPicker(functionPicker, [["", "whole program"], ...names], state.function);
  fillPicker(targetPicker, allTargets(), state.target);
  targetPicker.hidden = allTargets().length <= 1;
  searchBox.value = state.search;
  document.getElementById("level").textContent = state.recording ? `-O${recording.level}` : "";
  document.documentElement.style.colorScheme = state.theme;
}

export function moveFunction(distance) {
  const { options, selectedIndex } = functionPicker;
  chooseFunction(options[(selectedIndex + distance + options.length) % options.length].value);
}

export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  update({ theme: (state.theme || system) === "dark" ? "light" : "dark" });
}

export function showHelp() {
  document.getElementById("help").showModal();
}
