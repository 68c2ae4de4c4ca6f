// A front end's dump. Where it is indented, it is a tree whose branches open and close.

import { button, counted, element } from "./dom.js";
import { RowList } from "./list.js";
import { lineOf, readListing, sourceNamed, unpack } from "./program.js";
import { addFilePicker, keepFilled } from "./source_pane.js";
import { state } from "./state.js";

/** Two spaces a level. A very deep row gives its depth in brackets. */
const INDENT = /^( *)(?:\[(\d+)\] )?/;
const POSITION = /@?\d+:\d+$/;

export function fillDump(pane) {
  const list = new RowList(pane);
  const isByFile = pane.offer.stage.kind === "file";
  const closed = new Set();
  pane.body.append(list.element);
  if (isByFile) addFilePicker(pane);
  return keepFilled(list, isByFile ? ["file"] : [], async () => {
    const { name, notation, packed = sourceNamed(state.file).dumps[name] } = pane.offer.stage;
    const { rows } = readListing(await unpack(packed), notation);
    if (isByFile) for (const row of rows) row.number = lineOf(row.place) || "";
    pane.detail.textContent = counted(rows.length, notation === "tree" ? "node" : "token");
    return notation === "tree" ? growTree(rows, list, closed) : rows;
  });
}

/** `closed` has the keys of the branches that the reader has closed. They outlast an edit. */
function growTree(rows, list, closed) {
  const path = [];
  const copies = new Map();
  rows.forEach((row, index) => {
    const [, spaces, depth] = INDENT.exec(row.text);
    row.indent = spaces.length;
    row.depth = depth ? Number(depth) : spaces.length / 2;
    row.decorate = drawBranch;
    while (path.length > 0 && path.at(-1).depth >= row.depth) path.pop().end = index;
    if (path.length > 0) path.at(-1).activate ??= toggle(path.at(-1));
    path.push(row);
    const text = row.text.replace(POSITION, "");
    copies.set(text, (copies.get(text) ?? 0) + 1);
    row.key = `${state.file} ${copies.get(text)} ${text}`;
  });

  function toggle(row) {
    return () => {
      if (!closed.delete(row.key)) closed.add(row.key);
      row.twig?.setAttribute("aria-expanded", !closed.has(row.key));
      list.replace(inSight());
    };
  }

  function inSight() {
    const shown = [];
    for (let index = 0; index < rows.length; index += 1 + (shown.at(-1).hides?.length ?? 0)) {
      const row = rows[index];
      row.hides = closed.has(row.key) ? rows.slice(index + 1, row.end) : undefined;
      shown.push(row);
    }
    return shown;
  }
  return inSight();
}

function drawBranch({ row, lastChild: code }) {
  const guides = element("span", "guides");
  guides.style.width = `${row.indent}ch`;
  row.twig = row.activate
    ? button("twig", "", "Open or close", row.activate)
    : element("span", "twig");
  row.twig.tabIndex = -1;
  if (row.activate) row.twig.setAttribute("aria-expanded", !row.hides);
  code.before(guides, row.twig);
}
