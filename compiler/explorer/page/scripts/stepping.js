// Which steps matter to the chosen function, and moving between them.

import { button } from "./dom.js";
import { changedAt, sectionNames, steps } from "./history.js";
import { state, update } from "./state.js";

export function chosenNames() {
  return state.function ? [state.function] : sectionNames;
}

/** A pass that changed nothing is folded away. A stage, or a failure, never is. */
export function matters(step) {
  const { isPass, failure } = steps[step];
  return !isPass || Boolean(failure) || chosenNames().some((name) => changedAt(name, step));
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
