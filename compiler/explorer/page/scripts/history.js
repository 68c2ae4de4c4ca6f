// The TAC at each step (a stage or a pass), rebuilt on demand from the changes in `history.py`.

import { makeSection, recording, unpack } from "./program.js";

const tac = await unpack(recording.history);

export const steps = tac.steps;
export const functions = tac.functions;

/** The types, externs and globals go by the empty name. */
export const sectionNames = ["", ...functions.map(({ name }) => name)];

// For each name, its versions in order: { step, edits, blocks }, and `numbers` once worked out.
const versions = new Map(sectionNames.map((name) => [name, []]));
steps.forEach(({ changes }, step) => {
  for (const change of changes) versions.get(change.name).push({ ...change, step });
});

const ABSENT = { step: -1, edits: [], blocks: [], numbers: [] };

function versionAt(name, step) {
  const version = versions.get(name).findLast((each) => each.step <= step) ?? ABSENT;
  if (!version.numbers) {
    const before = versionAt(name, version.step - 1).numbers;
    const kept = [...compare(before, version.edits)].filter(([, change]) => change !== "removed");
    version.numbers = kept.map(([number]) => number);
  }
  return version;
}

/** Each row's number, old and new together, with what became of it. */
function* compare(before, edits) {
  let index = 0;
  for (const [start, removed, added] of edits) {
    while (index < start) yield [before[index++]];
    while (index < start + removed) yield [before[index++], "removed"];
    for (const number of added) yield [number, "added"];
  }
  while (index < before.length) yield [before[index++]];
}

function tacRow(number, change) {
  return { text: tac.lines[number], place: tac.places[number], notation: "tac", change };
}

export function sectionAt(name, step) {
  return makeSection(
    name,
    versionAt(name, step).numbers.map((number) => tacRow(number)),
  );
}

/** What a step did to a function: its rows before and after, marked where they differ. */
export function differenceAt(name, step) {
  if (step === 0 || !changedAt(name, step)) return sectionAt(name, step);
  const compared = compare(versionAt(name, step - 1).numbers, versionAt(name, step).edits);
  return makeSection(
    name,
    [...compared].map(([number, change]) => tacRow(number, change)),
  );
}

export function changedAt(name, step) {
  return versions.get(name).some((version) => version.step === step);
}

/** Each block is [length, successors, loop, outer loop]. A function that is absent has none. */
export function blocksAt(name, step) {
  return versions.get(name).findLast((each) => each.step <= step)?.blocks ?? [];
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
  const places = new Set(versionAt(name, step).numbers.map((number) => tac.places[number]));
  places.delete(0);
  return places;
}

/** The source lines that a function had when it first appeared. */
export function ownPlaces(name) {
  return placesAt(name, versions.get(name)[0].step);
}
