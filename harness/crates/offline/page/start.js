// Starts the lab as one file. It gives the page a transport that leads to workers, and not to a
// server. The page itself comes out of the WebAssembly, so it is the one that a server would send.

/** @import { Transport } from "../../lab/page/server.js" */

export {};

/** These need no sweep. They have a worker of their own, so they never wait for an experiment. */
const SINGLE_QUESTIONS = ["page", "api/setup", "api/check", "api/solve", "api/page"];
/** The milliseconds for which a browser that cannot pause WebAssembly waits for dropped work. */
const MAX_STOPPING_TIME = 3000;
const OUT_OF_MEMORY = {
  field: null,
  cause: [
    "this needs more memory than the page may use, so its results are gone. Choose a smaller board, fewer trials or a smaller population",
  ],
};

/** @param {string} id */
function textOf(id) {
  return document.getElementById(id)?.textContent ?? "";
}

const workerAddress = URL.createObjectURL(
  new Blob([textOf("worker")], { type: "text/javascript" }),
);
const gzipped = Uint8Array.from(atob(textOf("engine")), (character) => character.charCodeAt(0));
const unzipped = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
const webAssembly = await new Response(unzipped).arrayBuffer();

/** A worker, and the requests that wait for it. */
class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #isAdvancing = false;

  /**
   * @param {string} request
   * @param {AbortSignal} [signal]
   * @returns {Promise<Response>}
   */
  send(request, signal) {
    // A trial may be very long. It gives way to any other request, and runs again afterwards.
    if (this.#isAdvancing) this.#worker?.postMessage("drop");
    const reply = this.#queue.then(() => this.#exchange(request, signal));
    this.#queue = reply.catch(() => {});
    // The page goes on at once, even if the worker needs a moment to stop.
    return new Promise((resolve, reject) => {
      const abort = () => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      reply.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
    });
  }

  /**
   * @param {string} request
   * @param {AbortSignal} [signal]
   */
  async #exchange(request, signal) {
    signal?.throwIfAborted();
    const worker = this.#worker ?? this.#startWorker();
    const { promise, resolve } = Promise.withResolvers();
    const drop = () => {
      worker.postMessage("drop");
      if (!("Suspending" in WebAssembly)) setTimeout(resolve, MAX_STOPPING_TIME, null);
    };
    signal?.addEventListener("abort", drop);
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve(null);
    worker.postMessage(request);
    this.#isAdvancing = request.startsWith("api/advance");
    const reply = await promise;
    this.#isAdvancing = false;
    signal?.removeEventListener("abort", drop);
    if (reply) return new Response(reply.body, { status: reply.isAnswer ? 200 : 400 });
    worker.terminate();
    this.#worker = undefined;
    return Response.json(OUT_OF_MEMORY, { status: 500 });
  }

  #startWorker() {
    this.#worker = new Worker(workerAddress);
    this.#worker.postMessage(webAssembly);
    return this.#worker;
  }
}

const singleEngine = new Engine();
const sweepEngine = new Engine();
let latestFile = "";

/** @type {Transport} */
const labTransport = {
  send(path, body, signal) {
    const engine = SINGLE_QUESTIONS.includes(path) ? singleEngine : sweepEngine;
    return engine.send(`${path}\n${body}`, signal);
  },
  async addressOfFile(path) {
    const response = await labTransport.send(path, "");
    if (!response.ok) throw await response.json();
    // A file may be large, so only one is kept. A download that has begun keeps its own.
    URL.revokeObjectURL(latestFile);
    const type = "application/octet-stream";
    latestFile = URL.createObjectURL(new Blob([await response.blob()], { type }));
    return latestFile;
  },
};
Object.assign(window, { labTransport });

const page = await (await labTransport.send("page", "")).json();
if (page.html) {
  document.documentElement.innerHTML = page.html;
  const style = Object.assign(document.createElement("style"), { textContent: page.style });
  const script = Object.assign(document.createElement("script"), {
    type: "module",
    textContent: page.script,
  });
  document.head.append(style, script);
}
