// Asks the lab's Rust code, and says so if it has gone. That code is a server, unless this page is
// the lab as one file. Such a file brings its own transport, and nothing else differs.

import { saveAddress } from "../../web/page/save.js";
import { Refusal } from "./messages.js";
import { afterPress } from "./press.js";

/**
 * @typedef {object} Transport
 * @property {(path: string, body: string, signal?: AbortSignal) => Promise<Response>} send
 * @property {(path: string) => Promise<string>} addressOfFile It fails with the JSON of a refusal.
 */

/** @type {Transport} */
const transport = Reflect.get(window, "labTransport") ?? {
  send: (path, body, signal) => fetch(path, { method: "POST", body, signal }),
  addressOfFile: async (path) => path,
};

/**
 * @param {string} name
 * @param {object} question
 * @param {AbortSignal} [signal] The server drops the work if this aborts.
 */
export async function ask(name, question, signal) {
  const reply = await transport
    .send(`api/${name}`, JSON.stringify(question), signal)
    .then(async (response) => ({ isRefusal: !response.ok, json: await response.json() }))
    .catch(() => undefined);
  await afterPress();
  signal?.throwIfAborted();
  document.getElementById("lost")?.toggleAttribute("hidden", reply !== undefined);
  if (!reply) throw new DOMException("The server is lost", "AbortError");
  if (reply.isRefusal) throw new Refusal(reply.json);
  return reply.json;
}

/**
 * Saves a file of a sweep. It may be too large for the page to hold, so the browser fetches it. A
 * browser does not tell the page if that fails, so the page first asks whether it can succeed.
 * @param {string} id
 * @param {string} name
 */
export async function download(id, name) {
  await ask("require-sweep", { id });
  const address = await transport.addressOfFile(`files/${id}/${name}`).catch((refusal) => {
    throw new Refusal(refusal);
  });
  saveAddress(name, address);
}
