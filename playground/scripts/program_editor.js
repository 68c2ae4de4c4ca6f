// The program's editor, which is coloured by the compiler's lexer and lit as the source pane is.

import { indentService } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";
import { codeUnits, element } from "viewer/dom.js";
import { chosenElsewhere, describeHeld, hold } from "viewer/holding.js";
import { followReader } from "viewer/list.js";
import { recording } from "viewer/program.js";
import { heldToken, hueOf, point } from "viewer/rows.js";
import { chosenFunctionPlace, fruitfulPlaces } from "viewer/source_pane.js";
import { state, watch } from "viewer/state.js";
import { edit } from "./draft.js";
import { Editor, rangeField } from "./editor.js";

const INDENT = 4;

/** Stands on a line that made code when the program last compiled. */
class PlaceMarker extends GutterMarker {
  constructor(place) {
    super();
    Object.assign(this, { place, hue: hueOf(place) });
  }

  eq(other) {
    return this.hue === other.hue;
  }

  toDOM() {
    const edge = element("i", "hue");
    edge.style.setProperty("--hue", this.hue);
    return edge;
  }
}

const [colours, lights, places] = [rangeField(true), rangeField(true), rangeField(false)];

/** All three languages indent within brackets, and differ in their comments. */
const typingAids = [
  indentService.of((context, position) => {
    const above = context.lineAt(Math.max(context.lineAt(position).from - 1, 0), -1);
    const { text, from } = context.simulatedBreak === null ? above : context.lineAt(position, -1);
    const opens = /[{[(]\s*$|^\S+:$/.test(text);
    const closes = /^\s*[}\])]/.test(context.textAfterPos(position));
    return Math.max(context.lineIndent(from, -1) + (opens - closes) * INDENT, 0);
  }),
  EditorState.languageData.of(() => {
    const line = state.draft.name.endsWith(".kal") ? "#" : "//";
    return [{ commentTokens: { line }, indentOnInput: /^\s*[}\])]$/ }];
  }),
];

export class ProgramEditor {
  constructor(pane) {
    this.pane = pane;
    const holdCaret = ({ selectionSet, docChanged, transactions, state: { selection } }) => {
      if (!selectionSet || docChanged || !transactions[0].isUserEvent("select")) return;
      const place = this.#placeAt(selection.main.head);
      const held = describeHeld({ place }, pane);
      // The lights cannot be drawn while the editor is being updated.
      queueMicrotask(
        () => place !== (state.held?.place ?? 0) && hold(held && { ...held, isPassing: true }),
      );
    };
    const pointAt = ({ clientY }, view) => {
      const { from, bottom } = view.lineBlockAtHeight(clientY - view.documentTop);
      point(clientY - view.documentTop > bottom ? 0 : this.#placeAt(from), pane);
    };
    this.editor = new Editor({
      tab: "program",
      label: "Program",
      read: () => state.draft.text,
      write: (text) => edit({ text }),
      extensions: [
        [colours, lights, places].map(({ field }) => field),
        gutter({ class: "hues", markers: (view) => view.state.field(places.field) }),
        typingAids,
        EditorView.updateListener.of(holdCaret),
        EditorView.domEventHandlers({ mousemove: pointAt, mouseleave: () => point(0) }),
      ],
    });
    this.view = this.editor.view;
    watch(["result"], () => this.#showResult());
    watch(["pointed", "held"], () => this.#light());
    watch(["function"], () => this.#reveal(chosenFunctionPlace(), "start"));
    followReader(pane, () => this.#reveal(chosenElsewhere(pane)?.place, "nearest"));
  }

  /** Its number now, or 0. */
  get heldLine() {
    return this.#lineOf(state.held?.place)?.number ?? 0;
  }

  #placeAt(position) {
    const { from, to } = this.view.state.doc.lineAt(position);
    const markers = this.view.state.field(places.field).iter(from);
    return markers.value && markers.from <= to ? markers.value.place : 0;
  }

  #lineOf(place) {
    for (const each = this.view.state.field(places.field).iter(); each.value; each.next()) {
      if (each.value.place === place) return this.view.state.doc.lineAt(each.from);
    }
    return null;
  }

  #showResult() {
    const { doc } = this.view.state;
    const { pieces, recording: isRecorded } = state.result;
    const effects = [];
    if (pieces)
      effects.push(
        colours.set(pieces.flatMap((row, index) => colourLine(doc.line(index + 1), row))),
      );
    if (isRecorded) {
      const fruitful = fruitfulPlaces();
      const markers = recording.sources[0].places.flatMap((place, index) => {
        return fruitful.has(place) ? new PlaceMarker(place).range(doc.line(index + 1).from) : [];
      });
      effects.push(places.set(markers));
    }
    this.view.dispatch({ effects });
    this.#light();
    if (isRecorded && !this.view.hasFocus) this.#reveal(state.held?.place, "nearest");
  }

  #light() {
    const { held, pointed } = state;
    const lit = (style) => (place) => {
      const line = this.#lineOf(place);
      return line ? Decoration.line({ class: style }).range(line.from) : [];
    };
    const heldPlaces = new Set(held ? [held, ...held.parts].map(({ place }) => place) : []);
    const ranges = [
      ...[...heldPlaces].flatMap(lit("held")),
      ...[pointed?.place].flatMap(lit("lit")),
    ];
    const line = this.#lineOf(held?.place);
    const token = line && heldToken(line.text)?.map((offset) => line.from + offset);
    if (token) ranges.push(Decoration.mark({ class: "token" }).range(...token));
    this.view.dispatch({ effects: lights.set(ranges) });
  }

  #reveal(place, y) {
    const line = this.#lineOf(place);
    if (!line) return;
    // CodeMirror's own scrolling would move the row of panes too.
    const { top, bottom } = this.view.lineBlockAt(line.from);
    const { scrollTop, clientHeight } = this.view.scrollDOM;
    const isInView = top >= scrollTop && bottom <= scrollTop + clientHeight;
    if (y === "start" || !isInView)
      this.view.scrollDOM.scrollTop = top - clientHeight / (y === "start" ? 10 : 3);
  }
}

function colourLine({ from, text }, pieces) {
  const offsets = codeUnits(text);
  return pieces.map(([start, end, kind]) => {
    return Decoration.mark({ class: kind }).range(from + offsets[start], from + offsets[end]);
  });
}
