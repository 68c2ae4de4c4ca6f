// Runs toyc under Pyodide. The first message brings the site's files, and each later one a request.

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { ENVIRONMENT, HOME } from "./home.js";

async function startToyc(files) {
  // The page has fetched everything, so Pyodide's own requests never leave the worker.
  const served = {
    "pyodide.asm.wasm": files["pyodide.wasm"],
    "python_stdlib.zip": files["python.zip"],
  };
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(served[String(url).split("/").at(-1)], { headers });
  const indexURL = `${location.origin}/`;
  const how = { indexURL, packageBaseUrl: indexURL, lockFileContents: LOCK_FILE, env: ENVIRONMENT };
  const python = await loadPyodide({ ...how, createPyodideModule, stdin: () => null });
  python.unpackArchive(await files["toyc.zip"].arrayBuffer(), "zip", { extractDir: HOME });
  python.pyimport("importlib").invalidate_caches();
  return python.pyimport("toyc.compiler.playground").answer;
}

let started;

addEventListener("message", async ({ data: { files, action, request } }) => {
  try {
    const answer = await (started ??= startToyc(files));
    const write = (text, isError) => postMessage({ written: { text, isError } });
    if (action) postMessage({ reply: answer(action, JSON.stringify(request), write) });
  } catch (error) {
    postMessage({
      failure: error instanceof RangeError ? "stack" : String(error.message ?? error),
    });
  }
});
