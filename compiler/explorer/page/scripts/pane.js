// One pane: its heading, its messages and its grip. What fills it sets its `view`.

import { button, counted, element } from "./dom.js";
import { state, update, watch } from "./state.js";

const NARROWEST_PANE = 200;

export class Pane {
  detail = element("span", "detail");
  tools = element("span", "tools");
  /** Says what the whole pane shows, where that is not what was picked. */
  banner = element("p", "banner");
  #notice = element("p", "absence");
  #found = button("found", "", "Go to the next match (Enter)", () => this.finder.findNext(1));
  #name = element("h2");
  body = element("div", "body", this.banner, this.#notice);
  heading = element("header", "", this.#name, this.detail, this.#found, this.tools);
  element = element("section", "pane", this.heading, this.body);
  #life = new AbortController();
  /** It is aborted when the pane closes. */
  signal = this.#life.signal;

  constructor(offer) {
    this.id = this.element.dataset.id = offer.id;
    this.setOffer(offer);
    this.#notice.role = "status";
    this.#found.hidden = true;
    const { target } = offer.stage ?? {};
    const close = () => update({ panes: state.panes.filter((id) => id !== this.id) });
    if (target) this.detail.before(element("span", "badge", target));
    if (this.id !== "source") this.heading.append(button("icon", "×", "Close", close));
    this.element.append(this.#makeGrip());
  }

  setOffer(offer) {
    this.offer = offer;
    this.title = this.#name.textContent = offer.title;
    this.element.setAttribute("aria-label", offer.title);
  }

  setBanner(parts) {
    this.banner.replaceChildren(...parts);
  }

  /** Says why the held line is not here. */
  setNotice(parts) {
    this.#notice.replaceChildren(...parts);
  }

  /** What answers the search: it has a `foundCount` of rows, and `findNext`. */
  setFinder(finder) {
    if (!this.finder) watch(["search"], () => this.showFound(), this.signal);
    this.finder = finder;
    this.showFound();
  }

  showFound() {
    const count = this.finder.foundCount;
    this.#found.hidden = !state.search;
    this.#found.disabled = count === 0;
    this.#found.textContent = counted(count, "row");
  }

  close() {
    this.#life.abort();
    this.element.remove();
  }

  /** Dragging it sets the pane's width, and moves only the panes to the right. */
  #makeGrip() {
    const grip = element("div", "grip");
    let start = null;
    grip.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      const widths = { ...state.widths };
      for (let each = this.element; each; each = each.previousElementSibling) {
        widths[each.dataset.id] = each.offsetWidth;
      }
      start = { widths, x: event.clientX };
      grip.setPointerCapture(event.pointerId);
    });
    grip.addEventListener("pointermove", (event) => {
      if (!grip.hasPointerCapture(event.pointerId)) return;
      const width = Math.round(start.widths[this.id] + event.clientX - start.x);
      update({ widths: { ...start.widths, [this.id]: Math.max(width, NARROWEST_PANE) } });
    });
    return grip;
  }
}
