// The plug-in's tab. Python that came in a link is shown, and runs only when the reader says so.

import { python } from "@codemirror/lang-python";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import { button, element } from "viewer/dom.js";
import { state, update, watch } from "viewer/state.js";
import { Editor } from "./editor.js";

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, class: "comment" },
  { tag: tags.keyword, class: "keyword" },
  { tag: [tags.string, tags.special(tags.string)], class: "string" },
  { tag: [tags.number, tags.bool, tags.null], class: "number" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "function" },
  { tag: tags.className, class: "type" },
]);

const MANUAL = [
  ["plugins.txt", "guide"],
  ["ir-objects.txt", "reference"],
];

export function pluginText() {
  return state.draft.plugin ?? GIVEN.plugin;
}

function usePlugin(pluginUse, plugin = pluginText()) {
  update({ pluginUse, draft: { ...state.draft, plugin } });
}

/** Changing the sample turns it on. Changing a stranger's does not. */
export function makePluginEditor() {
  return new Editor({
    tab: "plugin",
    label: "Plug-in",
    read: pluginText,
    write: (text) => usePlugin(state.draft.plugin === null ? "on" : state.pluginUse, text),
    extensions: [python(), syntaxHighlighting(COLOURS)],
  });
}

export function makePluginOptions() {
  const box = Object.assign(element("input"), { type: "checkbox" });
  box.addEventListener("change", () => usePlugin(box.checked ? "on" : "off"));
  const refresh = () => (box.checked = state.pluginUse === "on");
  watch(["pluginUse"], refresh);
  refresh();
  const linkTo = ([href, text]) =>
    Object.assign(element("a", "link", text), { href, target: "_blank" });
  return [element("label", "", box, "Use this plug-in"), ...MANUAL.map(linkTo)];
}

export function makeConsent(showPlugin) {
  const asking = element(
    "p",
    "consent",
    "This link holds a Python plug-in, which has not been run. ",
    button("link", "Read it", "Show the plug-in", showPlugin),
    ", and if you trust it, ",
    button("link", "let it run", "Run the plug-in", () => usePlugin("on")),
    ".",
  );
  const refresh = () => (asking.hidden = state.pluginUse !== "foreign");
  watch(["pluginUse"], refresh);
  refresh();
  return asking;
}
