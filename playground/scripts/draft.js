// What the reader is working on, and keeping it: in the address for a link, and in the tab's own
// storage for a reload, which may come before the address is written.

import { addressExtras, addressParameters, awaitRecording, writeAddress } from "viewer/address.js";
import { state, update, watch } from "viewer/state.js";

/** The fields are those of `Request` in Python. A `plugin` of "" is the sample, unused. */
const BLANK = { name: "", text: "", level: 2, passes: "", plugin: "", input: "", arguments: "" };
const STORAGE_KEY = `toyc ${location.pathname}`;
/** In bytes. A short link could otherwise unpack to more than the tab can hold. */
const LARGEST_LINK = 2_000_000;
const PLAIN_NAME = /^\w[\w-]{0,60}\.[\w-]{1,20}$/;
/** The parts of the view that make sense for any program. */
const LAYOUT = ["panes", "widths", "theme"];

Object.assign(state, {
  draft: { ...BLANK, ...GIVEN.examples[0] },
  /** "on", "off", or "foreign" while it has come in a link and the reader has not let it run. */
  pluginUse: "off",
  /** Why a link could not be opened. */
  linkFault: "",
});

/** Tells the history's entries for this program from those for an example or link before it. */
let visit = Math.random();

export function edit(changes) {
  update({ draft: { ...state.draft, ...changes }, linkFault: "" });
}

/** What to send to the compiler. */
export function requestFor(draft) {
  return { ...draft, plugin: state.pluginUse === "on" ? draft.plugin : null };
}

/** Back gives the program that it replaces. */
export async function openExample(example) {
  const draft = { ...state.draft, input: "", arguments: "", ...example };
  const program = await pack(draft);
  const layout = [...addressParameters()].filter(([key]) => LAYOUT.includes(key));
  awaitRecording(new URLSearchParams(layout));
  visit = Math.random();
  Object.assign(addressExtras, { parameters: { program }, entry: { visit } });
  writeAddress({ isStep: true });
  update({ draft, linkFault: "" });
}

/** Before the viewer starts, so that this hears of a move through the history first. */
export async function keepDraft() {
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  const stored = isReload && withStorage((storage) => JSON.parse(storage.getItem(STORAGE_KEY)));
  visit = history.state?.visit ?? visit;
  update(stored || (await readLink()));
  watch(["draft", "pluginUse"], save);
  addEventListener("popstate", async () => {
    // Back undoes a change of view, and never an edit.
    if (history.state?.visit === visit || !addressParameters().has("program")) return;
    awaitRecording();
    visit = history.state?.visit ?? Math.random();
    update(await readLink());
  });
}

export async function save() {
  const { draft, pluginUse } = state;
  withStorage((storage) => {
    storage.removeItem(STORAGE_KEY); // If the new one will not fit, the address is the better copy.
    storage.setItem(STORAGE_KEY, JSON.stringify({ draft, pluginUse }));
  });
  const program = await pack(draft);
  if (draft !== state.draft) return;
  Object.assign(addressExtras, { parameters: { program }, entry: { visit } });
  writeAddress();
}

/** A browser may be set to refuse it. */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

async function readLink() {
  const packed = addressParameters().get("program");
  if (packed === null) return {};
  try {
    const given = JSON.parse(await unpackLink(packed));
    const field = (key) => [key, typeof given[key] === typeof BLANK[key] ? given[key] : BLANK[key]];
    const draft = Object.fromEntries(Object.keys(BLANK).map(field));
    if (!PLAIN_NAME.test(draft.name)) draft.name = "program.toy";
    // The editor would change them, and then no result would be for its text.
    for (const key of ["text", "plugin"]) draft[key] = draft[key].replace(/\r\n?/g, "\n");
    const isKnown = draft.plugin === state.draft.plugin;
    const pluginUse = isKnown ? state.pluginUse : draft.plugin ? "foreign" : "off";
    return { draft, pluginUse, linkFault: "" };
  } catch {
    const linkFault = "The program in this link is damaged or too large. Was all of it copied?";
    return { draft: { ...state.draft }, linkFault };
  }
}

async function pack(draft) {
  const said = Object.entries(draft).filter(([key, value]) => value !== BLANK[key]);
  const text = new Blob([JSON.stringify(Object.fromEntries(said))]).stream();
  const packed = await new Response(text.pipeThrough(new CompressionStream("deflate"))).bytes();
  const letters = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function unpackLink(letters) {
  const binary = atob(letters.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  let size = 0;
  const limit = (chunk, controller) => {
    if ((size += chunk.length) > LARGEST_LINK) throw new RangeError("too large");
    controller.enqueue(chunk);
  };
  const text = packed.stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(text.pipeThrough(new TransformStream({ transform: limit }))).text();
}
