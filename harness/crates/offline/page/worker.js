// Runs the lab's WebAssembly, for one request at a time. `src/lib.rs` describes the other side.
//
// The first message is the WebAssembly itself. Each later one is a request, or the word "drop".

const CLOCK_OF_DATES = 0;
const STANDARD_OUTPUT = 1;
/** WASI's number for a function that does not exist. */
const NOT_SUPPORTED = 52;
/** Output is handed to the browser in parts of this many bytes, which it may keep on disk. */
const PART_BYTES = 1 << 22;

/** A browser that has these can pause WebAssembly while the worker reads its messages. */
const Suspending = Reflect.get(WebAssembly, "Suspending");
const promising = Reflect.get(WebAssembly, "promising");

/** @type {WebAssembly.Memory} */
let memory;
/** @type {Promise<() => number | Promise<number>> | undefined} */
let engine;
let input = new Uint8Array();
/** @type {Blob[]} */
let output = [];
/** @type {Uint8Array<ArrayBuffer>[]} */
let unsent = [];
let unsentBytes = 0;
let isDropped = false;

/**
 * Calls `transfer` on each buffer of a list, and stores how many bytes it moved in all.
 * @param {number} list The address of pairs of an address and a length.
 * @param {number} count
 * @param {number} total The address for the result.
 * @param {(buffer: Uint8Array<ArrayBuffer>) => number} transfer
 */
function eachBuffer(list, count, total, transfer) {
  const pairs = new Uint32Array(memory.buffer, list, 2 * count);
  let bytes = 0;
  for (let index = 0; index < pairs.length; index += 2)
    bytes += transfer(new Uint8Array(memory.buffer, pairs[index], pairs[index + 1]));
  new DataView(memory.buffer).setUint32(total, bytes, true);
  return 0;
}

/** @param {Uint8Array} buffer */
function readInput(buffer) {
  const part = input.subarray(0, buffer.length);
  buffer.set(part);
  input = input.subarray(part.length);
  return part.length;
}

/** @param {Uint8Array<ArrayBuffer>} buffer */
function writeOutput(buffer) {
  unsent.push(buffer.slice());
  unsentBytes += buffer.length;
  if (unsentBytes >= PART_BYTES) closePart();
  return buffer.length;
}

/** @param {Uint8Array} buffer */
function writeError(buffer) {
  console.error(new TextDecoder().decode(buffer));
  return buffer.length;
}

function closePart() {
  output.push(new Blob(unsent));
  unsent = [];
  unsentBytes = 0;
}

/** @type {Record<string, (...numbers: number[]) => number>} What Rust's standard library calls. */
const WASI = {
  clock_time_get(clock, _precision, result) {
    const milliseconds = clock === CLOCK_OF_DATES ? Date.now() : performance.now();
    new DataView(memory.buffer).setBigUint64(result, BigInt(Math.round(milliseconds * 1e6)), true);
    return 0;
  },
  random_get(address, length) {
    crypto.getRandomValues(new Uint8Array(memory.buffer, address, length));
    return 0;
  },
  environ_sizes_get(count, bytes) {
    for (const address of [count, bytes]) new DataView(memory.buffer).setUint32(address, 0, true);
    return 0;
  },
  fd_read: (_stream, list, count, total) => eachBuffer(list, count, total, readInput),
  fd_write: (stream, list, count, total) =>
    eachBuffer(list, count, total, stream === STANDARD_OUTPUT ? writeOutput : writeError),
  sched_yield: () => 0,
};

/**
 * Resolves after the messages that are waiting. A timer would take 4 ms, and longer in a hidden
 * tab.
 */
function readMessages() {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(null);
  return new Promise((resolve) => {
    port2.onmessage = () => {
      port2.close();
      resolve(isDropped);
    };
  });
}

/** @param {ArrayBuffer} bytes */
async function startEngine(bytes) {
  const { instance } = await WebAssembly.instantiate(bytes, {
    wasi_snapshot_preview1: new Proxy(WASI, {
      get: (known, name) => Reflect.get(known, name) ?? (() => NOT_SUPPORTED),
    }),
    lab: { is_dropped: Suspending ? new Suspending(readMessages) : () => false },
  });
  memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
  return promising?.(instance.exports.answer) ?? instance.exports.answer;
}

/** @param {string} request */
async function serve(request) {
  isDropped = false;
  input = new TextEncoder().encode(request);
  output = [];
  try {
    const answer = await engine;
    const isAnswer = Boolean(await answer?.());
    closePart();
    postMessage({ isAnswer, body: new Blob(output) });
  } catch (error) {
    // It has run out of memory, or met a fault. Either way it cannot go on.
    console.error(error);
    postMessage(null);
  }
}

addEventListener("message", ({ data }) => {
  if (!engine) engine = startEngine(data);
  else if (data === "drop") isDropped = true;
  else serve(data);
});
