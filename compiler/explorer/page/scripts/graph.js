// Draws a control-flow graph. dagre places the blocks, and keeps each loop's together in a box.

import { counted, element, shape } from "./dom.js";
import { noticeRow } from "./list.js";
import { drawRow } from "./rows.js";

const MOST_ROWS = 40;
/** Each box within a box multiplies the work of layout. Deeper loops keep only their back edges. */
const DEEPEST_LOOP_BOX = 6;
const SPACING = { nodesep: 20, edgesep: 12, ranksep: 24, marginx: 12, marginy: 12 };
const OUTCOMES = ["true", "false"];

/** A function's blocks, from its rows, its shape and its notes in `history.py`. */
export function readBlocks({ rows }, shapes, notes) {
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
 * Any other block that they touch is drawn as a bare label.
 */
export function drawGraph(canvas, blocks, shown, withCode) {
  const edges = findEdges(blocks, shown);
  const members = new Set([...shown, ...edges.flatMap(({ from, to }) => [from, to])]);
  const boxes = new Map([...members].map((each) => [each, drawBlock(each, shown, withCode)]));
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

  const areaOf = (block) => graph.node(`b${block.number}`);
  for (const [block, box] of boxes) {
    const { x, y, width, height } = areaOf(block);
    Object.assign(box.style, { left: `${x - width / 2}px`, top: `${y - height / 2}px` });
  }
  const { width, height } = graph.graph();
  const picture = shape("svg", { width, height });
  const frames = [...loops].map((header) => graph.node(`loop${header.number}`));
  picture.append(...frames.sort((one, other) => other.height - one.height).map(drawLoop));
  picture.append(...routeEdges(edges, areaOf).map(drawEdge));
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

function drawBlock(block, shown, withCode) {
  const box = element("div", "block", drawRow(block.label));
  box.block = block;
  box.classList.toggle("header", block.loop === block.number);
  box.classList.toggle("elsewhere", !shown.has(block));
  if (shown.has(block)) box.append(...block.label.notes.map(drawRow));
  if (withCode && shown.has(block)) {
    const rows = [...block.code];
    const excess = rows.length - MOST_ROWS;
    if (excess > 1) rows.splice(MOST_ROWS - 1, excess, noticeRow(`⋯ ${counted(excess, "line")}`));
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
    y: top - 7,
    width: 40,
    height: 14,
    rx: 7,
  });
  const label = shape("text", { x: left + 30, y: top + 3.5 }, "loop");
  return shape("g", { class: "loop" }, frame, tab, label);
}

/**
 * Give each edge its `points`. dagre aims edges at the blocks' centres; here they leave by the
 * bottom and come in at the top, side by side.
 */
function routeEdges(edges, areaOf) {
  const sides = new Map();
  const attach = (block, side, point, towards) => {
    const key = `${block.number} ${side}`;
    if (!sides.has(key)) sides.set(key, { area: areaOf(block), side, ends: [] });
    sides.get(key).ends.push({ point, towards });
  };
  for (const edge of edges) {
    if (edge.from === edge.to) {
      edge.ring = areaOf(edge.from);
      continue;
    }
    const between = edge.route.points.slice(1, -1);
    if (edge.isBack) between.reverse();
    const side = Math.sign(areaOf(edge.to).y - areaOf(edge.from).y);
    edge.points = [{}, ...between, {}];
    attach(edge.from, side, edge.points[0], between[0]);
    attach(edge.to, -side, edge.points.at(-1), between.at(-1));
  }
  for (const { area, side, ends } of sides.values()) {
    ends.sort((one, other) => one.towards.x - other.towards.x);
    const gap = Math.min(18, area.width / (ends.length + 1));
    const left = area.x - area.width / 2;
    ends.forEach(({ point, towards }, index) => {
      const least = index ? ends[index - 1].point.x + gap : left + gap;
      const most = left + area.width - gap * (ends.length - index);
      point.x = Math.min(Math.max(towards.x, least), most);
      point.y = area.y + (side * area.height) / 2;
    });
  }
  return edges;
}

function drawEdge({ points, ring, outcome, isBack }) {
  const { path, tip, angle } = ring ? ringPath(ring) : smoothPath(points);
  const transform = `translate(${tip.x} ${tip.y}) rotate(${angle})`;
  const meaning = [outcome && `if ${outcome}`, isBack && "round the loop"].filter(Boolean);
  return shape(
    "g",
    { class: `edge ${isBack ? "back" : outcome}` },
    shape("title", {}, meaning.join(", ")),
    shape("path", { d: path }),
    shape("polygon", { points: "0,0 -4,-7 4,-7", transform }),
  );
}

function smoothPath(points) {
  const tip = points.at(-1);
  const direction = Math.sign(tip.y - points[0].y);
  const stops = [...points.slice(0, -1), { x: tip.x, y: tip.y - 6 * direction }];
  const curves = stops.slice(1).map(({ x, y }, index) => {
    const middle = (stops[index].y + y) / 2;
    return `C${stops[index].x},${middle} ${x},${middle} ${x},${y}`;
  });
  const path = `M${stops[0].x},${stops[0].y}${curves.join("")}`;
  return { path, tip, angle: direction > 0 ? 0 : 180 };
}

/** From a block to itself, round its right-hand side. */
function ringPath({ x, y, width, height }) {
  const [right, top, bottom] = [x + width / 2, y - height / 3, y + height / 3];
  const path = `M${right},${bottom}C${right + 26},${bottom} ${right + 26},${top} ${right + 6},${top}`;
  return { path, tip: { x: right, y: top }, angle: 90 };
}
