// What the compiler says, as the command prints it. One that has a place in either tab leads there.

import { button, element } from "viewer/dom.js";
import { recording } from "viewer/program.js";
import { state, watch } from "viewer/state.js";

const MOST_MESSAGES = 50;

export function makeMessages(goTo) {
  const list = element("div", "messages");
  const draw = (message) => {
    const style = `message ${message.severity}`;
    if (message.tab) return button(style, message.text, "Go there", () => goTo(message));
    return element("div", style, message.text);
  };
  const refresh = () => list.replaceChildren(...allMessages().map(draw));
  list.role = "log";
  watch(["result", "linkFault"], refresh);
  refresh();
  return list;
}

function allMessages() {
  const { messages, printed, passes, recording: isFresh } = state.result;
  const idle = isFresh ? passes.filter(({ isAdded, runs }) => isAdded && !runs) : [];
  const name = recording.sources[0]?.name;
  const stale = name === state.draft.name ? "the last version" : `${name}, the last program`;
  const said = (severity, text) => (text ? [{ severity, text }] : []);
  return [
    ...said("error", state.linkFault),
    ...messages.slice(0, MOST_MESSAGES),
    ...said("note", printed),
    ...idle.flatMap((each) =>
      said("aside", `${each.name} does not run. Tick it among the passes.`),
    ),
    ...said("aside", name && !isFresh && `The other panes show ${stale} that compiled.`),
  ];
}
