// The boards that a search with a population ended with, as a gallery of small pictures.

import { counted, grouped, html } from "../../web/page/dom.js";
import { Board, problemOf, queensOf } from "./board.js";

/** @import { Problem, Square } from "./costs.js" */

/**
 * @typedef {(number | null)[] | Square[]} Member The row of each column's queen, or a list of
 *   squares.
 */

/**
 * @typedef {object} Population What `solve --format json` says of the boards that a search ended
 *   with.
 * @property {Member[]} [final_population] The best come first, and copies stand together.
 * @property {number[]} [final_population_costs] It has every cost, even if the page has only the
 *   best boards.
 * @property {number} [final_population_distinct]
 * @property {number} [final_population_solutions]
 */

/** More boards than this would make the page slow. */
const MAX_FINAL_BOARDS = 48;
/** A wider board cannot be read at this size. */
const MAX_FINAL_SIDE = 64;

/**
 * The final population of a search, if it has one. Each distinct board is drawn once.
 * @param {Population & Parameters<typeof problemOf>[0]} trial
 * @returns {HTMLElement[]}
 */
export function finalPopulation(trial) {
  const { final_population: boards, final_population_costs: costs } = trial;
  if (!boards || !costs) return [];
  const distinct = trial.final_population_distinct ?? 0;
  const solutions = counted(trial.final_population_solutions ?? 0, "solution");
  const counts = `${counted(costs.length, "board")}, ${grouped(distinct)} distinct, ${solutions}`;

  const summary = html("summary", {}, `Final population: ${counts}`);
  const element = html("details", { class: "population" }, summary);
  // Most visitors never open it, so its boards are drawn only then.
  const draw = () => element.append(...gallery(boards, costs, distinct, problemOf(trial)));
  element.addEventListener("toggle", draw, { once: true });
  return [element];
}

/**
 * @param {Member[]} boards
 * @param {number[]} costs
 * @param {number} distinct
 * @param {Problem} problem
 */
function gallery(boards, costs, distinct, problem) {
  if (Math.max(problem.rows, problem.columns) > MAX_FINAL_SIDE) {
    const tooLarge = `These boards are too large to draw here. The limit is ${MAX_FINAL_SIDE} rows and columns.`;
    return [html("p", { class: "quiet" }, tooLarge)];
  }
  /** @type {number[][]} The places of each board's copies. */
  const groups = [];
  for (const [index, board] of boards.entries()) {
    if (String(board) !== String(boards[index - 1])) groups.push([]);
    groups[groups.length - 1].push(index);
  }
  const cards = groups.slice(0, MAX_FINAL_BOARDS).map((places) => {
    const board = new Board(problem);
    board.draw({ queens: squaresOfMember(boards[places[0]]) });
    // The last board of a shortened list may have more copies.
    const isCut = places.includes(boards.length - 1) && boards.length < costs.length;
    const copies = places.length > 1 ? `, ${grouped(places.length)}${isCut ? "+" : ""} copies` : "";
    const picture = html("div", { class: "board" }, board.picture);
    return html("li", {}, picture, `cost ${grouped(costs[places[0]])}${copies}`);
  });
  const note = `These are the best ${grouped(cards.length)} of the distinct boards.`;
  return [
    html("ul", {}, ...cards),
    html("p", { class: "quiet", hidden: cards.length === distinct }, note),
  ];
}

/** @param {Member} board */
function squaresOfMember(board) {
  if (Array.isArray(board[0])) return /** @type {Square[]} */ (board);
  return queensOf({ board: /** @type {(number | null)[]} */ (board) }) ?? [];
}
