// Finding text. A pane draws only the rows near its window, so the browser's own search cannot.

import { state } from "./state.js";

let pattern = { search: "", regex: null };

/** The [start, end] of each match. Case counts only if the search has a capital. */
export function matchesIn(text) {
  const { search } = state;
  if (!search) return [];
  if (search !== pattern.search) {
    const flags = search === search.toLowerCase() ? "gi" : "g";
    pattern = { search, regex: new RegExp(search.replace(/\W/g, "\\$&"), flags) };
  }
  return [...text.matchAll(pattern.regex)].map(({ index, 0: { length } }) => [
    index,
    index + length,
  ]);
}

export function isFound(row) {
  return !row.standsIn && matchesIn(row.text).length > 0;
}

/** The row after `current`, or before it, going round. From none, it is the first or the last. */
export function nextFound(found, current, distance) {
  const at = found.indexOf(current);
  return found.at((at < 0 ? Math.min(distance, 0) : at + distance) % found.length);
}
