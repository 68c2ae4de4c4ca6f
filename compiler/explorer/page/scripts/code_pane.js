// Code that comes in functions: TAC at one step, LLVM IR or assembly.

import { counted } from "./dom.js";
import { Folds } from "./folding.js";
import { allSectionsAt, instructionCount, sectionAt, sectionNames, steps } from "./history.js";
import { RowList } from "./list.js";
import { joinSections, readListing, unpack } from "./program.js";
import { state, watch } from "./state.js";
import { markOwn, ownerTest, tellOfFunction, tellOfLine } from "./whereabouts.js";

export function fillTac(pane) {
  showCode(pane, () => {
    const { step } = pane.offer;
    const sections = (steps[step]?.order ?? sectionNames).map((name) => sectionAt(name, step));
    const describe = (names) => counted(instructionCount(names, step), "instruction");
    return { rows: joinSections(sections), sections, all: allSectionsAt(step), step, describe };
  });
}

export async function fillBackEnd(pane) {
  const { packed, notation } = pane.offer.stage;
  const listing = readListing(await unpack(packed), notation);
  const describe = (names, rows) => counted(rows.length, "line");
  if (pane.signal.aborted) return;
  pane.element.dataset.notation = notation;
  showCode(pane, () => ({
    ...listing,
    all: listing.sections,
    step: steps.length - 1,
    describe,
    isBackEnd: true,
  }));
}

function showCode(pane, read) {
  let code;
  const refresh = (changed) => {
    const isEdit = changed.includes("recording");
    if (!isEdit) folds.forget();
    code = read();
    const isReached = code.step >= 0;
    const { sections, rows, areHosts } =
      state.function && isReached ? pickFunction(code.all) : code;
    const names = sections.map(({ name }) => name);
    pane.detail.textContent = code.describe(names, rows);
    pane.setBanner(areHosts ? tellOfFunction(names, code.step) : []);
    if (!isReached) pane.setBanner(["A pass failed before this stage."]);
    const marked = (host) => ({
      rows: folds.round(markOwn(host.rows), (row) => row.style === "own", "other line"),
    });
    list[isEdit ? "replace" : "show"](areHosts ? joinSections(sections.map(marked)) : rows);
    tell();
  };
  const tell = () =>
    pane.setNotice(code.step < 0 ? [] : tellOfLine(list.rows, code.all, code.step, code.isBackEnd));

  watch(["function", "recording"], refresh, pane.signal);
  const list = new RowList(pane);
  const folds = new Folds(list);
  pane.body.append(list.element);
  watch(["held"], tell, pane.signal);
  refresh([]);
}

/** The chosen function; or, if it has been inlined, those that took its code. */
function pickFunction(all) {
  const own = all.find(({ name, rows }) => name === state.function && rows.length > 0);
  if (own) return { rows: own.rows, sections: [own] };
  const isOwn = ownerTest(state.function);
  const sections = all.filter(({ name, rows }) => name && rows.some(isOwn));
  return { rows: joinSections(sections), sections, areHosts: true };
}
