// The row of open panes, which scrolls sideways when they do not all fit.

import { button } from "./dom.js";
import { allOffers, fillers } from "./offers.js";
import { Pane } from "./pane.js";
import { state, update, watch } from "./state.js";

const container = document.getElementById("panes");
const [hintsLeft, hintsRight] = document.getElementById("beyond").children;
/** In pixels: the gap between panes, and how much of one may be cut off while it counts as seen. */
const [PANE_GAP, NEARLY_WHOLE] = [8, 40];

/** From left to right. */
export const openPanes = [];
/** Settles when the panes that were last opened have their rows. */
export let panesFilled;

export function startPanes() {
  watch(["panes", "recording"], arrangePanes);
  watch(["widths"], sizePanes);
  container.addEventListener("scroll", hintAtHidden);
  container.addEventListener("focusin", ({ target }) => {
    const pane = openPanes.find(({ element }) => element.contains(target));
    if (target.matches(":focus-visible")) revealPane(pane);
  });
  new ResizeObserver(hintAtHidden).observe(container);
}

/** One that is open but out of sight comes into view. */
export function togglePane(id) {
  const pane = openPanes.find((each) => each.id === id);
  if (pane && !isInSight(pane)) return revealPane(pane);
  const others = state.panes.filter((each) => each !== id);
  update({ panes: pane ? others : [...others, id] });
}

export function revealPane(pane) {
  container.scrollBy(overhang(pane), 0);
  hintAtHidden();
}

function isInSight(pane) {
  return Math.abs(overhang(pane)) <= NEARLY_WHOLE;
}

/** How far the row must scroll to show all of a pane. On a wide screen the source stays put. */
function overhang({ element }) {
  const source = openPanes[0].element;
  const isPinned = getComputedStyle(source).position === "sticky";
  const [box, row] = [element, container].map((each) => each.getBoundingClientRect());
  const left = isPinned ? source.getBoundingClientRect().right : row.left;
  if (isPinned && element === source) return 0;
  return Math.min(box.left - left - PANE_GAP, Math.max(box.right - row.right + PANE_GAP, 0));
}

export function arrangePanes(changed) {
  const wanted = allOffers().filter(({ id }) => id === "source" || state.panes.includes(id));
  const offerFor = ({ offer }) =>
    wanted.find(({ id, kind }) => id === offer.id && kind === offer.kind);
  for (const pane of openPanes.splice(0)) {
    if (offerFor(pane)) openPanes.push(pane);
    else pane.close();
  }
  const opened = [];
  wanted.forEach((offer, index) => {
    if (openPanes[index]?.id === offer.id) return openPanes[index].setOffer(offer);
    const pane = new Pane(offer);
    container.insertBefore(pane.element, openPanes[index]?.element ?? null);
    openPanes.splice(index, 0, pane);
    opened.push(pane);
  });
  sizePanes();
  panesFilled = Promise.all(opened.map((pane) => fillers[pane.offer.kind](pane)));
  if (opened.length > 0 && !changed.includes("recording")) revealPane(opened.at(-1));
}

function sizePanes() {
  for (const { id, element } of openPanes) {
    element.classList.toggle("sized", id in state.widths);
    element.style.setProperty("--width", `${state.widths[id] ?? 0}px`);
  }
  hintAtHidden();
}

function hintAtHidden() {
  const hidden = openPanes.filter((pane) => !isInSight(pane));
  const draw = (hints, side, label) => {
    const panes = hidden.filter((pane) => Math.sign(overhang(pane)) === side);
    const key = panes.map(({ id }) => id).join();
    if (key === hints.key) return;
    const show = (id) => revealPane(openPanes.find((each) => each.id === id));
    hints.key = key;
    hints.replaceChildren(
      ...panes.map(({ id, title }) => button("", label(title), `Go to ${title}`, () => show(id))),
    );
  };
  draw(hintsLeft, -1, (title) => `‹ ${title}`);
  draw(hintsRight, 1, (title) => `${title} ›`);
  hintsLeft.parentNode.hidden = container.scrollWidth - container.clientWidth <= NEARLY_WHOLE;
}
