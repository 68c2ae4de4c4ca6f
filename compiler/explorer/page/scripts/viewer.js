// Starting the viewer, and giving it a recording: one for a page, or many in the playground.

import { awaitRecording, firstStep, keepAddress, restoreFor } from "./address.js";
import { functions, loadHistory, steps } from "./history.js";
import { describeHeld } from "./holding.js";
import { answerKeys } from "./keys.js";
import { startPanes } from "./panes.js";
import { findPlace, loadProgram, sourceNamed, unpack } from "./program.js";
import { state } from "./state.js";
import { buildToolbar } from "./toolbar.js";

export function startViewer() {
  awaitRecording();
  buildToolbar();
  startPanes();
  keepAddress();
  answerKeys();
}

/** `showRecording` takes this, so that the whole page changes at one moment. */
export async function unpackRecording(data) {
  return { ...data, history: await unpack(data.history) };
}

/** After an edit the view stays, as far as it still makes sense. `heldLine` is where that now is. */
export function showRecording(data, heldLine = 0) {
  const before = steps;
  loadProgram(data);
  loadHistory(data.history);
  const has = (things, name) => (things.some((each) => each.name === name) ? name : "");
  const { name: file } = sourceNamed(state.file) ?? data.sources[0];
  restoreFor(data, {
    function: has(functions, state.function),
    analysis: has(data.analyses, state.analysis),
    // A pass that has just failed comes first.
    step: (steps.at(-1).failure ? null : sameStep(before, state.step)) ?? firstStep(),
    panes: state.panes.flatMap((id) => samePane(before, id)),
    held: describeHeld({ place: findPlace(file, heldLine) }),
    file,
  });
}

/** The list of passes may have changed. */
function sameStep(before, step) {
  const runsOf = (all) => [...all.keys()].filter((each) => all[each].name === before[step]?.name);
  const [then, now] = [runsOf(before), runsOf(steps)];
  return now[then.indexOf(step)] ?? now.at(-1);
}

function samePane(before, id) {
  const [, number] = /^step-(\d+)$/.exec(id) ?? [];
  if (!number) return id;
  const step = sameStep(before, Number(number));
  return step === undefined ? [] : `step-${step}`;
}
