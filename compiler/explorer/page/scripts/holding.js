// What the reader has clicked, and which rows of another pane stand for that very thing.
//
// `state.held` has a `place`, and the `pane` where it was clicked. From TAC it also has a `column`,
// the `row`, and `parts`: that row, and if it is a label, the rest of its block.

import { fileOf, sourceNamed } from "./program.js";
import { state, update } from "./state.js";

export function describeHeld(row, pane) {
  const parts = row.identity ? partsOf(row) : [];
  const { place, column } = parts.find((each) => each.place) ?? row;
  if (!place && parts.length === 0) return null;
  return { place, column, pane, parts, row: parts[0], function: row.section?.name };
}

function partsOf({ section: { rows }, index }) {
  const isLabel = index > 0 && rows[index].text.endsWith(":");
  let end = index + 1;
  while (isLabel && rows[end]?.text.startsWith(" ")) end++;
  return rows.slice(index, end);
}

export function positionOf({ place, column }) {
  return `${place}:${column}`;
}

/** The first word of its opcode, which `add` and `add_unchecked` share. */
function kindOf({ text }) {
  return /^(?:.*? = )?\s*([a-z]*)/.exec(text)[1];
}

export function hold(held, value = null) {
  const file = sourceNamed(fileOf(held?.place ?? 0))?.name ?? state.file;
  update({ held, value, file });
}

export function isHeld(row) {
  const { held } = state;
  return row.identity ? row.identity === held?.row?.identity : row.place === held?.place;
}

/** What a pane should bring into view: it must not move under the reader's pointer. */
export function chosenElsewhere(pane) {
  const chosen = state.held ?? state.pointed;
  return chosen?.pane === pane ? null : chosen;
}

/**
 * The rows that come nearest to what is held, and whether they are more than rows of its line.
 * A pass may have copied the instruction, or made it anew.
 */
export function closestRows(rows) {
  if (!state.held) return { rows: [], isExact: false };
  const { place, column, row: original, parts, function: name } = state.held;
  const identities = new Set(parts.map(({ identity }) => identity));
  const inFunction = (row) => row.section && row.section.name === name;
  const onLine = (row) => place && row.place === place;
  const positions = new Set([{ place, column }, ...parts].map(positionOf));
  const atColumn = (row) => row.place && row.column && positions.has(positionOf(row));
  const isTwin = (row) => row.text === original?.text && row.place === original.place;
  const kinds = new Set(parts.map(kindOf));
  const isCopy = (row) => atColumn(row) && (parts.length === 0 || kinds.has(kindOf(row)));
  const exact = [
    (row) => inFunction(row) && identities.has(row.identity),
    (row) => inFunction(row) && isTwin(row),
    (row) => inFunction(row) && isCopy(row),
  ];
  const near = [
    (row) => inFunction(row) && atColumn(row),
    isCopy,
    (row) => inFunction(row) && onLine(row),
  ];
  for (const test of [...exact, ...near, onLine]) {
    const found = rows.filter(test);
    if (found.length > 0) return { rows: found, isExact: [...exact, isCopy].includes(test) };
  }
  return { rows: [], isExact: false };
}
