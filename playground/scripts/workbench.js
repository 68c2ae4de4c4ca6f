// The source pane of the playground: two tabs, the options, the compiler's messages, and Run.

import { button, element } from "viewer/dom.js";
import { state, watch } from "viewer/state.js";
import { keepCompiling, stopCompiling } from "./compiler.js";
import { rangeOf } from "./editor.js";
import { makeOptions } from "./options.js";
import { makeConsent, makePluginEditor, makePluginOptions } from "./plugin_editor.js";
import { ProgramEditor } from "./program_editor.js";
import { Runner } from "./runner.js";

const MOST_MESSAGES = 50;
const STALE = "The other panes show the last version that compiled.";

export function fillWorkbench(pane) {
  const program = new ProgramEditor(pane);
  const tabs = {
    program: makeTab(program.view, makeOptions(), () => showTab("program")),
    plugin: makeTab(makePluginEditor(), makePluginOptions(), () => showTab("plugin")),
  };
  const showTab = (chosen) => {
    for (const [name, { label, panel }] of Object.entries(tabs)) {
      label.setAttribute("aria-selected", name === chosen);
      panel.hidden = name !== chosen;
    }
    pane.view = tabs[chosen].editor;
  };
  const nameTabs = () => {
    tabs.program.label.textContent = state.draft.name;
    tabs.plugin.label.textContent = "plugin.py";
    tabs.plugin.label.classList.toggle("on", state.pluginUse === "on");
  };
  const goTo = (message) => {
    const { editor } = tabs[message.tab];
    showTab(message.tab);
    editor.dispatch({
      selection: { anchor: rangeOf(message, editor.state.doc).from },
      scrollIntoView: true,
    });
    editor.focus();
  };

  const runner = new Runner(pane);
  const labels = element("span", "tabs", tabs.program.label, tabs.plugin.label);
  labels.role = "tablist";
  pane.detail.before(labels);
  pane.tools.append(...makeRunButtons(runner));
  pane.body.append(
    makeConsent(() => showTab("plugin")),
    tabs.program.panel,
    tabs.plugin.panel,
  );
  pane.body.append(makeMessages(goTo), runner.element);
  watch(["isCompiling"], () => (pane.detail.textContent = state.isCompiling ? "compiling…" : ""));
  watch(["draft", "pluginUse"], nameTabs);
  nameTabs();
  showTab("program");
  keepCompiling(() => program.heldLine);
}

function makeTab(editor, options, show) {
  const label = Object.assign(button("", "", "", show), { role: "tab" });
  const panel = element("div", "panel", element("div", "options", ...options), editor.dom);
  panel.role = "tabpanel";
  return { editor, label, panel };
}

function makeRunButtons(runner) {
  const run = button("run", "Run", "Run it in the interpreter (Ctrl-Enter)", () => runner.run());
  const stop = button("stop", "Stop", "End the program, or the compiler", () => {
    runner.stop();
    stopCompiling();
    run.focus();
  });
  const refresh = () => {
    run.setAttribute("aria-disabled", state.isRunning);
    stop.disabled = !state.isRunning && !state.isCompiling;
  };
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    runner.run();
  });
  watch(["isRunning", "isCompiling"], refresh);
  refresh();
  return [run, stop];
}

/** As the command prints them. One that has a place in either tab leads there. */
function makeMessages(goTo) {
  const list = element("div", "messages");
  const draw = (message) => {
    const style = `message ${message.severity}`;
    if (message.tab) return button(style, message.text, "Go there", () => goTo(message));
    return element("div", style, message.text);
  };
  const refresh = () => {
    const { messages, printed, recording } = state.result;
    const isStale = state.recording && !recording;
    list.replaceChildren(
      ...(state.linkFault ? [draw({ severity: "error", text: state.linkFault })] : []),
      ...messages.slice(0, MOST_MESSAGES).map(draw),
      ...(printed ? [draw({ severity: "note", text: printed })] : []),
      ...(isStale ? [draw({ severity: "aside", text: STALE })] : []),
    );
  };
  list.role = "log";
  watch(["result", "linkFault"], refresh);
  refresh();
  return list;
}
