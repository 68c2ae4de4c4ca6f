// Runs the rules of `toyc.compiler.highlight`, on just the rows that come into view.

import { recording } from "./program.js";

const patterns = new Map();

/** The [start, end, kind] of each piece of a row that has a kind, in order. */
export function piecesOf(row) {
  if (row.text.length > recording.longestColouredLine) return [];
  return (row.pieces ??= row.notation ? findPieces(row.text, row.notation) : []);
}

function findPieces(text, notation) {
  const { pattern, kinds } = recording.grammars[notation];
  if (!patterns.has(notation)) patterns.set(notation, new RegExp(pattern, "dgs"));
  const pieces = [];
  for (const found of text.matchAll(patterns.get(notation))) {
    kinds.forEach((kind, index) => {
      if (found[index + 1]) pieces.push([...found.indices[index + 1], kind]);
    });
  }
  return pieces;
}
