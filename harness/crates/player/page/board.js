// Draws a board as SVG, with its attacks, its marks and the cost after each move.
//
// A square is 100 units wide. The rows and columns are numbered from 0, as in the sentences. The
// queens are kept from one drawing to the next, so that the style sheet can slide them into place.

import { html, setAttributes, svg } from "../../web/page/dom.js";
import { faults, isSame, keptAxis, moveCosts } from "./costs.js";
import { boardActions } from "./picture.js";

/** @import { Problem, Square } from "./costs.js" */

/**
 * @typedef {object} Scene What to draw at one time.
 * @property {Square[]} queens
 * @property {boolean} [showsCosts]
 * @property {Square[][]} [arrows] Each goes from one square to another.
 * @property {boolean} [isRefused] Whether the arrows are a move that was not taken.
 * @property {Square[]} [targets] Where the next queen will be put.
 * @property {Square[]} [open]
 * @property {Square[]} [tabu]
 * @property {Square} [cursor]
 */

/** @typedef {{ board?: (number | null)[] | null, squares?: Square[] }} Queens As JSON has them. */

/** A trace has no boards with more queens than this. */
const MAX_DRAWN_SIDE = 256;
/** On a larger board, the dark squares would hide the queens. */
const MAX_CHEQUERED_SIDE = 48;
/** On a larger board, the numbers of the columns would touch each other. */
const MAX_LABELLED_SIDE = 26;
/** On a larger board, the costs would be too small to read. */
export const MAX_COSTED_SIDE = 24;

/** The outline of each mark, on a square 100 wide, and its meaning. */
const MARKS = {
  blocked: ["M0 0h100v100h-100zm30 30l40 40m0-40l-40 40", "blocked"],
  fixed: ["M4 50a46 46 0 1 0 92 0a46 46 0 1 0-92 0", "fixed"],
  open: ["M38 50a12 12 0 1 0 24 0a12 12 0 1 0-24 0", "still open"],
  tabu: ["M0 0h40l-40 40zm100 100h-40l40-40z", "tabu"],
  best: [
    "M18 8h64q10 0 10 10v64q0 10-10 10h-64q-10 0-10-10v-64q0-10 10-10z",
    "lowest cost after a move",
  ],
  target: ["M6 6h88v88h-88z", "the next queen"],
  cursor: ["M3 3h94v94h-94z", "chosen with the keys"],
  attack: ["M0 100L100 0", "attack"],
  triple: ["M0 100L100 0", "three in line"],
};
const CROWN =
  "M28 72L16 32L37 52L50 22L63 52L84 32L72 72zM26 76h48v8H26z" +
  "M10.5 30a5.5 5.5 0 1 0 0-.1zM44.5 20a5.5 5.5 0 1 0 0-.1zM78.5 30a5.5 5.5 0 1 0 0-.1z";

/**
 * @param {Queens} json
 * @returns {Square[] | undefined}
 */
export function queensOf({ board, squares }) {
  return squares ?? board?.flatMap((row, column) => (row === null ? [] : [[row, column]]));
}

/**
 * @param {{ board_size: string, n: number, rules: string } & Partial<Pick<Problem, "moves" | "fixed" | "blocked">>} json
 * @returns {Problem}
 */
export function problemOf({ board_size, n, rules, moves = "shift", fixed = [], blocked = [] }) {
  const [rows, columns] = board_size.split("x").map(Number);
  return { rows, columns, queens: n, rules, moves, fixed, blocked };
}

/** A board that can be drawn again and again, with its queens sliding to their new squares. */
export class Board {
  /** @type {Map<SVGElement, Square>} */
  #pieces = new Map();
  #marks = svg("g");
  #queens = svg("g");
  #arrows = svg("g");
  #key = html("div", { class: "key" });

  /** @param {Problem} problem */
  constructor(problem) {
    const { rows, columns } = problem;
    const side = Math.max(rows, columns);
    // A large board is scaled down more, so its labels and its lines are drawn larger.
    const margin = side > MAX_LABELLED_SIDE ? 0 : 10 + 4 * side;
    this.problem = problem;
    this.isDrawn = side <= MAX_DRAWN_SIDE && problem.queens <= MAX_DRAWN_SIDE;
    this.picture = svg("svg", {
      viewBox: `${-margin} 0 ${100 * columns + margin} ${100 * rows + margin}`,
      role: "img",
      class: side > MAX_CHEQUERED_SIDE && "vast",
      style: `--weight: ${Math.max(1, side / 20)}`,
    });
    const tooLarge = html(
      "p",
      { class: "quiet" },
      `This board is too large to draw. The limit is ${MAX_DRAWN_SIDE} rows and columns.`,
    );
    this.element = html(
      "figure",
      { class: "board" },
      this.isDrawn ? this.picture : tooLarge,
      this.#key,
    );
    if (this.isDrawn) {
      this.picture.append(
        ...squaresAndLabels(problem, margin),
        this.#marks,
        this.#queens,
        this.#arrows,
      );
      this.element.append(boardActions(this.picture));
    }
  }

  /** @param {Scene} scene */
  draw({ queens, showsCosts, arrows = [], isRefused, targets = [], open = [], tabu = [], cursor }) {
    if (!this.isDrawn) return;
    const { rows, columns, rules, moves, fixed, blocked } = this.problem;
    const isCosted = showsCosts && Math.max(rows, columns) <= MAX_COSTED_SIDE;
    const costs = isCosted ? moveCosts(this.problem, queens) : [];
    const lowest = Math.min(...costs.map(([, cost]) => cost));
    const best = costs.filter(([, cost]) => cost === lowest).map(([square]) => square);
    const found = faults(queens, rules);

    const squares = {
      blocked,
      fixed,
      open,
      tabu,
      best,
      target: targets,
      cursor: cursor ? [cursor] : [],
    };
    const outlines = Object.entries(squares).map(([name, marked]) => [name, stamp(name, marked)]);
    const pairs = found.filter((fault) => fault.length === 2);
    const triples = found.filter((fault) => fault.length === 3);
    outlines.push(["attack", linesThrough(pairs)], ["triple", linesThrough(triples)]);
    const shown = outlines.filter(([, outline]) => outline !== "");
    const numbers = costs.map(([square, cost]) => {
      const [x, y] = centre(square);
      return svg("text", { x, y, class: cost === lowest ? "cost lowest" : "cost" }, String(cost));
    });
    this.#marks.replaceChildren(
      ...shown.map(([name, outline]) => svg("path", { class: name, d: outline })),
      ...numbers,
    );
    this.#arrows.replaceChildren(...arrows.map((ends) => arrow(ends, isRefused, costs.length > 0)));
    this.#key.replaceChildren(
      ...shown.map(([name]) => keyEntry(/** @type {keyof typeof MARKS} */ (name), moves)),
    );
    this.#placeQueens(queens, new Set(found.flat()));
    const label = `${queens.length} queens on ${rows} rows and ${columns} columns, with cost ${found.length}`;
    this.picture.setAttribute("aria-label", label);
  }

  /**
   * The square under a pointer, which may be off the board.
   * @param {PointerEvent} event
   * @returns {Square}
   */
  squareAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.picture.getScreenCTM()?.inverse(),
    );
    return [Math.floor(y / 100), Math.floor(x / 100)];
  }

  /**
   * Reuses the drawn queens where it can. One that has not moved stays. Any other slides along its
   * own column, or goes anywhere if it is the only one that moved.
   * @param {Square[]} queens
   * @param {Set<Square>} atFault
   */
  #placeQueens(queens, atFault) {
    const axis = keptAxis(this.problem);
    const spare = [...this.#pieces];
    const take = (/** @type {(square: Square) => boolean} */ suits) => {
      const index = spare.findIndex(([, square]) => suits(square));
      if (index < 0) return undefined;
      const [[piece]] = spare.splice(index, 1);
      return piece;
    };
    const unmoved = queens.map((queen) => take((square) => isSame(square, queen)));
    const isOneMove = spare.length === 1 && queens.length === this.problem.queens;
    this.#pieces.clear();
    for (const [index, queen] of queens.entries()) {
      const piece =
        unmoved[index] ??
        take((square) => isOneMove || square[axis] === queen[axis]) ??
        this.#queens.appendChild(svg("path", { d: CROWN }));
      setAttributes(piece, { class: atFault.has(queen) ? "queen attacked" : "queen" });
      piece.style.translate = `${100 * queen[1]}px ${100 * queen[0]}px`;
      this.#pieces.set(piece, queen);
    }
    for (const [piece] of spare) piece.remove();
  }
}

/**
 * One path that has a mark on each of these squares.
 * @param {string} name
 * @param {Square[]} squares
 */
function stamp(name, squares) {
  const [outline] = MARKS[/** @type {keyof typeof MARKS} */ (name)];
  // With a small `m`, the outline starts from the corner of the square.
  const relative = outline.replace("M", "m");
  return squares.map(([row, column]) => `M${100 * column} ${100 * row}${relative}`).join("");
}

/**
 * One path that joins the queens of each group.
 * @param {Square[][]} groups
 */
function linesThrough(groups) {
  return groups.map((queens) => `M${queens.map(centre).join("L")}`).join("");
}

/** @param {Square} square */
function centre([row, column]) {
  return [100 * column + 50, 100 * row + 50];
}

/**
 * @param {Problem} problem
 * @param {number} margin The room for labels.
 */
function squaresAndLabels({ rows, columns }, margin) {
  const width = 100 * columns;
  const height = 100 * rows;
  const rowNumbers = [...Array(rows).keys()];
  const columnNumbers = [...Array(columns).keys()];
  // A square is dark if just one stripe covers it.
  const stripes = [
    ...rowNumbers.map((row) => (row % 2 ? `M0 ${100 * row}h${width}v100H0z` : "")),
    ...columnNumbers.map((column) => (column % 2 ? `M${100 * column} 0v${height}h100V0z` : "")),
  ];
  const labels = [
    ...rowNumbers.map((row) => svg("text", { x: -margin / 2, y: 100 * row + 50 }, String(row))),
    ...columnNumbers.map((column) =>
      svg("text", { x: 100 * column + 50, y: height + margin / 2 }, String(column)),
    ),
  ];
  return [
    svg("rect", { class: "light", width, height }),
    svg("path", { class: "dark", d: stripes.join("") }),
    svg("g", { class: "labels", "font-size": 0.55 * margin }, ...(margin ? labels : [])),
  ];
}

/**
 * @param {Square[]} ends
 * @param {boolean | undefined} isRefused
 * @param {boolean} passesCosts If so, it goes along the edge of the squares, to hide no number.
 */
function arrow(ends, isRefused, passesCosts) {
  const [[x1, y1], [x2, y2]] = ends.map(centre);
  // It is drawn pointing right, with its tip near the origin, and then turned and moved into place.
  // The 94 units are its head, and the gaps that keep it clear of the two queens.
  const shaft = Math.max(Math.hypot(x2 - x1, y2 - y1) - 94, 0);
  const d = passesCosts
    ? `M0 37l-30-13v9h${-shaft - 50}v8h${shaft + 50}v9z`
    : `M-26 0l-30-20v14h${-shaft}v12h${shaft}v14z`;
  return svg("path", {
    class: isRefused ? "arrow refused" : "arrow",
    transform: `translate(${x2} ${y2}) rotate(${(Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI})`,
    d,
  });
}

/**
 * @param {keyof typeof MARKS} name
 * @param {string} moves
 */
function keyEntry(name, moves) {
  const [d, meaning] = MARKS[name];
  const swatch = svg(
    "svg",
    { viewBox: "0 0 100 100", "aria-hidden": "true" },
    svg("path", { class: name, d }),
  );
  return html("span", {}, swatch, moves === "swap" ? meaning.replace("move", "swap") : meaning);
}
