// A draft as the letters that a link holds.

/** The fields are those of `Request` in Python. A `plugin` of null is the sample, untouched. */
export const BLANK = {
  name: "",
  text: "",
  level: 2,
  passes: "",
  plugin: null,
  input: "",
  arguments: "",
};
/** In bytes. A short link could otherwise unpack to more than the tab can hold. */
const LARGEST_LINK = 2_000_000;
const PLAIN_NAME = /^\w[\w-]{0,60}\.[\w-]{1,20}$/;

export async function packDraft(draft) {
  const said = Object.entries(draft).filter(([key, value]) => value !== BLANK[key]);
  const text = new Blob([JSON.stringify(Object.fromEntries(said))]).stream();
  const packed = await new Response(text.pipeThrough(new CompressionStream("deflate"))).bytes();
  const letters = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  return letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function inflate(letters) {
  const binary = atob(letters.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  let size = 0;
  const limit = (chunk, controller) => {
    if ((size += chunk.length) > LARGEST_LINK) throw new RangeError("too large");
    controller.enqueue(chunk);
  };
  const text = packed.stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(text.pipeThrough(new TransformStream({ transform: limit }))).text();
}

/** It throws if the letters are damaged. Anything may stand in a link, so each field is checked. */
export async function unpackDraft(letters) {
  const given = JSON.parse(await inflate(letters));
  const field = ([key, blank]) => {
    const value = typeof given[key] === typeof (blank ?? "") ? given[key] : blank;
    // The editor would change other line ends, and then no result would be for its text.
    return [key, typeof value === "string" ? value.replace(/\r\n?/g, "\n") : value];
  };
  const draft = Object.fromEntries(Object.entries(BLANK).map(field));
  return { ...draft, name: PLAIN_NAME.test(draft.name) ? draft.name : "program.toy" };
}
