// Where a function or a line has gone, and saying so.

import { button, element } from "./dom.js";
import { existsAt, firstStepOf, functions, placesAt, sectionAt, steps } from "./history.js";
import { closestRows, positionOf } from "./holding.js";
import { labelOf } from "./program.js";
import { panesWith, state, update } from "./state.js";

const MOST_NAMED = 6;

/** A test for the rows that come from a function's own source, wherever they now are. */
export function ownerTest(name) {
  const section = sectionAt(name, firstStepOf(name));
  const places = placesAt(name, firstStepOf(name));
  section.positions ??= new Set(section.rows.map(positionOf));
  // A line may hold parts of two functions, but only TAC has columns.
  return (row) => places.has(row.place) && (!row.column || section.positions.has(positionOf(row)));
}

/** The other functions that have some of a function's code. */
export function hostsAt(name, step) {
  const [own, isOwn] = [[...placesAt(name, firstStepOf(name))], ownerTest(name)];
  return functions
    .map((each) => each.name)
    .filter((host) => host !== name && own.some((place) => placesAt(host, step).has(place)))
    .filter((host) => sectionAt(host, step).rows.some(isOwn));
}

/** Rows of a host, with those of the chosen function marked. */
export function markOwn(rows) {
  const isOwn = ownerTest(state.function);
  return rows.map((row) => (isOwn(row) ? { ...row, style: "own" } : row));
}

/** The rows that a pane should open on: those wanted, unless they are outside the marked ones. */
export function firstSight(rows, wanted) {
  const isMarked = (row) => row.style === "own";
  return [wanted.filter(isMarked), rows.filter(isMarked)].find(({ length }) => length) ?? wanted;
}

/** What became of the chosen function, which is not among those after a step, or after LLVM. */
export function tellOfFunction(hosts, step) {
  const name = state.function;
  const shown = element("code", "", name);
  const first = firstStepOf(name);
  if (step < first) return [shown, " is made later, by ", stepLink(first), "."];
  const wasLlvm = existsAt(name, step);
  if (hosts.length === 0) {
    const gone = steps.findIndex((_, each) => each > first && !existsAt(name, each));
    return [wasLlvm ? "LLVM" : stepLink(gone), " removed ", shown, "."];
  }
  const moved = moverOf(name);
  const inTac = hostsAt(name, step);
  const byPass = wasLlvm || moved < 0 ? [] : [stepLink(moved)];
  const byLlvm = byPass.length === 0 || hosts.some((host) => !inTac.includes(host)) ? ["LLVM"] : [];
  const [movers, homes] = [listed([...byPass, ...byLlvm]), functionLinks(hosts)];
  return [...movers, " put ", shown, " into ", ...homes, ". Its rows are marked."];
}

/**
 * Why a pane has no row of the held line, if so. It shows some of `sections`, which are those after
 * a step, or with `isBackEnd` what LLVM made of them.
 */
export function tellOfLine(shown, sections, step, isBackEnd = false) {
  const place = state.held?.place;
  const hasLine = (rows) => rows.some((row) => row.place === place);
  if (!place || closestRows(shown.flatMap((row) => row.hides ?? row)).rows.length > 0) return [];
  const line = `Line ${labelOf(place)}`;
  const homes = sections.filter(({ rows }) => hasLine(rows)).map(({ name }) => name);
  if (homes.some(Boolean)) return [line, " is in ", ...functionLinks(homes.filter(Boolean)), "."];
  if (homes.length > 0) return [line, " is a declaration, outside every function."];

  const remover = removerOf(place, step);
  if (remover === 0) return [line, " makes no code."];
  if (remover <= step) return [line, " has no code here: ", stepLink(remover), " removed it."];
  return isBackEnd ? [line, " has no code here: LLVM removed it, or merged it with others."] : [];
}

/** The step after the last, up to `step`, at which a line had code that was to be kept. */
function removerOf(place, step) {
  const homeAt = (each, names) => names.find((name) => placesAt(name, each).has(place));
  const lastIn = (names) =>
    steps.findLastIndex((_, each) => each <= step && homeAt(each, names) !== undefined);
  const names = [...functions.map(({ name }) => name), ""];
  const [kept, any] = [lastIn(names.filter((name) => existsAt(name, step))), lastIn(names)];
  if (kept >= 0 || any < 0) return kept + 1;
  // Only its own function had it. If that was inlined, the copies lost it before `prune` came.
  const moved = moverOf(homeAt(any, names));
  return moved > 0 && moved <= any ? moved : any + 1;
}

/** The first step that put some of a function's code into another, or -1. */
function moverOf(name) {
  return steps.findIndex((_, each) => each >= firstStepOf(name) && hostsAt(name, each).length > 0);
}

function stepLink(step) {
  const open = () => update({ step, panes: panesWith("passes") });
  return button("link", steps[step].name, "Show this step", open);
}

function functionLinks(names) {
  const links = names.slice(0, MOST_NAMED).map((name) => {
    if (!functions.some((each) => each.name === name)) return element("code", "", name);
    return button("link", name, "Pick this function", () => update({ function: name }));
  });
  if (names.length > MOST_NAMED) links.push(`${names.length - MOST_NAMED} more`);
  return listed(links);
}

function listed(items) {
  const separator = (index) => (index === items.length - 1 ? " and " : ", ");
  return items.flatMap((item, index) => (index ? [separator(index), item] : item));
}
