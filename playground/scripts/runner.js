// Running the program: its input, its output, and how it ended. It has a worker of its own, so the
// panes go on following edits meanwhile.

import { button, counted, element } from "viewer/dom.js";
import { Sheet } from "viewer/sheet.js";
import { state, update, watch } from "viewer/state.js";
import { failureMessage } from "./compiler.js";
import { currentRequest, edit } from "./draft.js";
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
  #latest = null;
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

    const leave = () => {
      this.stop();
      this.#results.hidden = true;
    };
    watch(["draft", "pluginUse"], () => this.#results.classList.add("stale"));
    watch(["visit"], leave);

    const once = new AbortController();
    const prepareSoon = () => {
      once.abort();
      setTimeout(() => this.#engine.prepare(), PREPARE_AFTER_MILLISECONDS);
    };
    watch(["recording"], prepareSoon, once.signal);
  }

  /** A run that is going on gives way to the new one. */
  async run() {
    this.stop();
    const [request, mine] = [currentRequest(), (this.#latest = {})];
    [this.#rows, this.#isLineOpen, this.#results.hidden] = [[], false, false];
    this.#results.classList.remove("stale");
    this.#verdict.textContent = "running…";
    this.#draw();
    update({ isRunning: true });
    const write = ({ text, isError }) => this.#write(text, isError);
    const ending = await this.#engine.ask("run", request, write).catch((error) => {
      this.#engine.prepare().catch(() => {}); // The next run says why it cannot start.
      return { isStopped: true, messages: error instanceof Stopped ? [] : [failureMessage(error)] };
    });
    if (mine !== this.#latest) return;
    this.#finish(ending);
    update({ isRunning: false });
  }

  stop() {
    if (state.isRunning) this.#engine.stop();
  }

  #finish({ status, count, messages, isStopped }) {
    const isListed = ({ text }) => state.result.messages.some((each) => each.text === text);
    const errors = messages.filter((each) => each.severity === "error" && !isListed(each));
    for (const each of errors) this.#writeMessage(each);
    if (count !== undefined)
      this.#verdict.textContent = `status ${status} · ${counted(count, "instruction")}`;
    else if (isStopped || errors.length > 0) this.#verdict.textContent = "stopped";
    else this.#verdict.textContent = "not run, because of the errors above";
    this.#draw();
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
