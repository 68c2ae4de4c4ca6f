// The source: the program's own file, and then each module that it uses.

import { counted } from "./dom.js";
import { functions, placesAt, sectionNames } from "./history.js";
import { RowList, noticeRow } from "./list.js";
import { readListing, recording, unpack } from "./program.js";
import { state, watch } from "./state.js";

export async function fillSource(pane) {
  const files = await Promise.all(recording.sources.map(readSource));
  const fruitful = new Set(sectionNames.flatMap((name) => [...placesAt(name, 0)]));
  for (const row of files.flat()) row.barren = !fruitful.has(row.place);

  const list = new RowList(pane);
  const headed = (rows, index) => [noticeRow(recording.sources[index].name, "heading"), ...rows];
  pane.body.append(list.element);
  pane.detail.textContent = counted(files.flat().length, "line");
  list.show(files.length > 1 ? files.flatMap(headed) : files[0]);
  keepFunctionInView(list);
}

/** For the lists that always hold the whole program. */
export function keepFunctionInView(list) {
  const reveal = () => {
    list.reveal(functions.find(({ name }) => name === state.function)?.place, { toTop: true });
  };
  watch(["function"], reveal, list.pane.signal);
  reveal();
  list.follow();
}

async function readSource(source) {
  const { rows } = readListing(source, source.notation);
  const pieces = source.pieces ? await unpack(source.pieces) : [];
  rows.forEach((row, index) => {
    row.number = index + 1;
    row.pieces = pieces[index] && inCodeUnits(row.text, pieces[index]);
  });
  return rows;
}

/** Python counts characters, where JavaScript counts two for those beyond U+FFFF. */
function inCodeUnits(text, pieces) {
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1) + character.length);
  return pieces.map(([start, end, kind]) => [offsets[start], offsets[end], kind]);
}
