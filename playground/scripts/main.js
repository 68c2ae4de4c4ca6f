// Starts the playground: the explorer's viewer, with an editor for its source pane.
//
// `build.js` defines GIVEN, which has the examples and the sample plug-in; and FILES, to be fetched.

import { fillers } from "viewer/offers.js";
import { arrangePanes } from "viewer/panes.js";
import { watch } from "viewer/state.js";
import { startViewer } from "viewer/viewer.js";
import { keepDraft, save } from "./draft.js";
import { fillAbsent, showProgress } from "./placeholders.js";
import { fillWorkbench } from "./workbench.js";

Object.assign(fillers, { source: fillWorkbench, absent: fillAbsent });
keepDraft().then(() => {
  startViewer();
  arrangePanes([]);
  showProgress();
  watch(["result"], () => document.body.classList.add("ready"));
  save();
});
