// The source pane of the playground: two tabs, the options, the compiler's messages, and Run.

import { button, element } from "viewer/dom.js";
import { state, watch } from "viewer/state.js";
import { keepCompiling, stopCompiling } from "./compiler.js";
import { makeMessages } from "./messages.js";
import { makeOptions } from "./options.js";
import { makeConsent, makePluginEditor, makePluginOptions } from "./plugin_editor.js";
import { ProgramEditor } from "./program_editor.js";
import { Runner } from "./runner.js";

export function fillWorkbench(pane) {
  const program = new ProgramEditor(pane);
  const tabs = {
    program: makeTab(program.editor, makeOptions(), () => showTab("program")),
    plugin: makeTab(makePluginEditor(), makePluginOptions(), () => showTab("plugin")),
  };
  const showTab = (chosen) => {
    for (const [name, { label, panel }] of Object.entries(tabs)) {
      label.setAttribute("aria-selected", name === chosen);
      panel.hidden = name !== chosen;
    }
    pane.setFinder(tabs[chosen].editor);
  };
  const nameTabs = () => {
    tabs.program.label.textContent = state.draft.name;
    tabs.plugin.label.textContent = "plugin.py";
    tabs.plugin.label.classList.toggle("on", state.pluginUse === "on");
  };
  const goTo = (message) => {
    showTab(message.tab);
    tabs[message.tab].editor.goTo(message);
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
  watch(["draft"], () => pane.showFound());
  nameTabs();
  showTab("program");
  keepCompiling(() => program.heldLine);
}

function makeTab(editor, options, show) {
  const label = Object.assign(button("", "", "", show), { role: "tab" });
  const panel = element("div", "panel", element("div", "options", ...options), editor.view.dom);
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
