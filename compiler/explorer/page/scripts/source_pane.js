// The source, one file at a time.

import { codeUnits, counted, fillPicker, picker } from "./dom.js";
import { functions, placesAt, sectionNames } from "./history.js";
import { RowList } from "./list.js";
import { readListing, recording, sourceNamed, unpack } from "./program.js";
import { state, update, watch } from "./state.js";

export function fillSource(pane) {
  const list = new RowList(pane);
  pane.body.append(list.element);
  addFilePicker(pane);
  return keepFilled(list, ["file"], async () => {
    const source = sourceNamed(state.file);
    const { rows } = readListing(source);
    const [pieces, fruitful] = [await unpack(source.pieces), fruitfulPlaces()];
    rows.forEach((row, index) => {
      const offsets = codeUnits(row.text);
      row.pieces = pieces[index].map(([start, end, kind]) => [offsets[start], offsets[end], kind]);
      Object.assign(row, { number: index + 1, isSource: true, barren: !fruitful.has(row.place) });
    });
    pane.detail.textContent = counted(rows.length, "line");
    return rows;
  });
}

/** The lines that make code. */
export function fruitfulPlaces() {
  return new Set(sectionNames.flatMap((name) => [...placesAt(name, 0)]));
}

export function chosenFunctionPlace() {
  return functions.find(({ name }) => name === state.function)?.place ?? 0;
}

export function addFilePicker(pane) {
  const files = picker("File", (file) => update({ file }));
  const refresh = () => {
    const names = recording.sources.map(({ name }) => name);
    fillPicker(files, names, state.file);
    files.hidden = names.length === 1;
  };
  pane.detail.before(files);
  watch(["file", "recording"], refresh, pane.signal);
  refresh();
}

/** For the lists that hold whole files. They read their rows again when one of `keys` changes. */
export function keepFilled(list, keys, readRows) {
  const { signal } = list.pane;
  let latest;
  const refresh = async (changed) => {
    const reading = (latest = readRows());
    const rows = await reading;
    if (reading !== latest || signal.aborted) return;
    if (changed.includes("recording")) return list.replace(rows);
    list.show(rows);
    if (!state.held) list.putAtTop(chosenFunctionPlace());
  };
  watch([...keys, "recording"], refresh, signal);
  const keepFunctionInView = (changed) => {
    if (!changed.includes("held")) list.putAtTop(chosenFunctionPlace());
  };
  watch(["function"], keepFunctionInView, signal);
  return refresh([]);
}
