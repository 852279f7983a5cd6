// One of the server's charts, with the buttons that save it. The bars of a histogram are buttons
// too.

import { counted, grouped, html, svg } from "../../web/page/dom.js";
import { pictureActions } from "../../web/page/save.js";

/**
 * @typedef {object} Bar
 * @property {{ measure: string, solved: boolean, least: number, most: number }} bin
 * @property {number} trials
 * @property {[number, number][]} corners
 * @typedef {{ name: string, svg: string, caption: string, bars: Bar[] }} Chart
 */

const ON_BARS = "Click a bar to watch one of its trials. Click it again to watch another.";
/** @type {Record<string, number>} */
const NEIGHBOURS = { ArrowLeft: -1, ArrowRight: 1 };

/** While a sweep runs, only the drawing is replaced. So the buttons keep the focus. */
export class ChartFigure {
  #name = "";
  #markup = "";
  #drawing = html("div", { class: "drawing" });
  #bars = svg("svg", { class: "bars" });
  #readout = html("p", { class: "readout" });
  #caption = html("figcaption");
  #pick;
  element = html(
    "figure",
    { class: "chart" },
    this.#readout,
    html("div", { class: "frame" }, this.#drawing, this.#bars),
    this.#caption,
    pictureActions("chart", () => ({ name: this.#name, drawing: this.#drawing.children[0] })),
  );

  /** @param {(bar: Bar) => void} pick */
  constructor(pick) {
    this.#pick = pick;
  }

  /** @param {Chart | null | undefined} chart */
  show(chart) {
    this.element.hidden = !chart;
    if (!chart || chart.svg === this.#markup) return;
    this.#name = chart.name;
    this.#markup = chart.svg;
    this.element.dataset.name = chart.name;
    const drawing = new DOMParser().parseFromString(chart.svg, "image/svg+xml").documentElement;
    this.#drawing.replaceChildren(drawing);
    this.#caption.textContent = chart.caption;
    this.#readout.textContent = chart.bars.length ? ON_BARS : "";

    const focused = this.#bars.querySelector(":focus");
    const targets = this.#targets(chart.bars);
    this.#bars.setAttribute("viewBox", drawing.getAttribute("viewBox") ?? "");
    this.#bars.replaceChildren(...targets);
    if (focused instanceof SVGElement) nearestBar(targets, focused)?.focus({ preventScroll: true });
  }

  /** @param {Bar[]} bars */
  #targets(bars) {
    const ceiling = Math.min(...bars.map((bar) => bar.corners[0][1]));
    const sorted = bars.toSorted((one, other) => one.bin.least - other.bin.least);
    const targets = sorted.map((bar, index) => {
      // The top bar of a stack reaches the ceiling, so that the rarest trials can be hit too.
      const [[left, top], [right, bottom]] = bar.corners;
      const y = sorted[index + 1]?.bin.least === bar.bin.least ? top : ceiling;
      const label = describeBar(bar);
      const box = { x: left, y, width: right - left, height: Math.max(bottom - y, 1) };
      const role = { role: "button", "aria-label": label, tabindex: index ? -1 : 0 };
      const target = svg("rect", { ...box, ...role });
      Object.assign(target.dataset, bar.bin);
      for (const type of ["pointerenter", "focus"])
        target.addEventListener(type, () => this.#readout.replaceChildren(`${label}. ${ON_BARS}`));
      for (const type of ["pointerleave", "blur"])
        target.addEventListener(type, () => this.#readout.replaceChildren(ON_BARS));
      target.addEventListener("click", () => this.#pick(bar));
      target.addEventListener("keydown", (event) => {
        const { key, altKey } = event;
        if (key === "Enter" || key === " ") this.#pick(bar);
        else if (key in NEIGHBOURS && !altKey) targets[index + NEIGHBOURS[key]]?.focus();
        else return;
        event.preventDefault();
      });
      return target;
    });
    return targets;
  }
}

/**
 * The bins change while a sweep runs, so the same bar may not be there any more.
 * @param {SVGElement[]} bars
 * @param {SVGElement} earlier
 */
function nearestBar(bars, { dataset: { least, solved } }) {
  // Of two bars in one stack, prefer the one with the same outcome.
  const distance = (/** @type {SVGElement} */ { dataset }) =>
    Math.abs(Number(dataset.least) - Number(least)) + (dataset.solved === solved ? 0 : 0.5);
  return bars.toSorted((one, other) => distance(one) - distance(other)).at(0);
}

/** @param {Bar} bar */
function describeBar({ bin: { measure, solved, least, most }, trials }) {
  const noun = measure === "steps" ? "step" : "restart";
  const highest = counted(most, noun);
  const range = least < most ? `${grouped(least)} to ${highest}` : highest;
  return `${counted(trials, "trial")} ${solved ? "solved" : "failed"} after ${range}`;
}
