// An editor for one field of the draft, with the compiler's errors and the search marked in it.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { codeUnits } from "viewer/dom.js";
import { matchesIn } from "viewer/search.js";
import { state, watch } from "viewer/state.js";

/** A set of ranges that is replaced as a whole, and until then moves with the text. */
export function rangeField(isDecoration) {
  const replace = StateEffect.define();
  const field = StateField.define({
    create: () => RangeSet.empty,
    update: (ranges, { effects, changes }) => {
      return effects.find((each) => each.is(replace))?.value ?? ranges.map(changes);
    },
    provide: (self) => (isDecoration ? EditorView.decorations.from(self) : []),
  });
  return { field, set: (ranges) => replace.of(RangeSet.of(ranges, true)) };
}

const found = rangeField(true);
const FOUND = Decoration.mark({ tagName: "mark", class: "found" });

export class Editor {
  view = new EditorView();
  /** Each { from, to } that the search finds. */
  #matches = [];

  /** `tab` is what messages call it. `read` gives its text in the draft, and `write` puts it there. */
  constructor({ tab, label, read, write, extensions: own }) {
    const keys = [...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), indentWithTab];
    const extensions = [
      lineNumbers(),
      history(),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of("    "),
      EditorState.tabSize.of(4),
      keymap.of([...keys, ...historyKeymap]),
      found.field,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && write(this.#text)),
      own,
    ];
    // With a new history: Undo must not bring back another program, or a stranger's Python.
    const load = () => this.view.setState(EditorState.create({ doc: read(), extensions }));
    load();
    watch(["draft"], () => read() !== this.#text && load());
    watch(["draft", "search"], () => this.#markMatches());
    watch(["result"], () =>
      this.#markErrors(state.result.messages.filter((each) => each.tab === tab)),
    );
  }

  get foundCount() {
    return new Set(this.#matches.map(({ from }) => this.view.state.doc.lineAt(from).number)).size;
  }

  findNext(distance) {
    const { from } = this.view.state.selection.main;
    const next = this.#matches.find((each) => each.from > from) ?? this.#matches[0];
    const previous = this.#matches.findLast((each) => each.from < from) ?? this.#matches.at(-1);
    if (next) this.#select(distance > 0 ? next : previous);
  }

  focus() {
    this.view.focus();
  }

  goTo(message) {
    const { from } = this.#rangeOf(message);
    this.#select({ from, to: from });
    this.focus();
  }

  get #text() {
    return this.view.state.doc.toString();
  }

  #select({ from, to }) {
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
  }

  #markMatches() {
    if (!state.search && this.#matches.length === 0) return;
    this.#matches = matchesIn(this.#text).map(([from, to]) => FOUND.range(from, to));
    this.view.dispatch({ effects: found.set([...this.#matches]) });
  }

  #markErrors(messages) {
    const marks = messages.map((message) => {
      const severity = message.severity === "note" ? "info" : message.severity;
      return { ...this.#rangeOf(message), severity, message: message.brief };
    });
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  #rangeOf({ start, end, line }) {
    const { doc } = this.view.state;
    if (line) {
      const { from, to, text } = doc.line(Math.min(line, doc.lines));
      return { from: from + Math.max(text.search(/\S/), 0), to };
    }
    const offsets = codeUnits(this.#text);
    return { from: offsets[start] ?? doc.length, to: offsets[end] ?? doc.length };
  }
}
