// The bar along the top: a button for each stage, the target, the function, the theme and help.

import { button, element } from "./dom.js";
import { functions } from "./history.js";
import { offers, togglePane } from "./panes.js";
import { recording } from "./program.js";
import { state, update, watch } from "./state.js";

const stagesBar = document.getElementById("stages");
const functionPicker = document.getElementById("function");
const targets = [...new Set(offers.map(({ target }) => target).filter(Boolean))];

/** It picks the target whose stages the buttons stand for. Open panes stay as they are. */
const targetPicker = element("select", "", ...targets.map((target) => new Option(target)));

export function buildToolbar() {
  document.getElementById("level").textContent = `-O${recording.level}`;
  document.getElementById("theme").addEventListener("click", switchTheme);
  document.getElementById("ask").addEventListener("click", showHelp);

  targetPicker.id = "target";
  targetPicker.hidden = targets.length <= 1;
  targetPicker.setAttribute("aria-label", "Target");
  targetPicker.addEventListener("change", () => {
    const assembly = listedOffers().at(-1).id;
    update({ panes: [...new Set([...state.panes, assembly])] });
  });
  stagesBar.after(targetPicker);

  functionPicker.append(new Option("whole program", ""));
  for (const { name } of functions) functionPicker.append(new Option(name, name));
  functionPicker.addEventListener("change", () => update({ function: functionPicker.value }));

  watch(["panes"], drawStages);
  watch(["function", "theme"], showChoices);
  drawStages();
  showChoices();
}

export function listedOffers() {
  return offers.filter(
    ({ listed, target }) => listed && (!target || target === targetPicker.value),
  );
}

function drawStages() {
  const focused = [...stagesBar.children].indexOf(document.activeElement);
  const drawButton = ({ id, title }, index) => {
    const key = index < 10 ? ` (${(index + 1) % 10})` : "";
    const drawn = button("", title, `Show or hide ${title}${key}`, () => togglePane(id));
    drawn.setAttribute("aria-pressed", state.panes.includes(id));
    return drawn;
  };
  stagesBar.replaceChildren(...listedOffers().map(drawButton));
  stagesBar.children[focused]?.focus();
}

function showChoices() {
  functionPicker.value = state.function;
  document.documentElement.style.colorScheme = state.theme;
}

export function moveFunction(distance) {
  const { options, selectedIndex } = functionPicker;
  update({ function: options[(selectedIndex + distance + options.length) % options.length].value });
}

export function focusFunctionPicker() {
  functionPicker.focus();
}

export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  update({ theme: (state.theme || system) === "dark" ? "light" : "dark" });
}

export function showHelp() {
  document.getElementById("help").showModal();
}
