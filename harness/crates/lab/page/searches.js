// Runs the searches of the Search view. Both searches of a race begin from one board, if they can.

import { problemOf, queensOf } from "../../player/page/board.js";
import { given } from "./address.js";
import { spell } from "./editor.js";
import { Refusal } from "./messages.js";
import { ask } from "./server.js";

/** @import { Trial } from "../../player/page/lane.js" */
/** @import { Flags } from "./address.js" */
/** @import { Message } from "./messages.js" */

/** @typedef {{ flags: Flags, printed: Trial, notes: Message[] }} Search */

/**
 * @param {Flags} flags
 * @param {AbortSignal} signal
 * @returns {Promise<Search>}
 */
async function solve(flags, signal) {
  return { flags, ...(await ask("solve", { flags }, signal)) };
}

/**
 * Searches from the given start. An algorithm that cannot begin there makes its own start.
 * @param {Flags} flags
 * @param {AbortSignal} signal
 */
export async function runSearch(flags, signal) {
  try {
    return await solve(flags, signal);
  } catch (error) {
    const { start, ...unstarted } = flags;
    // An error that blames a field is the user's to correct.
    if (!start || !(error instanceof Refusal) || error.field) throw error;
    const size = flags.size ?? (await sizeOfStart(flags, signal));
    return solve({ ...unstarted, size }, signal);
  }
}

/**
 * @param {Flags} flags
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
async function sizeOfStart({ start, base = "", from = "", "queen-mark": mark = "" }, signal) {
  const flags = given({ board: start, base, from, "queen-mark": mark });
  return (await ask("check", { flags }, signal)).printed.board_size;
}

/**
 * Searches by `algorithm` from the board that `first` began with.
 * @param {Search} first
 * @param {string} algorithm
 * @param {AbortSignal} signal
 */
export async function runSecondSearch({ flags, printed }, algorithm, signal) {
  const start = spell(problemOf(printed), startOf(printed));
  const started = flags.start ? flags : { ...flags, start, base: "0" };
  try {
    return await solve({ ...started, algorithm }, signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // A random problem takes no start, for example. The same seed often gives the same one anyway.
    return runSearch({ ...flags, algorithm }, signal);
  }
}

/** @param {Trial} trial */
function startOf(trial) {
  return queensOf(trial.trace[0]) ?? [];
}

/**
 * Why the searches do not begin where the user would expect, if they do not.
 * @param {Search[]} searches
 * @param {boolean} isStartGiven
 */
export function notesOnStarts(searches, isStartGiven) {
  const name = (/** @type {Search} */ { printed }) => `\`${printed.config}\``;
  const unstarted = searches.filter((search) => !search.flags.start);
  if (isStartGiven && unstarted.length)
    return unstarted.map(
      (search) => `${name(search)} cannot begin from the given board, so it makes its own start.`,
    );
  const boards = new Set(searches.map(({ printed }) => String(startOf(printed))));
  if (boards.size === 1) return [];
  const isPopulation = (/** @type {Search} */ { printed }) =>
    printed.trace.some((state) => "mean_cost" in state);
  const population = searches[1].flags.start && searches.findLast(isPopulation);
  return population
    ? [
        `Both searches got the same first board. For ${name(population)}, that board is one of a population, and you see the best board of the population.`,
      ]
    : ["These two searches cannot begin from the same board, so each makes its own start."];
}
