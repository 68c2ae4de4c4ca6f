// The compiler, in a worker. Ending the worker is the only way to stop Python, so Stop does that.

import { update } from "viewer/state.js";

const TOO_DEEP = "this is nested too deeply for the browser's stack; toyc itself may manage it";

export class Stopped extends Error {}

let downloading;

/** Each file is fetched once, and kept for every worker. */
function download() {
  const total = FILES.reduce((sum, { size }) => sum + size, 0);
  let loaded = 0;
  const count = (chunk, controller) => {
    update({ loading: { loaded: (loaded += chunk.length), total } });
    controller.enqueue(chunk);
  };
  const fetchOne = async ({ name, digest }) => {
    if (location.protocol === "file:") throw new Error("this page must come from a web server");
    const response = await fetch(`${name}?${digest}`);
    if (!response.ok) throw new Error(`cannot fetch ${name}: status ${response.status}`);
    const counted = response.body.pipeThrough(new TransformStream({ transform: count }));
    return [name, await new Response(counted).blob()];
  };
  downloading ??= Promise.all(FILES.map(fetchOne)).then(Object.fromEntries);
  downloading.catch(() => (downloading = null));
  return downloading;
}

export class Engine {
  #worker = null;
  #job = null;
  #hasRunPlugin = false;

  /** One request at a time. It throws `Stopped`, or an error that says why Python died. */
  ask(action, request, onWrite) {
    // A plug-in may have changed toyc's own modules.
    if (this.#hasRunPlugin && request.plugin === null) this.stop();
    this.#hasRunPlugin = request.plugin !== null;
    return new Promise((resolve, reject) => {
      const job = (this.#job = { resolve, reject, onWrite });
      const send = (files) => {
        if (job === this.#job) this.#started(files).postMessage({ action, request });
      };
      download().then(send).catch(reject);
    });
  }

  /** So that the next request need not wait for Python to start. */
  async prepare() {
    this.#started(await download());
  }

  stop(why = new Stopped()) {
    this.#worker?.terminate();
    this.#job?.reject(why);
    this.#worker = this.#job = null;
  }

  #started(files) {
    if (this.#worker) return this.#worker;
    // A worker from a blob is under the page's policy, which keeps a plug-in from other hosts too.
    files.url ??= URL.createObjectURL(new Blob([files["worker.js"]], { type: "text/javascript" }));
    const worker = (this.#worker = new Worker(files.url, { type: "module" }));
    worker.addEventListener("message", ({ data: { reply, written, failure } }) => {
      if (worker !== this.#worker) return;
      if (written) this.#job.onWrite(written);
      else if (reply) this.#job.resolve(JSON.parse(reply));
      else this.stop(new Error(failure === "stack" ? TOO_DEEP : failure));
    });
    worker.addEventListener("error", ({ message }) => {
      if (worker === this.#worker) this.stop(new Error(message ?? "the worker would not start"));
    });
    worker.postMessage({ files });
    return worker;
  }
}
