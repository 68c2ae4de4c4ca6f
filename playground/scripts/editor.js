// An editor for one field of the draft, with the compiler's errors marked in it.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { codeUnits } from "viewer/dom.js";
import { state, watch } from "viewer/state.js";

/** Marks a change that follows the draft, where the reader's own lead it. */
const fromDraft = Annotation.define();

/** `tab` is what messages call it. `read` gives its text in the draft, and `write` puts it there. */
export function makeEditor({ tab, label, read, write, extensions, canUndoLoad }) {
  const passOn = ({ docChanged, transactions, state: { doc } }) => {
    if (docChanged && !transactions[0].annotation(fromDraft)) write(doc.toString());
  };
  const keys = [...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), indentWithTab];
  const view = new EditorView({
    doc: read(),
    extensions: [
      lineNumbers(),
      history(),
      bracketMatching(),
      indentOnInput(),
      indentUnit.of("    "),
      EditorState.tabSize.of(4),
      keymap.of([...keys, ...historyKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(passOn),
      extensions,
    ],
  });

  const followDraft = () => {
    if (read() === view.state.doc.toString()) return;
    const changes = { from: 0, to: view.state.doc.length, insert: read() };
    const annotations = [fromDraft.of(true), Transaction.addToHistory.of(canUndoLoad)];
    view.dispatch({ changes, annotations, selection: { anchor: 0 } });
    view.scrollDOM.scrollTo(0, 0);
  };
  const markErrors = () => {
    const own = state.result.messages.filter((message) => message.tab === tab);
    const marks = own.map((message) => {
      const severity = message.severity === "note" ? "info" : message.severity;
      return { ...rangeOf(message, view.state.doc), severity, message: message.brief };
    });
    view.dispatch(setDiagnostics(view.state, marks));
  };
  watch(["draft"], followDraft);
  watch(["result"], markErrors);
  return view;
}

export function rangeOf({ start, end, line }, doc) {
  if (line) {
    const { from, to, text } = doc.line(Math.min(line, doc.lines));
    return { from: from + Math.max(text.search(/\S/), 0), to };
  }
  const offsets = codeUnits(doc.toString());
  return { from: offsets[start] ?? doc.length, to: offsets[end] ?? doc.length };
}
