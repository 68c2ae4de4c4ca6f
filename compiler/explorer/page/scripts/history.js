// The TAC at each step (a stage or a pass), rebuilt on demand from the changes in `history.py`.
//
// A row of TAC also has the `identity`, `column` and `comment` of its tag, and the `step` and
// `index` at which `sectionAt` has it.

import { makeSection } from "./program.js";

export let steps = [];
export let functions = [];
/**
 * What a dump has. The types, externs and globals go by the empty name. `functions` also has those
 * of the library that have taken in the user's code.
 */
export let sectionNames = [];

let tac;
/** For each name, its versions in order: { step, edits }, and `numbers` once worked out. */
let texts, tags;
let builtSections;

const ABSENT = { step: -1, edits: [], blocks: [], numbers: [] };

export function loadHistory(data) {
  ({ steps, functions } = tac = data);
  sectionNames = ["", ...functions.filter(({ isShown }) => isShown).map(({ name }) => name)];
  [texts, tags] = ["changes", "retags"].map((kind) => {
    const versions = new Map([{ name: "" }, ...functions].map(({ name }) => [name, []]));
    steps.forEach((each, step) => {
      for (const change of each[kind]) versions.get(change.name).push({ ...change, step });
    });
    return versions;
  });
  builtSections = new Map();
}

function versionAt(versions, name, step) {
  return versions.get(name)?.findLast((each) => each.step <= step) ?? ABSENT;
}

function numbersAt(versions, name, step) {
  const version = versionAt(versions, name, step);
  if (!version.numbers) {
    const before = numbersAt(versions, name, version.step - 1);
    let done = 0;
    const parts = version.edits.flatMap(([start, removed, added]) => {
      const kept = before.slice(done, start);
      done = start + removed;
      return [kept, added];
    });
    version.numbers = [...parts, before.slice(done)].flat();
  }
  return version.numbers;
}

/** Its rows are shared, so they must not be changed. */
export function sectionAt(name, wanted) {
  const step = Math.max(...[texts, tags].map((each) => versionAt(each, name, wanted).step));
  const key = `${step} ${name}`;
  if (!builtSections.has(key)) {
    const tagNumbers = numbersAt(tags, name, step);
    const rows = numbersAt(texts, name, step).map((number, index) => {
      const [identity, column, comment] = tac.tags[tagNumbers[index]];
      const [text, place] = [tac.lines[number], tac.places[number]];
      return { text, place, notation: "tac", identity, column, comment, step, index };
    });
    builtSections.set(key, makeSection(name, rows));
  }
  return builtSections.get(key);
}

export function allSectionsAt(step) {
  return [...texts.keys()].map((name) => sectionAt(name, step));
}

/** What a step did to a function: its rows before and after, with a `change` where they differ. */
export function differenceAt(name, step) {
  const after = sectionAt(name, step).rows;
  if (step === 0 || !changedAt(name, step)) return after;
  const before = sectionAt(name, step - 1).rows;
  const marked = (rows, change) => rows.map((row) => ({ ...row, change }));
  let [done, growth] = [0, 0];
  const parts = versionAt(texts, name, step).edits.flatMap(([start, removed, added]) => {
    const kept = after.slice(done, start + growth);
    const made = after.slice(start + growth, (done = start + growth + added.length));
    growth += added.length - removed;
    return [kept, marked(before.slice(start, start + removed), "removed"), marked(made, "added")];
  });
  return [...parts, after.slice(done)].flat();
}

export function changedAt(name, step) {
  return versionAt(texts, name, step).step === step;
}

/** Each block is [length, successors, loop, outer loop]. A function that is absent has none. */
export function blocksAt(name, step) {
  return versionAt(texts, name, step).blocks;
}

export function existsAt(name, step) {
  return blocksAt(name, step).length > 0;
}

export function firstStepOf(name) {
  return texts.get(name)[0].step;
}

/**
 * What an analysis says of a function: by the index of a row, the lines to go under it.
 * None has looked at what a failed pass left.
 */
export function notesAt(analysis, name, step) {
  const all = steps.slice(0, steps[step].failure ? 0 : step + 1).flatMap(({ notes }) => notes);
  const [, , notes = []] = all.findLast((each) => each[0] === analysis && each[1] === name) ?? [];
  const lines = new Map();
  for (const [row, number] of notes) lines.set(row, [...(lines.get(row) ?? []), tac.lines[number]]);
  return lines;
}

export function instructionCount(names, step) {
  let count = 0;
  for (const name of names) for (const [length] of blocksAt(name, step)) count += length;
  return count;
}

export function placesAt(name, step) {
  const version = versionAt(texts, name, step);
  if (!version.places) {
    version.places = new Set(numbersAt(texts, name, step).map((number) => tac.places[number]));
    version.places.delete(0);
  }
  return version.places;
}

/** A row as `--stage` prints it, which for TAC is with its position. */
export function asPrinted({ text, comment }) {
  if (!comment) return text;
  return `${text}${" ".repeat(Math.max(tac.commentColumn - [...text].length, 1))}; ${comment}`;
}
