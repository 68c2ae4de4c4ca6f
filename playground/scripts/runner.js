// Running the program: its input, its output, and how it ended. It has a worker of its own, so the
// panes go on following edits meanwhile.

import { button, counted, element } from "viewer/dom.js";
import { Sheet } from "viewer/sheet.js";
import { state, update, watch } from "viewer/state.js";
import { failureMessage } from "./compiler.js";
import { edit, requestFor } from "./draft.js";
import { Engine, Stopped } from "./engine.js";

/** A longer line of output goes on in the next row. */
const LONGEST_ROW = 2000;
/** Long enough after the first result not to slow what the reader does next. */
const PREPARE_AFTER_MILLISECONDS = 1500;

state.isRunning = false;

export class Runner {
  #engine = new Engine();
  #rows = [];
  #isLineOpen = false;
  #frame = 0;
  #sheet;
  #verdict = element("span", "verdict");
  #results;

  constructor(pane) {
    this.#sheet = new Sheet(pane, () => {});
    const { scroller } = this.#sheet;
    const close = button("icon", "×", "Hide the output", () => (this.#results.hidden = true));
    const heading = element("header", "", element("b", "", "output"), this.#verdict, close);
    scroller.view = { focus: () => scroller.focus(), selectAll: () => this.#sheet.selectAll() };
    scroller.setAttribute("aria-label", "Output");
    this.#verdict.role = "status";
    this.#results = element("div", "results", heading, element("div", "list", scroller));
    this.#results.hidden = true;
    const fields = [
      makeField("textarea", "input", "Input"),
      makeField("input", "arguments", "Arguments"),
    ];
    this.element = element("div", "runner", this.#results, element("div", "fields", ...fields));

    const once = new AbortController();
    const prepareSoon = () => {
      once.abort();
      setTimeout(() => this.#engine.prepare(), PREPARE_AFTER_MILLISECONDS);
    };
    watch(["recording"], prepareSoon, once.signal);
  }

  async run() {
    if (state.isRunning) return;
    [this.#rows, this.#isLineOpen, this.#results.hidden] = [[], false, false];
    this.#verdict.textContent = "running…";
    this.#draw();
    update({ isRunning: true });
    try {
      const write = ({ text, isError }) => this.#write(text, isError);
      const { status, count, messages } = await this.#engine.ask(
        "run",
        requestFor(state.draft),
        write,
      );
      for (const each of messages) if (each.severity === "error") this.#writeMessage(each);
      const ending = count === undefined ? "did not finish" : `status ${status}`;
      this.#verdict.textContent =
        count === undefined ? ending : `${ending} · ${counted(count, "instruction")}`;
    } catch (error) {
      if (!(error instanceof Stopped)) this.#writeMessage(failureMessage(error));
      this.#verdict.textContent = "stopped";
      this.#engine.prepare().catch(() => {}); // The next run says why it cannot start.
    }
    this.#draw();
    update({ isRunning: false });
  }

  stop() {
    if (state.isRunning) this.#engine.stop();
  }

  #writeMessage({ text }) {
    this.#isLineOpen = false;
    this.#write(`${text}\n`, true);
  }

  #write(text, isError) {
    for (const [, line, end] of text.matchAll(/(?=[^])([^\n]*)(\n?)/g)) {
      let rest = (this.#isLineOpen ? this.#rows.pop().text : "") + line;
      do {
        this.#rows.push({ text: rest.slice(0, LONGEST_ROW), place: 0, style: isError && "error" });
      } while ((rest = rest.slice(LONGEST_ROW)));
      this.#isLineOpen = !end;
    }
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  /** It keeps to the end, unless the reader has scrolled up. */
  #draw() {
    const sheet = this.#sheet;
    const wasAtEnd = sheet.inView[1] >= sheet.rows.length - 1;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#results.style.setProperty("--rows", this.#rows.length);
    sheet.fill([...this.#rows]);
    sheet.top = wasAtEnd ? this.#rows.length : sheet.top;
  }
}

function makeField(tag, key, label) {
  const field = Object.assign(element(tag), { spellcheck: false, autocapitalize: "off", rows: 1 });
  field.placeholder = label.toLowerCase();
  field.setAttribute("aria-label", label);
  field.addEventListener("input", () => edit({ [key]: field.value }));
  const refresh = () => {
    if (field.value !== state.draft[key]) field.value = state.draft[key];
    field.rows = Math.min(state.draft[key].split("\n").length, 3);
  };
  watch(["draft"], refresh);
  refresh();
  return field;
}
