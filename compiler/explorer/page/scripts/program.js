// The recording that `recording.py` put in the page.
//
// Panes show *rows*: { text, place, notation, section }. A place is the number of a source line, or
// 0 for none. A *section* is the rows of one function: { name, rows }.

export const recording = JSON.parse(document.getElementById("recording").textContent);

export async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(inflated).json();
}

export function lineOf(place) {
  return recording.places[place][1];
}

export function describePlace(place) {
  return recording.places[place].join(":");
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
