// Draws a control-flow graph. dagre places the blocks, and keeps each loop's together in a box.

import { counted, element, shape } from "./dom.js";
import { drawEdges } from "./graph_edges.js";
import { noticeRow } from "./program.js";
import { drawRow } from "./rows.js";

const MOST_ROWS = 40;
/** Each box within a box multiplies the work of layout. Deeper loops keep only their back edges. */
const DEEPEST_LOOP_BOX = 6;
const SPACING = { nodesep: 26, edgesep: 14, ranksep: 34, marginx: 12, marginy: 12 };
const OUTCOMES = ["true", "false"];

/** A function's blocks, from its rows, its shape and its notes in `history.py`. */
export function readBlocks(shared, shapes, notes) {
  const rows = shared.map((row) => ({ ...row }));
  const noteRows = (index) => (notes.get(index) ?? []).map((text) => noticeRow(text, "note"));
  rows.forEach((row, index) => (row.notes = noteRows(index)));
  rows[1]?.notes.unshift(...rows[0].notes); // The function's own go in its first block.
  let next = 1;
  return shapes.map(([length, successors, loop, outerLoop], number) => {
    const [label, ...code] = rows.slice(next, (next += length + 1));
    return { number, label, code, successors, loop, outerLoop };
  });
}

/**
 * Draw some of the blocks on a canvas that is in the page, and give its size.
 * Any other block that they touch is drawn as a bare label. A long one is cut, unless it is `wanted`.
 */
export function drawGraph(canvas, blocks, shown, withCode, wanted) {
  const edges = findEdges(blocks, shown);
  const members = new Set([...shown, ...edges.flatMap(({ from, to }) => [from, to])]);
  const boxes = new Map(
    [...members].map((each) => [each, drawBlock(each, shown, withCode, wanted)]),
  );
  canvas.replaceChildren(...boxes.values());

  const graph = new dagre.graphlib.Graph({ compound: true, multigraph: true });
  graph.setGraph({ ...SPACING });
  const loops = new Set();
  for (const [block, box] of boxes) {
    graph.setNode(`b${block.number}`, { width: box.offsetWidth, height: box.offsetHeight });
    let inner = `b${block.number}`;
    for (const header of loopsRound(block, blocks).slice(-DEEPEST_LOOP_BOX)) {
      graph.setNode(`loop${header.number}`, {}).setParent(inner, `loop${header.number}`);
      inner = `loop${header.number}`;
      loops.add(header);
    }
  }
  edges.forEach((edge, index) => {
    // A back edge is laid out as if it went forward, so that a header stays above its loop.
    const [upper, lower] = edge.isBack ? [edge.to, edge.from] : [edge.from, edge.to];
    graph.setEdge(`b${upper.number}`, `b${lower.number}`, (edge.route = {}), `e${index}`);
  });
  dagre.layout(graph);

  const areas = new Map([...members].map((block) => [block, graph.node(`b${block.number}`)]));
  for (const [block, box] of boxes) {
    const { x, y, width, height } = areas.get(block);
    Object.assign(box.style, { left: `${x - width / 2}px`, top: `${y - height / 2}px` });
  }
  const { width, height } = graph.graph();
  const picture = shape("svg", { width, height });
  const frames = [...loops].map((header) => graph.node(`loop${header.number}`));
  picture.append(...frames.sort((one, other) => other.height - one.height).map(drawLoop));
  picture.append(...drawEdges(edges, areas));
  canvas.prepend(picture);
  return { width, height };
}

/** The headers of the loops that hold a block, from the inside out. */
function loopsRound(block, blocks) {
  const headers = [];
  for (let loop = block.loop; loop !== null; loop = blocks[loop].outerLoop) {
    headers.push(blocks[loop]);
  }
  return headers;
}

/** All that leave the shown blocks, and for each one way in from elsewhere. */
function findEdges(blocks, shown) {
  const entered = new Set();
  const edges = [];
  for (const from of blocks) {
    from.successors.forEach((number, index) => {
      const to = blocks[number];
      if (!shown.has(from)) {
        if (!shown.has(to) || entered.has(to)) return;
        entered.add(to);
      }
      const outcome = from.successors.length > 1 ? OUTCOMES[index] : "";
      edges.push({ from, to, outcome, isBack: loopsRound(from, blocks).includes(to) });
    });
  }
  return edges;
}

function drawBlock(block, shown, withCode, wanted) {
  const box = element("div", "block", drawRow(block.label));
  box.block = block;
  box.classList.toggle("header", block.loop === block.number);
  box.classList.toggle("elsewhere", !shown.has(block));
  if (shown.has(block)) box.append(...block.label.notes.map(drawRow));
  if (withCode && shown.has(block)) {
    const rows = [...block.code];
    const excess = rows.length - MOST_ROWS;
    if (excess > 1 && block !== wanted)
      rows.splice(MOST_ROWS - 1, excess, noticeRow(`⋯ ${counted(excess, "line")}`));
    for (const row of rows) row.indent = row.text.search(/\S/);
    box.append(...rows.flatMap((row) => [row, ...(row.notes ?? [])]).map(drawRow));
  }
  return box;
}

function drawLoop({ x, y, width, height }) {
  const [left, top] = [x - width / 2, y - height / 2];
  const frame = shape("rect", { x: left, y: top, width, height, rx: 12 });
  const tab = shape("rect", {
    class: "tab",
    x: left + 10,
    y: top - 8,
    width: 40,
    height: 16,
    rx: 8,
  });
  const label = shape("text", { x: left + 30, y: top + 4 }, "loop");
  return shape("g", { class: "loop" }, frame, tab, label);
}
