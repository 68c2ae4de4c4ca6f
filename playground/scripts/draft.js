// What the reader is working on, and keeping it.
//
// Each example or link that is opened starts a *visit*, which its entries in the history name. An
// entry's address has the draft as it then was, for sharing. The tab's storage has each visit's
// latest, so that neither a reload nor a move through the history loses an edit.

import { addressExtras, addressParameters, awaitRecording, writeAddress } from "viewer/address.js";
import { state, update, watch } from "viewer/state.js";
import { BLANK, packDraft, unpackDraft } from "./link.js";

const KEY_START = `toyc ${location.pathname} `;
/** The parts of the view that make sense for any program. */
const LAYOUT = ["panes", "widths", "theme"];

Object.assign(state, {
  visit: null,
  draft: { ...BLANK, ...GIVEN.examples[0] },
  /** "on", "off", or "foreign" while it has come in a link and the reader has not let it run. */
  pluginUse: "off",
  /** Why a link could not be opened. */
  linkFault: "",
});

export function edit(changes) {
  update({ draft: { ...state.draft, ...changes }, linkFault: "" });
}

/** What to send to the compiler. */
export function currentRequest() {
  return { ...state.draft, plugin: state.pluginUse === "on" ? state.draft.plugin : null };
}

/** With the plug-in and the options that are there. */
export function openExample(example) {
  const draft = { ...state.draft, input: "", arguments: "", ...example };
  return openVisit({ visit: newVisit(), draft, pluginUse: state.pluginUse });
}

/** Back gives the program that it replaces. */
export async function openVisit(opened) {
  const program = await packDraft(opened.draft);
  const layout = [...addressParameters()].filter(([key]) => LAYOUT.includes(key));
  awaitRecording(new URLSearchParams(layout));
  nameInAddress(opened.visit, program);
  writeAddress({ isStep: true });
  update({ ...opened, linkFault: "" });
}

/** Those of this tab, newest first. */
export function otherVisits() {
  return storedVisits()
    .filter((visit) => visit !== state.visit)
    .sort((one, other) => other - one)
    .map(storedVisit);
}

/** Before the viewer starts, so that this hears of a move through the history first. */
export async function keepDraft() {
  update(await readEntry(history.state?.visit ?? reloadedVisit()));
  watch(["visit", "draft", "pluginUse"], save);
  addEventListener("popstate", async () => {
    if (history.state?.visit === state.visit || !addressParameters().has("program")) return;
    const { hash } = location;
    awaitRecording();
    const opened = await readEntry(history.state?.visit);
    if (location.hash === hash) update(opened);
  });
}

export async function save() {
  const { visit, draft, pluginUse } = state;
  withStorage((storage) => {
    storage.removeItem(KEY_START + visit); // If the new one will not fit, the address is newer.
    storage.setItem(KEY_START + visit, JSON.stringify({ visit, draft, pluginUse }));
  });
  const program = await packDraft(draft);
  if (draft !== state.draft || visit !== state.visit) return;
  nameInAddress(visit, program);
  writeAddress();
}

function nameInAddress(visit, program) {
  Object.assign(addressExtras, { parameters: { visit, program }, entry: { visit } });
}

/** The whole part puts them in order, and the rest tells them from those of other tabs. */
function newVisit() {
  return (storedVisits().length + Math.random()).toFixed(8);
}

/**
 * A browser drops `history.state` if the address changes while a reload is on its way. The visit in
 * the address counts only then: a link that was copied earlier must give the draft as it then was.
 */
function reloadedVisit() {
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  const visit = addressParameters().get("visit");
  return isReload && storedVisits().includes(visit) ? visit : null;
}

function storedVisits() {
  const keys = withStorage(Object.keys) ?? [];
  return keys.filter((key) => key.startsWith(KEY_START)).map((key) => key.slice(KEY_START.length));
}

function storedVisit(visit) {
  return withStorage((storage) => JSON.parse(storage.getItem(KEY_START + visit)));
}

/** A browser may be set to refuse it. */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

async function readEntry(knownVisit) {
  const [visit, packed] = [knownVisit ?? newVisit(), addressParameters().get("program")];
  const stored = storedVisit(visit);
  if (stored || packed === null) return { visit, linkFault: "", ...stored };
  try {
    const draft = await unpackDraft(packed);
    const isKnown = draft.plugin === state.draft.plugin;
    const pluginUse = isKnown ? state.pluginUse : draft.plugin === null ? "off" : "foreign";
    return { visit, draft, pluginUse, linkFault: "" };
  } catch {
    const linkFault = "The program in this link is damaged or too large. Was all of it copied?";
    return { visit, linkFault };
  }
}
