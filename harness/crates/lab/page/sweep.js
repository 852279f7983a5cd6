// An experiment that the server runs, for a short time in each request.
//
// It belongs to no view, so it goes on while the user looks at another.

import { counted, grouped } from "../../web/page/dom.js";
import { address } from "./address.js";
import { Latest } from "./busy.js";
import { storage } from "./storage.js";

/** @import { Flags } from "./address.js" */
/** @import { Look, Results } from "./results.js" */

/** Each unit of time, in seconds. */
const TIME_UNITS = { year: 365 * 86_400, day: 86_400, hour: 3600, minute: 60, second: 1 };

/** @param {number} seconds */
function roughTime(seconds) {
  // "2 hours" may be off by a quarter, but "1 hour" could be off by half.
  for (const [unit, length] of Object.entries(TIME_UNITS)) {
    if (seconds >= 2 * length) return counted(Math.round(seconds / length), unit);
  }
  return counted(Math.max(1, Math.round(seconds)), "second");
}

export class Sweep {
  /** @type {Look | undefined} There is none until the server has accepted the experiment. */
  look;
  isRunning = false;
  #latest = new Latest();
  #results;
  #onChange;

  /**
   * @param {Flags} flags
   * @param {Results} results Where it is shown.
   * @param {() => void} onChange
   */
  constructor(flags, results, onChange) {
    this.flags = flags;
    this.#results = results;
    this.#onChange = onChange;
    // The server holds its latest sweeps, so a reload or Back need not run one again.
    const key = address("experiment", flags);
    this.id =
      storage("sessionStorage").getItem(key) ??
      crypto.getRandomValues(new Uint32Array(3)).join("-");
    storage("sessionStorage").setItem(key, this.id);
  }

  /** @param {Flags} flags */
  isOf(flags) {
    return address("experiment", flags) === address("experiment", this.flags);
  }

  /**
   * Shows what the server has of it, once any trials have stopped. It says whether there was any.
   */
  async recall() {
    const signal = this.#latest.begin();
    try {
      this.look = await this.#results.ask("settle", this, signal);
    } catch (error) {
      if (error instanceof DOMException) throw error;
      this.look = undefined;
    }
    this.#onChange();
    return this.look !== undefined;
  }

  /** Runs the trials that it lacks. The same seed gives the same trials, so none is run twice. */
  async run() {
    if (!(await this.recall()) || !this.look?.complete) await this.#advance();
  }

  stop() {
    this.#latest.begin();
    this.isRunning = false;
    this.#onChange();
  }

  async #advance() {
    const signal = this.#latest.begin();
    this.isRunning = true;
    try {
      while (!this.look?.complete) {
        this.#onChange();
        this.look = await this.#results.ask(this.look ? "advance" : "begin", this, signal);
      }
    } finally {
      if (!signal.aborted) this.stop();
    }
  }

  /** How far it is, in words. */
  get status() {
    if (!this.look) {
      if (!this.isRunning) return "Nothing has run.";
      return this.flags.theory ? "Calculating the exact values…" : "Starting…";
    }
    const { complete, trials, planned, seconds_left } = this.look;
    if (complete) return `Finished: ${counted(trials, "trial")}.`;
    const progress = `${grouped(trials)} of ${counted(planned, "trial")}.`;
    const left = seconds_left === null ? "" : ` Time left: about ${roughTime(seconds_left)}.`;
    return `${this.isRunning ? "Running" : "Stopped"}: ${progress}${left}`;
  }

  /** The share of its trials that have run. */
  get progress() {
    if (!this.look) return 0;
    return this.look.complete ? 1 : this.look.trials / this.look.planned;
  }
}
