// Selecting and copying in a list that draws only some of its rows.
//
// The list keeps the rows at the two ends of a selection, so the browser keeps the selection. The
// text between them comes from the rows themselves, as `--stage` prints them.

import { asPrinted } from "./history.js";

const SIGNS = { added: "+", removed: "-" };

/** The drawn rows in which the selection starts and ends. */
export function selectionEnds(sheet) {
  const { anchorNode, focusNode } = getSelection();
  return [anchorNode, focusNode].map(rowElement).filter((each) => each?.parentNode === sheet);
}

function rowElement(node) {
  return (node instanceof Element ? node : node?.parentElement)?.closest(".row");
}

/** Or null, if the selection did not start in this sheet. */
export function selectedText(sheet, rows, { isDifference }) {
  const selection = getSelection();
  if (selection.isCollapsed || !sheet.contains(selection.anchorNode)) return null;
  const range = selection.getRangeAt(0);
  const touched = [...sheet.children].filter((each) => range.intersectsNode(each));
  if (touched.length === 0) return null;
  const [first, last] = [touched[0], touched.at(-1)];
  const start = offsetIn(first, range.startContainer, range.startOffset);
  const end = offsetIn(last, range.endContainer, range.endOffset);
  if (first === last) return first.row.text.slice(start, end);

  const chosen = rows.slice(first.index, last.index + 1);
  const print = isDifference ? (row) => (SIGNS[row.change] ?? " ") + row.text : asPrinted;
  const isWhole = end === last.row.text.length;
  const lines = chosen.flatMap((row) => {
    if (row === last.row && !isWhole) return [row.standsIn ? "" : row.text.slice(0, end)];
    const own = row === first.row && start > 0 ? row.text.slice(start) : print(row);
    return [...(row.standsIn ? [] : [own]), ...(row.hides ?? []).map(print)];
  });
  const isAll = chosen.length === rows.length && start === 0 && isWhole;
  return lines.join("\n") + (isAll ? "\n" : "");
}

/** Where a point of the selection is in a row's text. A tree's row is drawn without its indent. */
function offsetIn({ row, lastChild: code }, node, offset) {
  const range = new Range();
  range.selectNodeContents(code);
  const side = range.comparePoint(node, offset);
  if (side !== 0) return side < 0 ? 0 : row.text.length;
  range.setEnd(node, offset);
  const { length } = range.toString();
  return length && length + (row.indent ?? 0);
}
