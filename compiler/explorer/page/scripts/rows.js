// Drawing one row of code, lighting it, and answering the pointer, for every pane.

import { element } from "./dom.js";
import { piecesOf } from "./highlight.js";
import { describePlace, lineOf } from "./program.js";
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

export function drawRow(row) {
  const code = element("span", "code");
  let done = row.indent ?? 0;
  for (const [start, end, kind] of piecesOf(row)) {
    const piece = element("span", kind, row.text.slice(start, end));
    if (kind in NAMES && row.section) piece.named = nameIn(row, start, end, kind);
    code.append(row.text.slice(done, start), piece);
    done = end;
  }
  code.append(row.text.slice(done));

  const gutter = element("span", "gutter", String(row.number ?? (lineOf(row.place) || "")));
  const drawn = element("div", ["row", row.style, row.change].join(" ").trim(), gutter, code);
  if (row.place) {
    gutter.title = describePlace(row.place);
    if (!row.barren) drawn.style.setProperty("--hue", (lineOf(row.place) * GOLDEN_ANGLE) % 360);
  }
  drawn.row = row;
  return drawn;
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

/** A row that stands for folded ones has them in `hides`. */
export function covers(row, place) {
  return row.place === place || row.hides?.some((each) => each.place === place) === true;
}

/** Bring the lights of every row in a container up to date. */
export function lightRows(container) {
  for (const drawn of container.querySelectorAll(".row")) {
    drawn.classList.toggle("lit", covers(drawn.row, state.pointed?.place));
    drawn.classList.toggle("held", covers(drawn.row, state.held?.place));
    for (const piece of drawn.lastChild.children) {
      if (piece.named) piece.classList.toggle(piece.named.role, isChosen(piece.named));
    }
  }
}

/** The line that a pane should bring into view: it must not move under the reader's pointer. */
export function placeToFollow(pane) {
  const chosen = state.held ?? state.pointed;
  return chosen && chosen.pane !== pane ? chosen.place : 0;
}

export function hold(place, pane, value = null) {
  update({ held: place ? { place, pane } : null, value });
}

export function answerPointer(container, pane) {
  const placeAt = (event) => event.target.closest(".row")?.row.place ?? 0;
  const point = (place) => {
    if (place !== (state.pointed?.place ?? 0)) update({ pointed: place ? { place, pane } : null });
  };
  container.addEventListener("pointermove", (event) => point(placeAt(event)));
  container.addEventListener("pointerleave", () => point(0));
  container.addEventListener("click", (event) => {
    if (!event.target.closest(".row") || event.target.closest("button")) return;
    if (!getSelection().isCollapsed) return; // The reader is selecting text.
    const place = placeAt(event);
    const { named } = event.target;
    if (named) hold(place, pane, isChosen(named) ? null : named);
    else hold(place === state.held?.place ? 0 : place, pane);
  });
}
