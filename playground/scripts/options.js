// The choices above the program: an example, its language, the level and the passes.

import { element, fillPicker, picker } from "viewer/dom.js";
import { state, watch } from "viewer/state.js";
import { edit, openExample } from "./draft.js";
import { isExample, makeExampleMenu } from "./examples.js";
import { makeMenu } from "./menu.js";

const LANGUAGES = { ".toy": "TOY", ".kal": "Kaleidoscope", ".tac": "TAC" };
const LEVELS = [0, 1, 2, 3].map((level) => [level, `-O${level}`]);
const ENDING = /\.[^.]*$/;

export function makeOptions() {
  const language = picker("Language", chooseLanguage);
  const level = picker("Level", (value) => chooseLevel(Number(value)));
  const refresh = () => {
    const { draft, result } = state;
    const endings = result.endings.map((ending) => [ending, LANGUAGES[ending] ?? ending]);
    fillPicker(language, endings, ENDING.exec(draft.name)?.[0]);
    fillPicker(level, LEVELS, draft.level);
  };
  watch(["draft", "result"], refresh);
  refresh();
  return [makeExampleMenu(), language, level, makePassList()];
}

/** Text that the reader has written stays. An example gives way to one in the new language. */
function chooseLanguage(ending) {
  const example = GIVEN.examples.find(({ name }) => name.endsWith(ending));
  if (isExample(state.draft.text) && example) openExample(example);
  else edit({ name: state.draft.name.replace(ENDING, "") + ending });
}

export function passWords() {
  return state.draft.passes.split(/[\s,]+/).filter(Boolean);
}

/** Where the list of passes names the level, it follows. */
function chooseLevel(level) {
  const words = passWords().map((word) => (word === `O${state.draft.level}` ? `O${level}` : word));
  edit({ level, passes: words.join() });
}

function switchPass(name, isWanted) {
  const level = `O${state.draft.level}`;
  const given = passWords();
  const listed = given.length > 0 && !given[0].startsWith("-") ? given : [level, ...given];
  const words = listed.filter((word) => word !== name && word !== `-${name}`);
  if (words.length === listed.length) words.push(isWanted ? name : `-${name}`);
  edit({ passes: words.join() === level ? "" : words.join() || "O0" });
}

function makePassList() {
  const written = Object.assign(element("input"), { spellcheck: false, autocapitalize: "off" });
  written.setAttribute("aria-label", "List of passes");
  written.placeholder = "as in fold,dce or O2,-inline";
  written.addEventListener("input", () => edit({ passes: written.value }));
  const rows = element("div", "known");
  const fault = element("p", "fault");
  const { whole, opener } = makeMenu(
    "",
    element("label", "written", "--passes", written),
    fault,
    rows,
  );

  const drawRow = ({ name, summary }) => {
    const box = Object.assign(element("input"), { type: "checkbox", name });
    box.addEventListener("change", () => switchPass(name, box.checked));
    return element("label", "", box, element("b", "", name), element("span", "", summary));
  };
  const showKnown = () => {
    const { passes, messages } = state.result;
    const wrongOption = messages.find(({ tab }) => tab === undefined);
    fault.textContent = wrongOption?.brief?.split("\n")[0] ?? "";
    const key = JSON.stringify(passes.map(({ name, summary }) => [name, summary]));
    if (key !== rows.key) rows.replaceChildren(...passes.map(drawRow));
    rows.key = key;
    passes.forEach(({ runs }, index) => {
      if (runs !== null) rows.children[index].firstChild.checked = runs;
    });
  };
  const showWritten = () => {
    if (written.value !== state.draft.passes) written.value = state.draft.passes;
    opener.textContent = `passes: ${state.draft.passes || "usual"}`;
  };
  watch(["result"], showKnown);
  watch(["draft"], showWritten);
  showWritten();
  return whole;
}
