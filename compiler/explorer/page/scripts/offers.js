// The panes that can be opened, which come from the recorded stages.

import { fillBackEnd, fillTac } from "./code_pane.js";
import { fillDump } from "./dump_pane.js";
import { fillGraph } from "./graph_pane.js";
import { steps } from "./history.js";
import { fillPasses } from "./passes_pane.js";
import { recording } from "./program.js";
import { fillSource } from "./source_pane.js";
import { describeStep } from "./stepping.js";

/** What fills a pane of each kind. The playground puts in its editor, and one for `absent`. */
export const fillers = {
  source: fillSource,
  file: fillDump,
  dump: fillDump,
  tac: fillTac,
  code: fillBackEnd,
  passes: fillPasses,
  graph: fillGraph,
};

/** { id, title, kind, stage, step }, in the pipeline's order. Those that are `listed` have a button. */
export function allOffers() {
  const own = (id) => ({ id, title: id, kind: id, listed: id !== "source" });
  const ofStep = (_, step) => ({
    id: `step-${step}`,
    title: describeStep(step),
    kind: "tac",
    step,
  });
  const lastTac = recording.stages.findLast(({ kind }) => kind === "tac");
  const ofStage = (stage) => {
    const { name, target, kind } = stage;
    const step = steps.findIndex((each) => !each.isPass && each.name === name);
    const offer = { id: target ? `${name}:${target}` : name, title: name, kind, stage, step };
    offer.listed = true;
    return stage === lastTac ? [own("passes"), ...steps.map(ofStep), offer, own("graph")] : offer;
  };
  return [own("source"), ...recording.stages.flatMap(ofStage)];
}

export function allTargets() {
  return [...new Set(recording.stages.map(({ target }) => target).filter(Boolean))];
}

export function offersFor(target) {
  return allOffers().filter(({ listed, stage }) => listed && (stage?.target ?? target) === target);
}
