// The attacks on a board, and the cost after each move.
//
// Everything else that the player shows comes from the JSON of the search. The page works these out
// itself, because they would be most of that JSON.

/** @typedef {[row: number, column: number]} Square */

/**
 * @typedef {object} Problem What stays the same while the queens move.
 * @property {number} rows
 * @property {number} columns
 * @property {number} queens How many queens a solution has.
 * @property {string} rules
 * @property {string} moves `shift`, `swap` or `anywhere`.
 * @property {Square[]} fixed
 * @property {Square[]} blocked
 */

/** The places of the two numbers in a square. */
const ROW = 0;
const COLUMN = 1;

/**
 * @param {Square} one
 * @param {Square} other
 */
export function isSame(one, other) {
  return one[ROW] === other[ROW] && one[COLUMN] === other[COLUMN];
}

/**
 * Which number of its square a queen keeps as it moves. It is the column, or on a wide board the
 * row.
 * @param {Problem} problem
 */
export function keptAxis(problem) {
  return problem.columns > problem.rows ? ROW : COLUMN;
}

/**
 * Where `queen` arrives if it moves to the row of `other`, or on a wide board to its column.
 * @param {Problem} problem
 * @param {Square} queen
 * @param {Square} other
 * @returns {Square}
 */
export function levelWith(problem, queen, other) {
  return keptAxis(problem) === COLUMN ? [other[ROW], queen[COLUMN]] : [queen[ROW], other[COLUMN]];
}

/**
 * The pairs of queens that attack each other, and any triples that the rules forbid. The cost is
 * their number.
 * @param {Square[]} queens
 * @param {string} rules
 */
export function faults(queens, rules) {
  /** @type {Square[][]} */
  const found = [];
  for (const [index, first] of queens.entries()) {
    for (let later = index + 1; later < queens.length; later++) {
      const second = queens[later];
      const down = second[ROW] - first[ROW];
      const across = second[COLUMN] - first[COLUMN];
      if (down === 0 || across === 0 || Math.abs(down) === Math.abs(across)) {
        found.push([first, second]);
      }
      if (rules === "classic") continue;
      for (const third of queens.slice(later + 1)) {
        const hasSameSlope =
          (third[ROW] - first[ROW]) * across === (third[COLUMN] - first[COLUMN]) * down;
        if (hasSameSlope) found.push([first, second, third]);
      }
    }
  }
  return found;
}

/**
 * The square that each move leads to, and the cost after it. There are none if a queen may move
 * anywhere, since many moves then lead to the same square.
 * @param {Problem} problem
 * @param {Square[]} queens
 */
export function moveCosts(problem, queens) {
  /** @type {[Square, number][]} */
  const costs = [];
  if (problem.moves === "anywhere" || !hasOneQueenToALine(problem, queens)) return costs;
  const places = Math.max(problem.rows, problem.columns);
  for (const queen of queens) {
    for (let place = 0; place < places; place++) {
      const to = levelWith(problem, queen, [place, place]);
      const after = isSame(to, queen) ? undefined : boardAfter(problem, queens, queen, to);
      if (after) costs.push([to, faults(after, problem.rules).length]);
    }
  }
  return costs;
}

/**
 * Whether each of the first columns has exactly one queen, or on a wide board each of the first
 * rows.
 * @param {Problem} problem
 * @param {Square[]} queens
 */
function hasOneQueenToALine(problem, queens) {
  const lines = queens.map((queen) => queen[keptAxis(problem)]);
  const taken = new Set(lines.filter((line) => line < problem.queens));
  return taken.size === problem.queens && queens.length === problem.queens;
}

/**
 * The queens after one of them has moved. In a swap, any queen on the new row takes the old one.
 * There is no such board if a fixed queen would move, or if a queen would be on a blocked square.
 * @param {Problem} problem
 * @param {Square[]} queens
 * @param {Square} queen
 * @param {Square} to
 */
function boardAfter(problem, queens, queen, to) {
  const changing = keptAxis(problem) === COLUMN ? ROW : COLUMN;
  const partner =
    problem.moves === "swap" && queens.find((other) => other[changing] === to[changing]);
  const leaving = partner ? [queen, partner] : [queen];
  const arriving = partner ? [to, levelWith(problem, partner, queen)] : [to];
  if (overlap(leaving, problem.fixed) || overlap(arriving, problem.blocked)) return undefined;
  return [...queens.filter((other) => !leaving.includes(other)), ...arriving];
}

/**
 * @param {Square[]} squares
 * @param {Square[]} others
 */
function overlap(squares, others) {
  return squares.some((square) => others.some((other) => isSame(square, other)));
}
