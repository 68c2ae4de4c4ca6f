// A front end's dump. Where it is indented, it is a tree whose branches open and close.

import { button, counted, element } from "./dom.js";
import { RowList } from "./list.js";
import { readListing, unpack } from "./program.js";
import { keepFunctionInView } from "./source_pane.js";
import { state, watch } from "./state.js";

/** Two spaces a level. A very deep row gives its depth in brackets. */
const INDENT = /^( *)(?:\[(\d+)\] )?/;

export async function fillDump(pane, stage) {
  const { rows } = readListing(await unpack(stage.packed), stage.notation);
  const list = new RowList(pane);
  const isTree = stage.notation === "tree";
  pane.body.append(list.element);
  pane.detail.textContent = counted(rows.length, isTree ? "node" : "token");
  if (isTree) growTree(rows, list);
  list.show(rows);
  keepFunctionInView(list);
}

function growTree(rows, list) {
  const redraw = () => list.show(rowsInSight(rows), { keepScroll: true });
  const path = [];
  for (const row of rows) {
    const [, spaces, depth] = INDENT.exec(row.text);
    row.indent = spaces.length;
    row.depth = depth ? Number(depth) : spaces.length / 2;
    while (path.length > 0 && path.at(-1).depth >= row.depth) path.pop();
    const parent = (row.parent = path.at(-1));
    path.push(row);
    row.decorate = drawBranch;
    if (parent) {
      parent.activate ??= () => {
        parent.closed = !parent.closed;
        redraw();
      };
    }
  }

  const openToHeldLine = () => {
    if (!state.held || state.held.pane === list.pane || list.rows.length === rows.length) return;
    for (const row of rows.filter(({ place }) => place === state.held.place)) {
      for (let above = row.parent; above; above = above.parent) above.closed = false;
    }
    redraw();
    list.follow();
  };
  watch(["held"], openToHeldLine, list.pane.signal);
}

function rowsInSight(rows) {
  let closedDepth = Infinity;
  return rows.filter((row) => {
    if (row.depth > closedDepth) return false;
    closedDepth = row.closed ? row.depth : Infinity;
    return true;
  });
}

function drawBranch(drawn) {
  const { indent, closed, activate } = drawn.row;
  const guides = element("span", "guides");
  guides.style.width = `${indent}ch`;
  const twig = activate ? button("twig", "", "Open or close", activate) : element("span", "twig");
  twig.tabIndex = -1;
  if (activate) twig.setAttribute("aria-expanded", !closed);
  drawn.lastChild.before(guides, twig);
}
