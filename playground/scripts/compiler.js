// Compiling after each edit, and handing the result to the viewer.

import { steps } from "viewer/history.js";
import { unpack } from "viewer/program.js";
import { panesWith, state, update, watch } from "viewer/state.js";
import { showRecording, unpackRecording } from "viewer/viewer.js";
import { currentRequest } from "./draft.js";
import { Engine, Stopped } from "./engine.js";

/** A key that follows another this soon is waited for. */
const PAUSE_MILLISECONDS = 60;
/** After this the page says that it is compiling, and offers Stop. */
const SLOW_MILLISECONDS = 1000;
/** After this an edit ends a run with a plug-in, which may never end by itself. */
const PATIENCE_MILLISECONDS = 2500;

Object.assign(state, {
  /** { loaded, total } in bytes, until the compiler has answered once. */
  loading: { loaded: 0, total: 1 },
  isCompiling: false,
  /** What `compile_for_page` gave for the draft. */
  result: { messages: [], passes: [], endings: [".toy", ".kal", ".tac"] },
});

const engine = new Engine();
let current = null;
let answeredKey = null;
let pauseTimer = 0;
let addedPasses = [];

/** `heldLine` says where the line that is held has got to, in the editor. */
export function keepCompiling(heldLine) {
  const compileSoon = () => {
    if (compileRequest().key !== answeredKey) answeredKey = null; // Its marks may since have moved.
    clearTimeout(pauseTimer);
    pauseTimer = setTimeout(() => compile(heldLine), PAUSE_MILLISECONDS);
  };
  watch(["visit", "draft", "pluginUse", "analysis"], compileSoon);
  compile(heldLine);
}

export function stopCompiling() {
  if (state.isCompiling) engine.stop();
}

/** A message, in the shape of Python's, for a request that got no reply. */
export function failureMessage(error) {
  const isStopped = error instanceof Stopped;
  const text = isStopped ? "Stopped. An edit compiles it again." : `error: ${error.message}`;
  return { severity: isStopped ? "note" : "error", text };
}

/** All that a result depends on. A new visit needs a recording, for the view in its address. */
function compileRequest() {
  const request = { ...currentRequest(), input: "", arguments: "", analysis: state.analysis };
  return { request, key: JSON.stringify([state.visit, request]) };
}

async function compile(heldLine) {
  const { request, key } = compileRequest();
  if (current) return key === current.key || giveUpIfStuck(current); // It looks again when it ends.
  if (key === answeredKey) return;
  const sayIfSlow = () => update({ isCompiling: !state.loading });
  const slowTimer = setInterval(sayIfSlow, SLOW_MILLISECONDS);
  current = { request, key, started: performance.now() };
  const result = await engine.ask("compile", request).then(unpackResult, (error) => {
    return {
      ...state.result,
      recording: null,
      pieces: null,
      printed: "",
      messages: [failureMessage(error)],
    };
  });
  clearInterval(slowTimer);
  clearTimeout(current.patienceTimer);
  current = null;
  if (key !== compileRequest().key) return compile(heldLine);
  answeredKey = key;

  const isFirst = !state.recording;
  if (result.recording) showRecording(result.recording, heldLine());
  update({ result, loading: null, isCompiling: false });
  const step = result.recording ? stepOfNewPass(result) : -1;
  if (step >= 0 && !isFirst) update({ step, panes: panesWith("passes") });
}

function giveUpIfStuck(job) {
  const left = job.started + PATIENCE_MILLISECONDS - performance.now();
  if (job.request.plugin === null || state.loading) return;
  job.patienceTimer ??= setTimeout(() => engine.stop(), left);
}

async function unpackResult(result) {
  if (!result.recording) return result;
  const pieces = await unpack(result.recording.sources[0].pieces);
  return { ...result, pieces, recording: await unpackRecording(result.recording) };
}

/** A plug-in's pass is shown when it first runs. */
function stepOfNewPass({ passes }) {
  const before = addedPasses;
  addedPasses = passes.filter(({ isAdded, runs }) => isAdded && runs).map(({ name }) => name);
  return steps.findIndex(({ name }) => addedPasses.includes(name) && !before.includes(name));
}
