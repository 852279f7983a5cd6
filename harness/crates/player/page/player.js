// Plays one search, or two side by side as a race.
//
// The player goes through ticks. A tick is a moment at which one of the searches moves. In a race,
// time is counted in evaluations, since a step of one algorithm may be far more work than a step of
// the other.

import { button, counted, grouped, html, setAttributes, svg } from "../../web/page/dom.js";
import { MAX_COSTED_SIDE } from "./board.js";
import { Curve } from "./curve.js";
import { Lane } from "./lane.js";

/** @import { Trial, State } from "./lane.js" */

/** The speeds to choose from, in states a second. */
const SPEEDS = [1, 2, 5, 10, 20, 100];
/** The speed starts as the slowest that plays the whole search in this many seconds. */
const SECONDS_TO_PLAY = 20;
/** It never starts faster than this, or the moves could not be followed. */
const FASTEST_STARTING_SPEED = 20;
/** The costs of moves are shown from the start up to this side. On more squares they distract. */
const MAX_SIDE_WITH_COSTS_AT_FIRST = 16;
/** A queen slides for half of each step, but for no more than this many milliseconds. */
const LONGEST_SLIDE = 250;
const ICONS = {
  first: "M5 5h2v14H5zM19 5v14L8 12z",
  back: "M14.5 5l1.6 1.6-5.4 5.4 5.4 5.4-1.6 1.6-7-7z",
  play: "M7 4.5v15L19.5 12z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  step: "M9.5 5L7.9 6.6l5.4 5.4-5.4 5.4L9.5 19l7-7z",
  last: "M17 5h2v14h-2zM5 5v14l11-7z",
};

/** Whether the focus was last moved with the keyboard, and not by a click. */
let isFocusByKeys = false;
document.addEventListener("focusin", ({ target }) => {
  isFocusByKeys = target instanceof Element && target.matches(":focus-visible");
});

export class Player {
  #tick = 0;
  #timer = 0;
  #toggle = button({ class: "primary play" }, () => this.#playOrPause());
  #speed = html(
    "select",
    { "aria-label": "Steps a second" },
    ...SPEEDS.map((speed) => new Option(`${speed}/s`, `${speed}`)),
  );
  #costs = html("input", { type: "checkbox" });
  #ended = new AbortController();
  #onStop;
  /** @type {Record<string, { shape: keyof typeof ICONS, name: string, tick: () => number }>} */
  #jumps = {
    Home: { shape: "first", name: "To the start", tick: () => 0 },
    ArrowLeft: { shape: "back", name: "Back", tick: () => this.#tick - 1 },
    ArrowRight: { shape: "step", name: "Step", tick: () => this.#tick + 1 },
    End: { shape: "last", name: "To the end", tick: () => Infinity },
  };

  /**
   * @param {Trial[]} searches
   * @param {number} step Where to begin.
   * @param {(step: number) => void} onStop It is told where the user has stopped, for the address
   *   of the page. Browsers limit how often an address may change, so it is not told of every step.
   */
  constructor(searches, step, onStop) {
    const trials = searches.map(withAllItsWork);
    this.isRace = trials.length > 1;
    this.#onStop = onStop;
    const timeOf = (/** @type {State} */ state) => (this.isRace ? state.evaluations : state.index);
    this.lanes = trials.map(
      (trial, index) => new Lane(trial, laneName(trials, index), index ? "other" : "own", timeOf),
    );
    this.ticks = timeline(trials, timeOf);
    this.curve = this.#makeCurve();

    const lanes = this.lanes.map((lane) => lane.element);
    const controls = this.#makeControls();
    const transport = html("div", { class: "transport" }, controls, this.curve.element);
    const notes = html("div", { class: "words quiet" }, ...this.lanes.flatMap(noteOnThinning));
    notes.append(...glossary(this.lanes).map((text) => html("p", {}, text)));
    this.element = this.isRace
      ? html("div", { class: "player race" }, transport, ...lanes, notes)
      : html("div", { class: "player" }, ...lanes, transport, notes);

    transport.addEventListener("click", () => this.#reportPosition());
    this.curve.slider.addEventListener("lostpointercapture", () => this.#reportPosition());
    const { signal } = this.#ended;
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    document.addEventListener("keyup", (event) => this.#onKey(event), { signal });
    this.#jump(this.isRace ? step : this.#nearestTick(step));
  }

  get isPlaying() {
    return this.#timer !== 0;
  }

  play() {
    const last = this.ticks.length - 1;
    const wait = () => {
      const delay = 1000 / Number(this.#speed.value);
      this.element.style.setProperty("--glide", `${Math.min(delay / 2, LONGEST_SLIDE)}ms`);
      this.#timer = this.#tick < last ? setTimeout(advance, delay) : 0;
      this.#show();
      if (!this.isPlaying) this.#reportPosition();
    };
    const advance = () => {
      this.#tick++;
      wait();
    };
    this.#jump(this.#tick < last ? this.#tick : 0);
    wait();
  }

  pause() {
    this.#jump(this.#tick);
  }

  /** Stops, and no longer listens to the keyboard, so that another player can. */
  end() {
    this.pause();
    this.#ended.abort();
  }

  #makeCurve() {
    const seek = (/** @type {number} */ time) => this.#jump(this.#nearestTick(time));
    if (this.isRace) {
      const series = this.lanes.flatMap((lane) =>
        lane.series().map((line) => ({ ...line, name: `${line.name} of ${lane.name}` })),
      );
      return new Curve(series, [], "evaluations", this.ticks[this.ticks.length - 1].time, seek);
    }
    const [lane] = this.lanes;
    const beforeRestarts = lane.trial.trace.filter((state) => state.next === "restart");
    const restarts = beforeRestarts.map((state) => state.index + 1);
    return new Curve(lane.series(), restarts, "steps", lane.trial.steps, seek);
  }

  #makeControls() {
    const { board, isPlacing, isPopulation } = this.lanes[0];
    const side = Math.max(board.problem.rows, board.problem.columns);
    const hasCosts = side <= MAX_COSTED_SIDE && this.lanes.some((lane) => !lane.isPlacing);
    this.#costs.checked = side <= MAX_SIDE_WITH_COSTS_AT_FIRST && !isPlacing && !isPopulation;
    this.#costs.addEventListener("change", () => this.#show());
    const isFastEnough = (/** @type {number} */ speed) =>
      this.ticks.length <= SECONDS_TO_PLAY * speed || speed >= FASTEST_STARTING_SPEED;
    this.#speed.value = `${SPEEDS.find(isFastEnough)}`;

    const buttons = Object.values(this.#jumps).map(({ shape, name, tick }) =>
      button({ "aria-label": name }, () => this.#jump(tick()), icon(shape)),
    );
    return html(
      "div",
      { class: "controls" },
      html("div", {}, ...buttons.toSpliced(2, 0, this.#toggle)),
      html("div", {}, this.#speed, html("label", { hidden: !hasCosts }, this.#costs, "Move costs")),
    );
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    const isOurs = (key === " " || key in this.#jumps) && !(altKey || ctrlKey || metaKey);
    const isForTarget = target instanceof Element && usesKeyItself(target, key);
    if (!isOurs || isForTarget || !this.element.checkVisibility()) return;
    event.preventDefault();
    if (event.type === "keyup") this.#reportPosition();
    else if (key === " ") this.#playOrPause();
    else this.#jump(this.#jumps[key].tick());
  }

  #playOrPause() {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  /** In a race, two ticks can have the same time. So the number of the tick is reported there. */
  #reportPosition() {
    this.#onStop(this.isRace ? this.#tick : this.ticks[this.#tick].time);
  }

  /** @param {number} time */
  #nearestTick(time) {
    const distance = (/** @type {number} */ tick) => Math.abs(this.ticks[tick].time - time);
    let nearest = 0;
    for (const tick of this.ticks.keys()) {
      if (distance(tick) < distance(nearest)) nearest = tick;
    }
    return nearest;
  }

  /** @param {number} tick Where to pause. */
  #jump(tick) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#tick = Math.max(0, Math.min(tick, this.ticks.length - 1));
    this.element.style.removeProperty("--glide");
    this.#show();
  }

  #show() {
    const { time, positions } = this.ticks[this.#tick];
    const states = this.lanes.map((lane, index) => {
      lane.show(positions[index], this.#costs.checked, this.isPlaying);
      return lane.trial.trace[positions[index]];
    });
    this.curve.show(
      time,
      this.lanes.flatMap((lane, index) => lane.points(states[index])),
    );
    setAttributes(this.curve.slider, {
      "aria-valuenow": this.#tick,
      "aria-valuemax": this.ticks.length - 1,
      "aria-valuetext": states.map((state) => `step ${state.step}, cost ${state.cost}`).join("; "),
    });
    // A click is lost if the element under it is replaced. So the label changes only if it must.
    const label = this.isPlaying ? "Pause" : "Play";
    if (this.#toggle.textContent !== label)
      this.#toggle.replaceChildren(icon(this.isPlaying ? "pause" : "play"), label);
  }
}

/**
 * Whether the element that has the focus needs this key, so that the player must leave it alone.
 * @param {Element} element
 * @param {string} key
 */
function usesKeyItself(element, key) {
  if (key !== " ") return element.matches("input:not([type=checkbox]), select, textarea");
  // Space presses a button that was reached with the keyboard. After a click on one, it plays.
  const isPressed = isFocusByKeys && element.matches("summary, button");
  return isPressed || element.matches("input, select, textarea");
}

/**
 * A search still works after it has reached its last board, to find that no move helps. The last
 * state gets that work, so that the player ends on the same count as the search.
 * @param {Trial} trial
 * @returns {Trial}
 */
function withAllItsWork(trial) {
  const last = trial.trace[trial.trace.length - 1];
  const evaluations = trial.evaluations ?? last.evaluations;
  return { ...trial, trace: trial.trace.with(-1, { ...last, evaluations }) };
}

/**
 * @param {Trial[]} trials
 * @param {number} index
 */
function laneName(trials, index) {
  const { config } = trials[index];
  const isShared = trials.some((trial, other) => other !== index && trial.config === config);
  return isShared ? `${config} (${index + 1})` : config;
}

/**
 * What the player's numbers and keys mean.
 * @param {Lane[]} lanes
 */
function glossary(lanes) {
  const meanings = new Set(lanes.map(({ trial }) => trial.step_meaning));
  const steps =
    meanings.size > 1
      ? lanes.map(({ name, trial }) => `A step of ${name} is ${trial.step_meaning}.`).join(" ")
      : `A step is ${lanes[0].trial.step_meaning ?? "one change of the board"}.`;
  const triples = lanes[0].trial.rules === "classic" ? "" : ", plus the triples in line";
  return [
    `${steps} The cost is the number of pairs of queens that attack each other${triples}. ` +
      "A lower cost is better. An evaluation is one look at a board, a move or a square.",
    "Rows and columns count from 0, and a square is written as (row, column).",
    "Space plays and pauses. The left and right arrow keys go back and forward by one step.",
  ];
}

/**
 * Each moment at which a search moves, with where every search then is in its trace.
 * @param {Trial[]} trials
 * @param {(state: State) => number} timeOf
 */
function timeline(trials, timeOf) {
  const moves = trials.flatMap((trial, lane) =>
    trial.trace.slice(1).map((state) => ({ lane, time: timeOf(state) })),
  );
  const ticks = [{ time: 0, positions: trials.map(() => 0) }];
  for (const { lane, time } of moves.sort((one, other) => one.time - other.time)) {
    const { positions } = ticks[ticks.length - 1];
    ticks.push({ time, positions: positions.with(lane, positions[lane] + 1) });
  }
  return ticks;
}

/**
 * A note that says so, if the trace leaves out some states.
 * @param {Lane} lane
 */
function noteOnThinning({ name, trial: { trace, trace_omitted } }) {
  const kept = `${grouped(trace.length)} of its ${counted(trace.length + trace_omitted, "state")}`;
  const note = `The search by ${name} is long, so the player shows only ${kept}. None are left out near the start or the end.`;
  return trace_omitted ? [html("p", { class: "thinned" }, note)] : [];
}

/** @param {keyof typeof ICONS} name */
function icon(name) {
  return svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}
