// The choices above the program: an example, its language, the level and the passes.

import { element, fillPicker, picker } from "viewer/dom.js";
import { state, watch } from "viewer/state.js";
import { edit, openExample } from "./draft.js";

const LANGUAGES = { ".toy": "TOY", ".kal": "Kaleidoscope", ".tac": "TAC" };
const LEVELS = [0, 1, 2, 3].map((level) => [level, `-O${level}`]);
const ENDING = /\.[^.]*$/;

export function makeOptions() {
  const examples = picker("Example", (name) =>
    openExample(exampleWith((each) => each.name === name)),
  );
  const language = picker("Language", chooseLanguage);
  const level = picker("Level", (value) => chooseLevel(Number(value)));
  const refresh = () => {
    const { draft, result } = state;
    const endings = result.endings.map((ending) => [ending, LANGUAGES[ending] ?? ending]);
    fillPicker(examples, [["", "examples"], ...GIVEN.examples.map(({ name }) => name)], "");
    fillPicker(language, endings, ENDING.exec(draft.name)?.[0]);
    fillPicker(level, LEVELS, draft.level);
    examples.options[0].disabled = true;
  };
  watch(["draft", "result"], refresh);
  refresh();
  return [examples, language, level, makePassList()];
}

function exampleWith(test) {
  return GIVEN.examples.find(test);
}

/** Text that the reader has written stays. An example gives way to one in the new language. */
function chooseLanguage(ending) {
  const isUntouched = exampleWith(({ text }) => text === state.draft.text);
  const example = exampleWith(({ name }) => name.endsWith(ending));
  if (isUntouched && example) openExample(example);
  else edit({ name: state.draft.name.replace(ENDING, "") + ending });
}

function passWords() {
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
  const menu = element("div", "menu", element("label", "written", "--passes", written), rows);
  const opener = element("button", "opener");
  menu.popover = "auto";
  opener.popoverTargetElement = menu;
  menu.addEventListener("beforetoggle", () => {
    menu.style.top = `${opener.getBoundingClientRect().bottom + 4}px`;
  });

  const drawRow = ({ name, summary }) => {
    const box = Object.assign(element("input"), { type: "checkbox", name });
    box.addEventListener("change", () => switchPass(name, box.checked));
    return element("label", "", box, element("b", "", name), element("span", "", summary));
  };
  const showKnown = () => {
    const { passes } = state.result;
    const key = JSON.stringify(passes.map(({ name, summary }) => [name, summary]));
    if (key !== rows.key) rows.replaceChildren(...passes.map(drawRow));
    rows.key = key;
    passes.forEach(({ runs }, index) => (rows.children[index].firstChild.checked = runs));
  };
  const showWritten = () => {
    if (written.value !== state.draft.passes) written.value = state.draft.passes;
    opener.textContent = `passes: ${state.draft.passes || "usual"}`;
  };
  watch(["result"], showKnown);
  watch(["draft"], showWritten);
  showWritten();
  return element("span", "passes", opener, menu);
}
