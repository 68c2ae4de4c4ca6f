// The menu of examples, which also has the programs that the reader has written in this tab.

import { button, element } from "viewer/dom.js";
import { state } from "viewer/state.js";
import { openExample, openVisit, otherVisits } from "./draft.js";
import { makeMenu } from "./menu.js";

export function isExample(text) {
  return GIVEN.examples.some((each) => each.text === text);
}

export function makeExampleMenu() {
  const list = element("div", "programs");
  const { whole, menu } = makeMenu("examples", list);
  const drawRow = ({ name, text }, open) => {
    const label = [element("b", "", name), element("span", "", describe(text))];
    return button("", label, "", () => {
      menu.hidePopover();
      open();
    });
  };
  menu.addEventListener("beforetoggle", () => {
    const own = otherVisits().filter(({ draft: { text, plugin } }) => {
      return !isExample(text) || ![null, state.draft.plugin].includes(plugin);
    });
    list.replaceChildren(
      ...GIVEN.examples.map((example) => drawRow(example, () => openExample(example))),
      ...(own.length > 0 ? [element("h3", "", "Earlier in this tab")] : []),
      ...own.map((visit) => drawRow(visit.draft, () => openVisit(visit))),
    );
  });
  return whole;
}

/** By its first line, which in an example is a comment. */
function describe(text) {
  return /[^\s/#].{0,99}/.exec(text)?.[0] ?? "";
}
