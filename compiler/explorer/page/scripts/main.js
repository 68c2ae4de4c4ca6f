// Starts the page. The reader's choices live in the address, so that a reload or a link keeps them.

import { functions, steps } from "./history.js";
import { answerKeys } from "./keys.js";
import { arrangePanes, offers } from "./panes.js";
import { state, update, watch } from "./state.js";
import { moveStep } from "./stepping.js";
import { buildToolbar } from "./toolbar.js";

const WIDTH_FOR_FOUR_PANES = 1500;

function firstPanes() {
  const assembly = offers.find(({ title }) => title === offers.at(-1).title);
  return ["passes", "graph", ...(innerWidth >= WIDTH_FOR_FOUR_PANES ? [assembly.id] : [])];
}

function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const step = Number(given.get("step") ?? NaN);
  update({
    panes: given.get("panes")?.split(",") ?? firstPanes(),
    function: functions.find(({ name }) => name === given.get("function"))?.name ?? "",
    theme: ["light", "dark"].find((theme) => theme === given.get("theme")) ?? "",
    step: step in steps ? step : Math.max(steps.findIndex(({ isPass }) => isPass) - 1, 0),
  });
  if (!(step in steps)) moveStep(1);
}

function writeAddress() {
  const { panes, step, theme } = state;
  const chosen = new URLSearchParams({ panes, function: state.function, step, theme });
  history.replaceState(null, "", `#${chosen}`);
}

readAddress();
buildToolbar();
await arrangePanes();
watch(["panes"], arrangePanes);
watch(["panes", "function", "step", "theme"], writeAddress);
addEventListener("hashchange", readAddress);
answerKeys();
document.body.classList.add("ready");
