// What the reader has chosen. Panes never speak to each other: they change this, and watch it.

export const state = {
  /** The ids of the open panes, beside the source. */
  panes: [],
  /** A function's name, or "" for the whole program. */
  function: "",
  /** The step that the stepper and the graph show. */
  step: 0,
  /** The one whose notes the graph shows, or "". */
  analysis: "",
  theme: "",
  /** { place, pane }: the line under the pointer, and the one that was clicked. */
  pointed: null,
  held: null,
  /** { name, isLabel, section, notation }: the value that was clicked. */
  value: null,
};

const watchers = new Set();

/** Call `react` whenever one of these keys changes, until the signal (if any) is aborted. */
export function watch(keys, react, signal) {
  const watcher = { keys, react };
  watchers.add(watcher);
  signal?.addEventListener("abort", () => watchers.delete(watcher));
}

export function update(changes) {
  const changed = Object.keys(changes).filter((key) => state[key] !== changes[key]);
  Object.assign(state, changes);
  for (const { keys, react } of [...watchers]) {
    if (keys.some((key) => changed.includes(key))) react();
  }
}
