// The edges of a graph whose blocks have been placed.
//
// The blocks of one rank make a band. An edge crosses a band straight down, where there is no block,
// and moves sideways only between two bands. So it never runs under a block.

import { shape } from "./dom.js";

const CLEARANCE = 8;
const WIDEST_PORT_GAP = 20;
const ARROW = 7;

/** An edge has `from`, `to`, `outcome`, `isBack` and dagre's `route`. An area has its centre. */
export function drawEdges(edges, areas) {
  const bands = findBands([...areas.values()]);
  const bandOf = (area) => bands.findIndex(({ y }) => y === area.y);
  const sides = new Map();
  const attach = (block, side, port, towards) => {
    const key = `${block.number} ${side}`;
    if (!sides.has(key)) sides.set(key, { area: areas.get(block), side, ends: [] });
    sides.get(key).ends.push({ port, towards });
  };

  const paths = edges.map(({ from, to, route }) => {
    const [source, target] = [areas.get(from), areas.get(to)];
    if (from === to) return () => ringPath(source);
    const way = Math.sign(target.y - source.y);
    const lanes = [];
    for (let index = bandOf(source); index !== bandOf(target) + way; index += way) {
      lanes.push({ band: bands[index], x: clearOf(bands[index], route.points) });
    }
    const [first, last] = [lanes[0], lanes.at(-1)];
    [first.x, last.x] = [source.x, target.x];
    attach(from, way, first, lanes[1].x);
    attach(to, -way, last, lanes.at(-2).x);
    return () => lanePath(lanes, way);
  });
  for (const side of sides.values()) placePorts(side);
  return edges.map((edge, index) => drawEdge(edge, paths[index]()));
}

function findBands(areas) {
  const bands = [...Map.groupBy(areas, ({ y }) => y)].map(([y, blocks]) => {
    return { y, blocks, reach: Math.max(...blocks.map(({ height }) => height)) / 2 };
  });
  return bands.sort((one, other) => one.y - other.y);
}

/** Where dagre's route crosses a band, or the nearest place to that with no block. */
function clearOf({ y, blocks }, points) {
  const distance = (point) => Math.abs(point.y - y);
  const { x } = points.reduce((best, point) => (distance(point) < distance(best) ? point : best));
  const reach = (block) => block.width / 2 + CLEARANCE;
  const isClear = (at) => blocks.every((block) => Math.abs(at - block.x) > reach(block) - 1);
  const beside = blocks.flatMap((block) => [block.x - reach(block), block.x + reach(block)]);
  return [x, ...beside].filter(isClear).sort((a, b) => Math.abs(a - x) - Math.abs(b - x))[0];
}

/** The edges that meet one side of a block stand side by side, each towards where it goes. */
function placePorts({ area, side, ends }) {
  ends.sort((one, other) => one.towards - other.towards);
  const gap = Math.min(WIDEST_PORT_GAP, area.width / (ends.length + 1));
  const left = area.x - area.width / 2;
  ends.forEach(({ port, towards }, index) => {
    const least = (index ? ends[index - 1].port.x : left) + gap;
    const most = left + area.width - gap * (ends.length - index);
    port.x = Math.min(Math.max(towards, least), most);
    port.y = area.y + (side * area.height) / 2;
  });
}

/** `way` is 1 for down, and -1 for up. */
function lanePath(lanes, way) {
  const [start, tip] = [lanes[0], lanes.at(-1)];
  const steps = lanes.slice(1).map(({ band, x }, index) => {
    const before = lanes[index];
    const from = before.band.y + way * before.band.reach;
    const to = band.y - way * (band.reach + ARROW);
    const middle = (from + to) / 2;
    return `V${from}C${before.x},${middle} ${x},${middle} ${x},${to}`;
  });
  const path = `M${start.x},${start.y}${steps.join("")}V${tip.y - way * ARROW}`;
  const away = lanes[1].x > start.x ? -7 : 7;
  const label = { x: start.x + away, y: start.y + way * 8 };
  return { path, tip, angle: way > 0 ? 0 : 180, label };
}

/** From a block to itself, round its right-hand side. */
function ringPath({ x, y, width, height }) {
  const [right, top, bottom] = [x + width / 2, y - height / 3, y + height / 3];
  const path = `M${right},${bottom}C${right + 24},${bottom} ${right + 24},${top} ${right + ARROW},${top}`;
  return { path, tip: { x: right, y: top }, angle: 90, label: { x: right + 8, y: bottom + 8 } };
}

function drawEdge({ outcome, isBack }, { path, tip, angle, label }) {
  const transform = `translate(${tip.x} ${tip.y}) rotate(${angle})`;
  const meaning = [outcome && `if ${outcome}`, isBack && "round the loop"].filter(Boolean);
  return shape(
    "g",
    { class: ["edge", outcome, isBack && "back"].filter(Boolean).join(" ") },
    shape("title", {}, meaning.join(", ")),
    shape("path", { d: path }),
    shape("polygon", { points: `0,0 -4,-${ARROW} 4,-${ARROW}`, transform }),
    shape("text", label, outcome.slice(0, 1).toUpperCase()),
  );
}
