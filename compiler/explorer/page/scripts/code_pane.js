// Code that comes in functions: TAC at one step, LLVM IR or assembly.

import { counted } from "./dom.js";
import { instructionCount, ownPlaces, sectionAt, sectionNames } from "./history.js";
import { RowList, joinSections, noticeRow } from "./list.js";
import { readListing, unpack } from "./program.js";
import { state, watch } from "./state.js";

export function fillTac(pane, step) {
  const sections = sectionNames.map((name) => sectionAt(name, step));
  const describe = (shown) => {
    return counted(
      instructionCount(
        shown.map(({ name }) => name),
        step,
      ),
      "instruction",
    );
  };
  showCode(pane, { rows: joinSections(sections), sections }, describe);
}

export async function fillBackEnd(pane, stage) {
  const listing = readListing(await unpack(stage.packed), stage.notation);
  showCode(pane, listing, (shown, rows) => counted(rows.length, "line"));
}

function showCode(pane, listing, describe) {
  const list = new RowList(pane);
  pane.body.append(list.element);
  const refresh = () => {
    const { rows, sections, notice } = state.function ? pickFunction(listing.sections) : listing;
    pane.detail.textContent = describe(sections, rows);
    list.show(notice ? [noticeRow(notice), ...rows] : rows);
  };
  watch(["function"], refresh, pane.signal);
  refresh();
}

/** The chosen function; or, if it has been inlined, those that took its code. */
function pickFunction(all) {
  const own = all.find(({ name, rows }) => name === state.function && rows.length > 0);
  if (own) return { rows: own.rows, sections: [own] };
  const places = ownPlaces(state.function);
  const sections = all.filter(
    ({ name, rows }) => name && rows.some((row) => places.has(row.place)),
  );
  const notice = sections.length
    ? `No ${state.function} here. Its lines are in:`
    : `${state.function} has no code here.`;
  return { rows: joinSections(sections), sections, notice };
}
