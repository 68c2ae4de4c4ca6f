// Drawing one row of code, lighting it, and answering the pointer, for every pane.

import { codeUnits, element } from "./dom.js";
import { piecesOf } from "./highlight.js";
import { describeHeld, hold, isHeld } from "./holding.js";
import { fileOf, labelOf, lineOf } from "./program.js";
import { matchesIn } from "./search.js";
import { state, update } from "./state.js";

/** The kinds of piece that can be clicked. */
const NAMES = {
  result: { isLabel: false, role: "definition" },
  value: { isLabel: false, role: "use" },
  label: { isLabel: true, role: "definition" },
  target: { isLabel: true, role: "use" },
};

/** With this turn from each line to the next, near lines never have like hues. */
const GOLDEN_ANGLE = 137.5;
const TOKEN = /^(?:[\p{L}\p{N}_]+|[-+*/%<>=!&|^:]+|\S)/u;

export function hueOf(place) {
  return (lineOf(place) * GOLDEN_ANGLE) % 360;
}

/** A row may have a `number` for its gutter, and `decorate`, which is given its element. */
export function drawRow(row) {
  const gutter = element("span", "gutter", gutterText(row));
  const classes = ["row", row.style, row.change].filter(Boolean).join(" ");
  const drawn = element("div", classes, gutter, element("span", "code"));
  if (row.place) gutter.title = `${fileOf(row.place)}:${lineOf(row.place)}`;
  if (row.place && !row.barren) gutter.style.setProperty("--hue", hueOf(row.place));
  drawn.row = row;
  row.decorate?.(drawn);
  drawCode(drawn);
  return drawn;
}

export function gutterText(row) {
  return String(row.number ?? labelOf(row.place));
}

/** Only when its marks have changed, since drawing it again loses a selection. */
function drawCode(drawn) {
  const { row, lastChild: code } = drawn;
  const marks = marksIn(row);
  if (drawn.marks === String(marks)) return;
  drawn.marks = String(marks);

  const stretch = (start, end) => {
    const parts = marks.flatMap(([from, to, style]) => {
      const [first, last] = [Math.max(from, start), Math.min(to, end)];
      if (first >= last) return [];
      const before = row.text.slice(start, first);
      return [before, element("mark", style, row.text.slice(first, (start = last)))];
    });
    return [...parts, row.text.slice(start, end)].filter(Boolean);
  };
  code.replaceChildren();
  let done = row.indent ?? 0;
  for (const [start, end, kind] of piecesOf(row)) {
    const piece = element("span", kind, ...stretch(start, end));
    if (kind in NAMES && row.section) piece.named = nameIn(row, start, end, kind);
    code.append(...stretch(done, start), piece);
    done = end;
  }
  code.append(...stretch(done, row.text.length));
}

function marksIn(row) {
  const found = row.standsIn ? [] : matchesIn(row.text).map((each) => [...each, "found"]);
  const token = row.isSource && row.place === state.held?.place && heldToken(row.text);
  return found.length === 0 && token ? [[...token, "token"]] : found;
}

/** The [start, end] of what the held instruction was made from, in the text of its line. */
export function heldToken(text) {
  const start = codeUnits(text)[state.held.column - 1];
  const found = start !== undefined && TOKEN.exec(text.slice(start));
  return found ? [start, start + found[0].length] : null;
}

function nameIn(row, start, end, kind) {
  // LLVM writes a label with a % where it is used, and without one where it stands.
  const name = row.text.slice(start, end).replace(/^%/, "");
  return { name, ...NAMES[kind], section: row.section.name, notation: row.notation };
}

export function namesIn(row) {
  const pieces = row.section ? piecesOf(row).filter(([, , kind]) => kind in NAMES) : [];
  return pieces.map((piece) => nameIn(row, ...piece));
}

export function isChosen(named) {
  const keys = ["name", "isLabel", "section", "notation"];
  return state.value !== null && keys.every((key) => named[key] === state.value[key]);
}

export function mentionsChosen(row) {
  const { value } = state;
  if (!value || row.section?.name !== value.section) return false;
  return row.text.includes(value.name) && namesIn(row).some(isChosen);
}

/** A row that is closed, or that `standsIn` for folded ones, has those in `hides`. */
export function covers(row, place) {
  return Boolean(place && (row.place === place || row.hides?.some((each) => each.place === place)));
}

/** Bring the lights of every row in a container up to date. */
export function lightRows(container, exact = new Set()) {
  const blockLines = new Set(state.held?.parts.map(({ place }) => place));
  for (const drawn of container.querySelectorAll(".row")) {
    const { row } = drawn;
    const isOnLine = covers(row, state.held?.place) || (row.isSource && blockLines.has(row.place));
    drawCode(drawn);
    drawn.classList.toggle("lit", covers(row, state.pointed?.place));
    drawn.classList.toggle("held", Boolean(isOnLine) || exact.has(row));
    drawn.classList.toggle("exact", exact.has(row));
    for (const piece of drawn.lastChild.children) {
      if (piece.named) piece.classList.toggle(piece.named.role, isChosen(piece.named));
    }
  }
}

export function point(place, pane) {
  if (place !== (state.pointed?.place ?? 0)) update({ pointed: place ? { place, pane } : null });
}

export function answerPointer(container, pane, onClick = holdClicked) {
  const rowAt = (event) => event.target.closest(".row")?.row;
  container.addEventListener("pointermove", (event) => point(rowAt(event)?.place ?? 0, pane));
  container.addEventListener("pointerleave", () => point(0));
  container.addEventListener("click", (event) => {
    const selection = getSelection();
    const isSelecting = !selection.isCollapsed && container.contains(selection.anchorNode);
    if (!rowAt(event) || event.target.closest("button") || isSelecting) return;
    const piece = event.target.closest(".code > span");
    onClick(rowAt(event), pane, piece?.named);
  });
}

function holdClicked(row, pane, named) {
  if (row.standsIn) row.activate();
  else if (named) hold(describeHeld(row, pane), isChosen(named) ? null : named);
  else hold(isHeld(row) && state.held.pane === pane ? null : describeHeld(row, pane));
}
