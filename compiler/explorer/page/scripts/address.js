// The address holds the view, so that a reload, a link and Back each give the same one.

import { functions, sectionAt, steps } from "./history.js";
import { describeHeld } from "./holding.js";
import { allTargets, offersFor } from "./offers.js";
import { fileOf, findPlace, lineOf, recording, sourceNamed } from "./program.js";
import { state, update, watch } from "./state.js";

/** A change to one of these is a step that Back undoes. The others only amend the address. */
const STEPS_BACK = ["panes", "function", "step", "target", "analysis", "held"];
const AMENDMENTS = ["file", "graph", "widths", "value", "search", "theme"];
/** Browsers refuse a page that writes its address much more often than this. */
const [MOST_WRITES, IN_MILLISECONDS] = [45, 5000];
const WIDTH_FOR_FOUR_PANES = 1500;

/** What the playground adds: parameters for the address, and the `history.state` of its entries. */
export const addressExtras = { parameters: {}, entry: null };

/** A view that was asked for, and has no recording yet. */
let awaited = null;
let isRestoring = false;
let isStepDue = false;
let isWriteDue = false;
const writeTimes = [];

export function addressParameters() {
  return new URLSearchParams(location.hash.slice(1));
}

export function keepAddress() {
  watch([...STEPS_BACK, ...AMENDMENTS], (changed) => {
    const isStep = (key) => STEPS_BACK.includes(key) && !(key === "held" && state.held?.isPassing);
    const isReaders = !isRestoring && changed.some(isStep);
    if (isReaders && state.recording) awaited = null; // The reader has moved on from that view.
    writeAddress({ isStep: isReaders });
  });
  addEventListener("popstate", () => {
    if (awaited) return;
    restore(readView(addressParameters()));
    writeAddress(); // The extras may have changed since this entry was made.
  });
}

/** The view in the address, or another, is for the next recording. */
export function awaitRecording(parameters = addressParameters()) {
  awaited = parameters;
}

/** Show a recording that has just been loaded: as the address asks, or else with `kept`. */
export function restoreFor(loaded, kept) {
  const view = awaited ? readView(awaited) : kept;
  awaited = null;
  restore({ ...view, recording: loaded, pointed: null });
}

function restore(view) {
  isRestoring = true;
  update(view);
  isRestoring = false;
}

/** Once for all the changes that one action makes. */
export function writeAddress({ isStep = false } = {}) {
  isStepDue ||= isStep;
  if (isWriteDue) return;
  isWriteDue = true;
  const wait = (writeTimes.at(-MOST_WRITES) ?? -Infinity) + IN_MILLISECONDS - performance.now();
  const write = () => {
    const parameters = { ...Object.fromEntries(awaited ?? []), ...(awaited ? {} : describeView()) };
    const hash = `#${new URLSearchParams({ ...parameters, ...addressExtras.parameters })}`;
    const method = isStepDue && hash !== location.hash ? "pushState" : "replaceState";
    history[method](addressExtras.entry, "", hash);
    writeTimes.push(performance.now());
    writeTimes.splice(0, writeTimes.length - MOST_WRITES);
    isStepDue = isWriteDue = false;
  };
  if (wait > 0) setTimeout(write, wait);
  else queueMicrotask(write);
}

function describeView() {
  const { held, value, widths, panes, step } = state;
  const chosen = {
    function: state.function,
    target: allTargets().length > 1 && state.target,
    file: recording.sources.length > 1 && state.file,
    graph: panes.includes("graph") && state.graph,
    analysis: state.analysis,
    search: state.search,
    theme: state.theme,
    line: held?.place && `${fileOf(held.place)}:${lineOf(held.place)}`,
    column: held?.column,
    row: held?.row && [held.row.step, held.row.index, held.function].join(":"),
    value: value && JSON.stringify([value.name, value.isLabel, value.section, value.notation]),
    widths: Object.entries(widths)
      .map((each) => each.join("="))
      .join(),
  };
  const said = Object.entries(chosen).filter(([key, each]) => each || key === "analysis");
  return { panes, step, ...Object.fromEntries(said) };
}

/** Anything may stand in an address. What makes no sense gives way to the default. */
function readView(given) {
  const among = (key, choices, wanted = given.get(key)) => choices.find((each) => each === wanted);
  const namesOf = (things) => things.map(({ name }) => name);
  const target = among("target", allTargets()) ?? allTargets()[0] ?? "";
  const analysis = given.get("analysis") ?? recording.analysis;
  const held = readHeld(given);
  const widths = [...(given.get("widths") ?? "").matchAll(/([^,]+)=(\d{3,4})/g)];
  return {
    panes: given.get("panes")?.split(",").filter(Boolean) ?? firstPanes(target),
    widths: Object.fromEntries(widths.map(([, id, width]) => [id, Number(width)])),
    function: among("function", namesOf(functions)) ?? "",
    step: among("step", [...steps.keys()], parseInt(given.get("step"))) ?? firstStep(),
    target,
    file: (sourceNamed(given.get("file") ?? fileOf(held?.place ?? 0)) ?? recording.sources[0]).name,
    graph: among("graph", namesOf(functions)) ?? "",
    analysis: among("analysis", namesOf(recording.analyses), analysis) ?? "",
    search: given.get("search") ?? "",
    theme: among("theme", ["light", "dark"]) ?? "",
    held,
    value: readValue(given.get("value")),
  };
}

function readHeld(given) {
  const [, file, line] = /^(.*):(\d+)$/s.exec(given.get("line")) ?? [];
  const [, step, index, name] = /^(\d+):(\d+):(.*)$/s.exec(given.get("row")) ?? [];
  const row = step && sectionAt(name, Number(step)).rows[index];
  const place = findPlace(file, Number(line));
  return describeHeld(row || { place, column: Number(given.get("column")) });
}

function readValue(text) {
  try {
    const [name, isLabel, section, notation] = JSON.parse(text);
    return { name: String(name), isLabel, section, notation };
  } catch {
    return null;
  }
}

function firstPanes(target) {
  const [usual, fourth] = target ? ["graph", offersFor(target).at(-1).id] : ["tac-opt", "graph"];
  return ["passes", usual, ...(innerWidth >= WIDTH_FOR_FOUR_PANES ? [fourth] : [])];
}

/** The pass that failed, or else the first that did something. */
export function firstStep() {
  const tests = [({ failure }) => failure, ({ isPass, changes }) => isPass && changes.length > 0];
  return tests.map((test) => steps.findIndex(test)).find((step) => step >= 0) ?? 0;
}
