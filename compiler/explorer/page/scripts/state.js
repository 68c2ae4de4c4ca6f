// What the reader has chosen. Panes never speak to each other: they change this, and watch it.

export const state = {
  /** The one that is shown. The playground brings another after each edit. */
  recording: null,
  /** The ids of the open panes, beside the source; and by id, the widths that were dragged. */
  panes: [],
  widths: {},
  /** A function's name, or "" for the whole program. */
  function: "",
  /** The step that the stepper and the graph show. */
  step: 0,
  /** The one whose stages the buttons stand for. */
  target: "",
  /** The one that the source pane, and the dumps of single files, show. */
  file: "",
  /** The function that the graph shows, and the analysis whose notes it has, or "". */
  graph: "",
  analysis: "",
  search: "",
  theme: "",
  /** { place, pane }: the line under the pointer. */
  pointed: null,
  /** What was clicked, as `holding.js` describes it. */
  held: null,
  /** { name, isLabel, section, notation }: the value that was clicked. */
  value: null,
};

/** The open panes and this one, for `update`. */
export function panesWith(id) {
  return [...new Set([...state.panes, id])];
}

const watchers = new Set();

/** Call `react` with the keys that changed, whenever one of these does, until `signal` aborts. */
export function watch(keys, react, signal) {
  const watcher = { keys, react };
  watchers.add(watcher);
  signal?.addEventListener("abort", () => watchers.delete(watcher));
}

export function update(changes) {
  const changed = Object.keys(changes).filter((key) => state[key] !== changes[key]);
  Object.assign(state, changes);
  for (const watcher of [...watchers]) {
    const isDue = watchers.has(watcher) && watcher.keys.some((key) => changed.includes(key));
    if (isDue) watcher.react(changed);
  }
}
