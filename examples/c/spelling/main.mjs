// toyc --shared --target wasm32-wasi spelling.toy && node main.mjs

import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const wasi = new WASI({ version: "preview1" });
const imports = { wasi_snapshot_preview1: wasi.wasiImport };
const { instance } = await WebAssembly.instantiate(readFileSync("spelling.wasm"), imports);
wasi.initialize(instance);
const library = instance.exports;

// Any call may grow the memory, so each use takes a new view of it.
const bytes = () => new Uint8Array(library.memory.buffer);

function withText(text, call) {
  const encoded = new TextEncoder().encode(text + "\0");
  const address = library.spelling_alloc(encoded.length);
  bytes().set(encoded, address);
  const result = call(address);
  library.spelling_free(address);
  return result;
}

function suggest(word, most) {
  const address = withText(word, (text) => library.suggest(text, most));
  if (!address) return null;
  const found = new TextDecoder().decode(bytes().subarray(address, bytes().indexOf(0, address)));
  library.spelling_free(address);
  return found;
}

withText("parser compiler linker", library.learn);
const found = library.spelling_alloc(3 * Int32Array.BYTES_PER_ELEMENT);
withText("linter", (text) => library.distances(text, found, 3));
console.log(new Int32Array(library.memory.buffer, found, 3).join(" "));
library.spelling_free(found);
for (const typed of ["compyler", "banana"]) {
  console.log(`${typed}: ${suggest(typed, 2) ?? "no idea"}`);
}
