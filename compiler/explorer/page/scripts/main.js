// Starts the page. The reader's choices live in the address, so that a reload or a link keeps them.

import { functions, steps } from "./history.js";
import { answerKeys } from "./keys.js";
import { arrangePanes, offers } from "./panes.js";
import { recording } from "./program.js";
import { state, update, watch } from "./state.js";
import { moveStep } from "./stepping.js";
import { buildToolbar } from "./toolbar.js";

const WIDTH_FOR_FOUR_PANES = 1500;

function firstPanes() {
  const assembly = offers.find(({ title }) => title === offers.at(-1).title);
  const hasRoom = assembly.target && innerWidth >= WIDTH_FOR_FOUR_PANES;
  return ["passes", "graph", ...(hasRoom ? [assembly.id] : [])];
}

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const step = Number(given.get("step") ?? steps.findIndex(({ failure }) => failure));
  const analysis = given.get("analysis") ?? recording.analysis;
  update({
    panes: given.get("panes")?.split(",") ?? firstPanes(),
    function: functions.find(({ name }) => name === given.get("function"))?.name ?? "",
    analysis: recording.analyses.find(({ name }) => name === analysis)?.name ?? "",
    theme: ["light", "dark"].find((theme) => theme === given.get("theme")) ?? "",
    step: step in steps ? step : Math.max(steps.findIndex(({ isPass }) => isPass) - 1, 0),
  });
  if (!(step in steps)) moveStep(1);
}

function writeAddress() {
  const { panes, step, analysis, theme } = state;
  const chosen = new URLSearchParams({ panes, function: state.function, step, analysis, theme });
  history.replaceState(null, "", `#${chosen}`);
}

readAddress();
buildToolbar();
await arrangePanes();
watch(["panes"], arrangePanes);
watch(["panes", "function", "step", "analysis", "theme"], writeAddress);
addEventListener("hashchange", readAddress);
answerKeys();
document.body.classList.add("ready");
