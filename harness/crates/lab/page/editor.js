// A board whose queens the user moves, with a mouse, a finger or the keys.

import { Board } from "../../player/page/board.js";
import { isSame, keptAxis } from "../../player/page/costs.js";
import { setAttributes } from "../../web/page/dom.js";

/** @import { Problem, Square } from "../../player/page/costs.js" */

/** @type {Record<string, Square>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * A column's letters in chess notation: `a` to `z`, then `aa`.
 * @param {number} column
 * @returns {string}
 */
function fileName(column) {
  return (
    (column < 26 ? "" : fileName(Math.floor(column / 26) - 1)) + (10 + (column % 26)).toString(36)
  );
}

/**
 * A board as text. That is the row of each column's queen, from 0, as the board's labels count.
 * A board that does not have one queen in each column is written as chess squares.
 * @param {Pick<Problem, "rows" | "columns">} size
 * @param {Square[]} queens
 */
export function spell({ rows, columns }, queens) {
  const sorted = queens.toSorted((a, b) => a[1] - b[1]);
  const size = `on ${rows}x${columns}`;
  const isList =
    rows === columns &&
    sorted.length === columns &&
    sorted.every(([, column], index) => column === index);
  if (!isList) {
    const squares = sorted.map(([row, column]) => `${fileName(column)}${rows - row}`);
    return `${squares.join(" ")} ${size}`;
  }
  const list = `[${sorted.map(([row]) => row).join(", ")}]`;
  // Small numbers alone could also be the pairs or the matrix of a smaller board.
  return sorted.some(([row]) => row > rows / 2) ? list : `${list} ${size}`;
}

export class Editor extends Board {
  /** @type {Square[]} */
  queens = [];
  /** @type {Square} */
  #cursor = [0, 0];
  /** @type {Square | undefined} */
  #held;
  #isKeyed = false;
  #isTouched = false;

  /**
   * @param {Problem} problem
   * @param {(text: string) => void} onMove
   */
  constructor(problem, onMove) {
    super(problem);
    const { picture } = this;
    const drop = () => {
      if (this.#held) onMove(spell(problem, this.queens));
      this.#held = undefined;
    };
    const pickUpAt = (/** @type {PointerEvent} */ event) => {
      this.#isKeyed = false;
      if (this.#point(this.squareAt(event))) this.#pickUp();
    };
    setAttributes(picture, { tabindex: 0, role: "application" });
    picture.classList.add("editor");
    picture.addEventListener("pointerdown", (event) => {
      this.#isTouched = event.pointerType === "touch";
      if (this.#isTouched || event.button !== 0) return;
      picture.setPointerCapture(event.pointerId);
      pickUpAt(event);
    });
    // A finger may also scroll the page, or stop it from scrolling. Only a tap moves a queen, and
    // the browser reports a tap as a click.
    picture.addEventListener("click", (event) => {
      if (!this.#isTouched) return;
      pickUpAt(event);
      drop();
    });
    picture.addEventListener(
      "pointermove",
      (event) => this.#held && this.#point(this.squareAt(event)),
    );
    picture.addEventListener("lostpointercapture", drop);
    picture.addEventListener("keydown", (event) => {
      const step = ARROWS[event.key];
      if (event.altKey || !(step || event.key === "Enter" || event.key === " ")) return;
      event.preventDefault();
      this.#isKeyed = true;
      if (step) {
        this.#point([this.#cursor[0] + step[0], this.#cursor[1] + step[1]]);
      } else {
        this.#pickUp();
        drop();
      }
    });
  }

  redraw() {
    this.draw({
      queens: this.queens,
      showsCosts: true,
      cursor: this.#isKeyed ? this.#cursor : undefined,
    });
  }

  /** Takes the queen under the cursor, or else the one that can move there. */
  #pickUp() {
    const cursor = this.#cursor;
    const axis = keptAxis(this.problem);
    this.#held =
      this.queens.find((queen) => isSame(queen, cursor)) ??
      this.queens.find((queen) => queen[axis] === cursor[axis]);
    this.#point(cursor);
  }

  /**
   * @param {Square} square Where the cursor goes, with any queen that is held, if it is on the
   *   board.
   */
  #point(square) {
    const [row, column] = square;
    if (row < 0 || column < 0 || row >= this.problem.rows || column >= this.problem.columns)
      return false;
    this.#cursor = square;
    if (!this.queens.some((queen) => isSame(queen, square))) this.#held?.splice(0, 2, row, column);
    this.redraw();
    return true;
  }
}
