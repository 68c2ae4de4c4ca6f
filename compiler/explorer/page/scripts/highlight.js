// Runs the rules of `toyc.compiler.highlight`, on just the rows that come into view.

import { recording } from "./program.js";

const grammars = new Map(
  Object.entries(recording.grammars).map(([notation, { pattern, kinds }]) => [
    notation,
    { pattern: new RegExp(pattern, "dgs"), kinds },
  ]),
);

/** The [start, end, kind] of each piece of a row that has a kind, in order. */
export function piecesOf(row) {
  if (row.text.length > recording.longestColouredLine) return [];
  return (row.pieces ??= findPieces(row.text, grammars.get(row.notation)));
}

function findPieces(text, grammar) {
  if (!grammar) return [];
  const pieces = [];
  for (const found of text.matchAll(grammar.pattern)) {
    grammar.kinds.forEach((kind, index) => {
      if (found[index + 1]) pieces.push([...found.indices[index + 1], kind]);
    });
  }
  return pieces;
}
