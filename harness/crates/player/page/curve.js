// The curve of the cost over time. A click or a drag on it goes to that point of the search.
//
// It is drawn twice: once faintly, and once in full colour up to the present point. So playing only
// changes where the second drawing is cut off.

import { grouped, html, svg } from "../../web/page/dom.js";

/** @typedef {[time: number, value: number]} Point */
/** @typedef {{ name: string, style: string, points: Point[] }} Series */

/** More marks than this would hide the curve. */
const MAX_RESTARTS_MARKED = 60;
/** In pixels. A finger that scrolls also moves a little to the side. */
const SHORTEST_DRAG = 10;

export class Curve {
  #head = html("div", { class: "head" });

  /**
   * @param {Series[]} series
   * @param {number[]} restarts
   * @param {string} unit What the time is measured in.
   * @param {number} total The time at the end, in that unit.
   * @param {(time: number) => void} seek
   */
  constructor(series, restarts, unit, total, seek) {
    // Both are at least 1, since positions are divided by them.
    this.end = 1;
    this.top = 1;
    for (const [time, value] of series.flatMap((line) => line.points)) {
      this.end = Math.max(this.end, time);
      this.top = Math.max(this.top, Math.ceil(value));
    }
    const marked = restarts.length > MAX_RESTARTS_MARKED ? [] : restarts;
    const drawing = (/** @type {string} */ name) =>
      svg(
        "svg",
        {
          class: name,
          viewBox: "0 0 1000 1000",
          preserveAspectRatio: "none",
          "aria-hidden": "true",
        },
        svg("path", {
          class: "restart",
          d: marked.map((time) => `M${this.#position([time, 0], 1000)}V0`).join(""),
        }),
        ...series.map(({ style, points }) =>
          svg("polyline", {
            class: style,
            points: points.map((point) => this.#position(point, 1000)).join(" "),
          }),
        ),
      );
    this.dots = series.map(({ style }) => html("i", { class: `dot ${style}` }));
    this.slider = html(
      "div",
      { class: "plot", role: "slider", tabindex: 0, "aria-label": "Position in the search" },
      drawing("to-come"),
      drawing("played"),
      this.#head,
      ...this.dots,
    );
    this.#followPointer(seek);

    const keys = [...series, ...(marked.length ? [{ name: "restart", style: "restart" }] : [])];
    const spans = (/** @type {string[]} */ ...texts) => texts.map((text) => html("span", {}, text));
    this.element = html(
      "div",
      { class: "curve" },
      html(
        "div",
        { class: "key" },
        ...keys.map((key) => html("span", {}, html("i", { class: `dash ${key.style}` }), key.name)),
      ),
      html("div", { class: "up" }, ...spans(grouped(this.top), "0")),
      this.slider,
      html("div", { class: "across" }, ...spans("0", unit, grouped(total))),
    );
  }

  /**
   * A finger can also scroll the page. So it changes the step only with a tap or a sideways drag.
   * @param {(time: number) => void} seek
   */
  #followPointer(seek) {
    const { slider } = this;
    const seekTo = (/** @type {MouseEvent} */ event) => {
      const { left, width } = slider.getBoundingClientRect();
      seek(((event.clientX - left) / width) * this.end);
    };
    let press = { x: 0, y: 0 };
    let isDragging = false;
    slider.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary) return;
      slider.setPointerCapture(event.pointerId);
      press = { x: event.clientX, y: event.clientY };
      isDragging = event.pointerType !== "touch";
      if (isDragging) seekTo(event);
    });
    slider.addEventListener("pointermove", (event) => {
      if (!event.isPrimary || !slider.hasPointerCapture(event.pointerId)) return;
      const horizontal = Math.abs(event.clientX - press.x);
      const vertical = Math.abs(event.clientY - press.y);
      isDragging ||= horizontal > Math.max(SHORTEST_DRAG, vertical);
      if (isDragging) seekTo(event);
    });
    slider.addEventListener("click", (event) => {
      if (!isDragging) seekTo(event);
    });
  }

  /**
   * @param {number} time
   * @param {(Point | undefined)[]} points The present point of each series.
   */
  show(time, points) {
    this.slider.style.setProperty("--played", `${(100 * time) / this.end}%`);
    for (const [index, dot] of this.dots.entries()) {
      const [left, top] = this.#position(points[index] ?? [0, 0], 100);
      Object.assign(dot.style, { left: `${left}%`, top: `${top}%` });
      dot.hidden = !points[index];
    }
  }

  /**
   * Where a point lies in a square of this `side`, from its top left corner.
   * @param {Point} point
   * @param {number} side
   */
  #position([time, value], side) {
    return [time / this.end, 1 - value / this.top].map((share) => (side * share).toFixed(1));
  }
}
