// The part of `scripts/playground.py` that needs Node. It runs in a copy of this folder, which also
// has node_modules, given.json and toyc's Python in packages/. The site's files go to site/.

import { createHash } from "node:crypto";
import { copyFileSync, readFileSync, readdirSync, renameSync } from "node:fs";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";
import { ENVIRONMENT, HOME } from "./scripts/home.js";

const BUNDLING = { bundle: true, minify: true, logLevel: "error" };

async function precompile() {
  const python = await loadPyodide({ env: ENVIRONMENT });
  for (const [folder, root] of [
    ["/work", "."],
    [HOME, "packages"],
  ]) {
    python.FS.mkdir(folder);
    python.mountNodeFS(folder, root);
  }
  python.runPython(readFileSync("precompile.py", "utf8"));
  for (const name of ["toyc.zip", "python.zip"]) renameSync(name, `site/${name}`);
  copyFileSync("node_modules/pyodide/pyodide.asm.wasm", "site/pyodide.wasm");
}

/** Each one's size is for the progress bar, and its digest keeps a browser from using an old one. */
function describeFiles() {
  return readdirSync("site")
    .sort()
    .map((name) => {
      const content = readFileSync(`site/${name}`);
      const digest = createHash("sha256").update(content).digest("hex").slice(0, 12);
      return { name, size: content.length, digest };
    });
}

// Node would print the line at fault, which is all of Pyodide.
await precompile().catch(({ message }) => {
  console.error(message);
  process.exit(1);
});
const { info } = JSON.parse(readFileSync("node_modules/pyodide/pyodide-lock.json", "utf8"));
await build({
  ...BUNDLING,
  entryPoints: ["scripts/worker.js"],
  outfile: "site/worker.js",
  format: "esm",
  external: ["node:*", "ws"],
  define: { LOCK_FILE: JSON.stringify({ info, packages: {} }) },
});
await build({
  ...BUNDLING,
  entryPoints: ["scripts/main.js"],
  outfile: "site/playground.js",
  alias: { viewer: "./viewer" },
  define: { FILES: JSON.stringify(describeFiles()), GIVEN: readFileSync("given.json", "utf8") },
});
