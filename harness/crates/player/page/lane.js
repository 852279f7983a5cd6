// One search within the player: its board, its numbers and its sentence.
//
// It is called a lane because two searches can race side by side.

import { counted, html, readouts, sentence, setAttributes } from "../../web/page/dom.js";
import { Board, problemOf, queensOf } from "./board.js";
import { levelWith } from "./costs.js";
import { finalPopulation } from "./population.js";

/** @import { Queens } from "./board.js" */
/** @import { Square } from "./costs.js" */
/** @import { Point, Series } from "./curve.js" */

/**
 * @typedef {object} Facts One state of `solve --trace --format json`.
 * @property {number} index
 * @property {number} step
 * @property {number} evaluations
 * @property {number} cost
 * @property {string} next
 * @property {Square[]} next_squares
 * @property {string} kind
 * @property {string} sentence
 * @property {{ change: string, squares: Square[] }} [proposal]
 * @property {number} [better_neighbours]
 * @property {number} [missing]
 * @property {number} [mean_cost]
 * @property {Square[]} [open]
 * @property {Square[]} [tabu]
 * @typedef {Facts & Queens} State
 */

/**
 * @typedef {object} Trial What `solve --trace --format json` prints.
 * @property {State[]} trace
 * @property {number} trace_omitted
 * @property {boolean} solved
 * @property {string} stop
 * @property {number} steps
 * @property {number} restarts
 * @property {number} evaluations
 * @property {string} config
 * @property {string} [title]
 * @property {string} [step_meaning]
 * @property {string} board_size
 * @property {number} n
 * @property {string} rules
 */

export class Lane {
  #figures = html("dl", { class: "readouts" });
  #sentence = html("p", { class: "sentence" });

  /**
   * @param {Trial} trial
   * @param {string} name What tells this search from the other one in a race.
   * @param {string} style The class that gives it a colour.
   * @param {(state: State) => number} timeOf
   */
  constructor(trial, name, style, timeOf) {
    this.trial = trial;
    this.name = name;
    this.style = style;
    this.timeOf = timeOf;
    this.board = new Board(problemOf(trial));
    this.isPopulation = trial.trace.some((state) => state.mean_cost !== undefined);
    this.isPlacing = trial.trace.some((state) => state.missing);
    const outcome = trial.solved ? "Solved" : "Not solved";
    const restarts = trial.restarts ? ` and ${counted(trial.restarts, "restart")}` : "";
    const work = `${counted(trial.steps, "step")}${restarts}`;
    this.element = html(
      "section",
      { class: "lane" },
      html(
        "header",
        {},
        html("h2", {}, html("i", { class: `dash ${style}` }), trial.title ?? name),
        html("p", { class: "quiet" }, html("code", {}, name), ` ${outcome} after ${work}.`),
      ),
      this.board.element,
      html("div", { class: "story" }, this.#figures, this.#sentence, ...finalPopulation(trial)),
    );
  }

  /**
   * The point of a state on the curve. A population has a second point, for its mean cost.
   * @param {State} state
   * @returns {(Point | undefined)[]}
   */
  points(state) {
    const time = this.timeOf(state);
    const mean = state.mean_cost;
    /** @type {Point} */
    const own = [time, state.cost + (state.missing ?? 0)];
    return this.isPopulation ? [own, mean === undefined ? undefined : [time, mean]] : [own];
  }

  /** @returns {Series[]} */
  series() {
    const cost = this.isPlacing ? "queens still to place" : "cost";
    const names = this.isPopulation ? ["best cost", "mean cost"] : [cost];
    return names.map((name, index) => ({
      name,
      style: index ? `${this.style} mean` : this.style,
      points: this.trial.trace
        .map((state) => this.points(state)[index])
        .filter((point) => point !== undefined),
    }));
  }

  /**
   * @param {number} position The place of a state in the trace.
   * @param {boolean} showsCosts
   * @param {boolean} isPlaying
   */
  show(position, showsCosts, isPlaying) {
    const [state, following] = this.trial.trace.slice(position, position + 2);
    // A move that was proposed is drawn even if it was refused.
    const { change, squares } = state.proposal ?? {
      change: state.next,
      squares: state.next_squares,
    };
    this.board.draw({
      queens: queensOf(state) ?? [],
      showsCosts: showsCosts && state.kind !== "solved",
      arrows: this.#arrows(change, squares),
      isRefused: state.next === "stay",
      targets: change === "place" ? squares : [],
      open: state.open,
      tabu: state.tabu,
    });
    this.#figures.replaceChildren(
      ...readouts([
        ["step", state.step],
        this.isPlacing
          ? ["to place", state.missing ?? 0]
          : [this.isPopulation ? "best cost" : "cost", state.cost],
        ["mean cost", state.mean_cost],
        ["better neighbours", state.better_neighbours],
        ["evaluations", state.evaluations],
      ]),
    );
    const skipped = following ? following.index - state.index - 1 : 0;
    const gap = html(
      "span",
      { class: "quiet" },
      ` The player then skips ${counted(skipped, "state")}.`,
    );
    setAttributes(this.#sentence, {
      "data-kind": state.kind,
      "aria-live": isPlaying ? "off" : "polite",
    });
    this.#sentence.replaceChildren(...sentence(state.sentence), ...(skipped ? [gap] : []));
  }

  /**
   * The two ends of each arrow that shows a change.
   * @param {string} change
   * @param {Square[]} squares
   */
  #arrows(change, squares) {
    if (change === "move") return [squares];
    if (change !== "swap") return [];
    const [one, other] = squares;
    return [
      [one, levelWith(this.board.problem, one, other)],
      [other, levelWith(this.board.problem, other, one)],
    ];
  }
}
