// The panes that can be opened, which come from the recorded stages, and the row of open ones.

import { fillBackEnd, fillTac } from "./code_pane.js";
import { button, element } from "./dom.js";
import { fillDump } from "./dump_pane.js";
import { fillGraph } from "./graph_pane.js";
import { steps } from "./history.js";
import { fillPasses } from "./passes_pane.js";
import { recording } from "./program.js";
import { fillSource } from "./source_pane.js";
import { state, update } from "./state.js";
import { describeStep } from "./stepping.js";

const NARROWEST_PANE = 200;
const SOURCE = { id: "source", title: "source", fill: fillSource };
const PASSES = { id: "passes", title: "passes", listed: true, fill: fillPasses };
const GRAPH = { id: "graph", title: "graph", listed: true, fill: fillGraph };

/** { id, title, target, fill }, in the pipeline's order. Those that are `listed` have a button. */
export const offers = makeOffers();

/** From left to right. */
export const openPanes = [];

function makeOffers() {
  const made = [];
  const lastTac = recording.stages.findLast(({ packed }) => !packed);
  for (const stage of recording.stages) {
    const { name, target, packed } = stage;
    const step = steps.findIndex((each) => !each.isPass && each.name === name);
    const fill = (pane) => {
      if (!packed) return fillTac(pane, step);
      return target ? fillBackEnd(pane, stage) : fillDump(pane, stage);
    };
    const id = target ? `${name}:${target}` : name;
    const offer = { id, title: name, target, listed: true, fill };
    made.push(...(stage === lastTac ? [PASSES, ...stepOffers(), offer, GRAPH] : [offer]));
  }
  return made;
}

function stepOffers() {
  return steps.map((_, step) => {
    return { id: `step-${step}`, title: describeStep(step), fill: (pane) => fillTac(pane, step) };
  });
}

export function togglePane(id) {
  const others = state.panes.filter((each) => each !== id);
  update({ panes: state.panes.includes(id) ? others : [...others, id] });
}

/** Open and close panes until they are those in the state. */
export function arrangePanes() {
  const wanted = [SOURCE, ...offers.filter(({ id }) => state.panes.includes(id))];
  const container = document.getElementById("panes");
  for (const pane of openPanes.filter(({ offer }) => !wanted.includes(offer))) {
    pane.close();
    openPanes.splice(openPanes.indexOf(pane), 1);
  }
  const opened = [];
  wanted.forEach((offer, index) => {
    if (openPanes[index]?.offer === offer) return;
    const pane = makePane(offer);
    container.insertBefore(pane.element, openPanes[index]?.element ?? null);
    openPanes.splice(index, 0, pane);
    opened.push(pane);
  });
  for (const pane of openPanes) pane.element.style.flex = "";
  return Promise.all(opened.map((pane) => pane.offer.fill(pane)));
}

/** Its `signal` is aborted when it closes. Whoever fills it sets its `list` or its `graph`. */
function makePane(offer) {
  const life = new AbortController();
  const [detail, tools] = [element("span", "detail"), element("span", "tools")];
  const heading = element("header", "", element("h2", "", offer.title));
  if (offer.target) heading.append(element("span", "badge", offer.target));
  heading.append(detail, tools);
  if (offer !== SOURCE) heading.append(button("icon", "×", "Close", () => togglePane(offer.id)));

  const body = element("div", "body");
  const whole = element("section", "pane", heading, body);
  whole.append(makeGrip(whole));
  whole.dataset.id = offer.id;
  whole.setAttribute("aria-label", offer.title);
  const close = () => {
    life.abort();
    whole.remove();
  };
  return { offer, element: whole, body, detail, tools, signal: life.signal, close };
}

/** Dragging it sets the pane's width, and moves only the panes to the right. */
function makeGrip(whole) {
  const grip = element("div", "grip");
  grip.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    const elements = openPanes.map((pane) => pane.element);
    const toTheLeft = elements.slice(0, elements.indexOf(whole));
    const widths = toTheLeft.map((each) => each.offsetWidth);
    toTheLeft.forEach((each, index) => (each.style.flex = `0 0 ${widths[index]}px`));
    grip.setPointerCapture(event.pointerId);
  });
  grip.addEventListener("pointermove", (event) => {
    if (!grip.hasPointerCapture(event.pointerId)) return;
    const width = Math.max(event.clientX - whole.getBoundingClientRect().left, NARROWEST_PANE);
    whole.style.flex = `0 0 ${width}px`;
  });
  return grip;
}
