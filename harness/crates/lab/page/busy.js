// Work that takes time: newer work replaces it, and the user can stop it.

import { afterPress } from "./press.js";

/**
 * Waits until the page may change again, and says whether the work is still wanted by then.
 * @param {number} milliseconds The least that it waits.
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  await afterPress();
  return !signal.aborted;
}

/** Lets only the latest piece of work go on. To begin a new one aborts the one before. */
export class Latest {
  #controller = new AbortController();

  /** Ends the work that is under way, and gives the signal for the next. */
  begin() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}

let awaited = new AbortController();
document.querySelector("#busy button")?.addEventListener("click", () => awaited.abort());

/**
 * Says what the page is `doing` until `work` ends, and offers to stop it. It replaces earlier work.
 * @template T
 * @param {string} doing
 * @param {AbortSignal} signal
 * @param {(signal: AbortSignal) => Promise<T>} work
 * @returns {Promise<T | undefined>} Nothing if it was stopped.
 */
export async function stoppable(doing, signal, work) {
  const notice = document.getElementById("busy");
  const own = new AbortController();
  awaited.abort();
  awaited = own;
  notice?.toggleAttribute("hidden", false);
  notice?.firstElementChild?.replaceChildren(doing);
  try {
    return await work(AbortSignal.any([signal, own.signal]));
  } catch (error) {
    if (signal.aborted || !own.signal.aborted) throw error;
  } finally {
    if (awaited === own) notice?.toggleAttribute("hidden", true);
  }
}
