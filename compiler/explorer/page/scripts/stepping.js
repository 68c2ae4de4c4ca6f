// What a step means for the chosen function, and moving between the steps that matter to it.

import { button } from "./dom.js";
import {
  changedAt,
  differenceAt,
  existsAt,
  instructionCount,
  placesAt,
  sectionAt,
  sectionNames,
  steps,
} from "./history.js";
import { state, update } from "./state.js";
import { hostsAt, ownerTest } from "./whereabouts.js";

/** Whether the chosen function is there neither before nor after a step. */
function isAway(step) {
  return ![step - 1, step].some((each) => existsAt(state.function, each));
}

/** Those made in the chosen function or of a call of it; once it is inlined, those of its code. */
export function remarksAt(step) {
  const [name, { remarks }] = [state.function, steps[step]];
  if (!name) return remarks;
  if (isAway(step)) return remarks.filter(ownerTest(name));
  const hasLine = (place) => [step - 1, step].some((each) => placesAt(name, each).has(place));
  return remarks.filter((remark) => {
    return (
      remark.callee === name || (remark.function ? remark.function === name : hasLine(remark.place))
    );
  });
}

/** The functions to show with the chosen one: those that it is going into, or has gone into. */
export function hostsToShow(step) {
  const name = state.function;
  const isMoving = steps[step].remarks.some(({ callee }) => callee === name);
  if (!name || (existsAt(name, step) && !isMoving)) return [];
  return [...new Set([step, step - 1].flatMap((each) => hostsAt(name, each)))];
}

export function changesChosen(step) {
  if (!state.function) return sectionNames.some((name) => changedAt(name, step));
  const isOwn = ownerTest(state.function);
  const changesOwn = (host) => differenceAt(host, step).some((row) => row.change && isOwn(row));
  return changedAt(state.function, step) || hostsToShow(step).some(changesOwn);
}

/** A pass that changed nothing and said nothing is folded away. A stage, or a failure, never is. */
export function matters(step) {
  const { isPass, failure } = steps[step];
  return !isPass || Boolean(failure) || remarksAt(step).length > 0 || changesChosen(step);
}

/** How many instructions the chosen function has, before and after a step. */
export function countsAt(step) {
  const name = state.function;
  const inHosts = (each) => {
    const rows = hostsAt(name, each).flatMap((host) => sectionAt(host, each).rows.slice(1));
    return rows.filter(ownerTest(name)).length;
  };
  const own = (each) => instructionCount(name ? [name] : sectionNames, each);
  return [Math.max(step - 1, 0), step].map(name && isAway(step) ? inHosts : own);
}

export function moveStep(direction) {
  for (let step = state.step + direction; step in steps; step += direction) {
    if (matters(step)) return update({ step });
  }
}

export function stepButtons() {
  return [
    button("icon", "‹", "Previous pass", () => moveStep(-1)),
    button("icon", "›", "Next pass", () => moveStep(1)),
  ];
}

export function describeStep(step) {
  return steps[step].isPass ? `after ${steps[step].name}` : steps[step].name;
}
