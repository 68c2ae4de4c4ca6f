// The recording that `recording.py` made.
//
// Panes show *rows*: { text, place, notation, section }. A place is the number of a source line, or
// 0 for none. A *section* is the rows of one function: { name, rows }.

export let recording = { stages: [], sources: [], analyses: [], places: [["", 0]] };

/** By file, what tells it from the others in a gutter. A program of one file needs none. */
let fileLabels = new Map();

export function loadProgram(data) {
  recording = data;
  const names = data.sources.map(({ name }) => name);
  const stems = names.map((name) => name.replace(/^.*[/\\]|\.\w+$/g, ""));
  const isClear = (stem) => stems.indexOf(stem) === stems.lastIndexOf(stem);
  const labels = names.map((name, index) => [name, isClear(stems[index]) ? stems[index] : name]);
  fileLabels = new Map(names.length > 1 ? labels : []);
}

export async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(inflated).json();
}

export function fileOf(place) {
  return recording.places[place][0];
}

export function lineOf(place) {
  return recording.places[place][1];
}

export function findPlace(file, line) {
  const isWanted = (each) => each[0] === file && each[1] === line;
  return Math.max(recording.places.findIndex(isWanted), 0);
}

export function labelOf(place) {
  return place ? [fileLabels.get(fileOf(place)), lineOf(place)].filter(Boolean).join(":") : "";
}

export function sourceNamed(file) {
  return recording.sources.find(({ name }) => name === file);
}

/** The rows of a `Listing`, and its functions. */
export function readListing({ lines, places, sections }, notation) {
  const rows = lines.map((text, index) => ({ text, place: places[index], notation }));
  return {
    rows,
    sections: sections.map(([name, start, end]) => makeSection(name, rows.slice(start, end))),
  };
}

export function makeSection(name, rows) {
  const section = { name, rows };
  for (const row of rows) row.section = section;
  return section;
}

export function noticeRow(text, style = "notice") {
  return { text, place: 0, style };
}

export function joinSections(sections) {
  const filled = sections.filter(({ rows }) => rows.length > 0);
  return filled.flatMap(({ rows }, index) => (index ? [{ text: "", place: 0 }, ...rows] : rows));
}
