// The Board view: one board, with its attacks, the cost of each move, and its verdict.

import { problemOf, queensOf } from "../../player/page/board.js";
import { isSame } from "../../player/page/costs.js";
import { button, html, readouts, sentence } from "../../web/page/dom.js";
import { go, record } from "./address.js";
import { Latest, pause } from "./busy.js";
import { Editor, spell } from "./editor.js";
import { folded, textField } from "./fields.js";
import { Form } from "./form.js";
import { formBesideStage, Notes } from "./layout.js";
import { wordsOf } from "./messages.js";
import { baseField, queensField, readingFields, rulesField } from "./problem-fields.js";
import { command, Footer, pythonCall, shellWord } from "./repeat.js";
import { ask } from "./server.js";

/** @import { Queens } from "../../player/page/board.js" */
/** @import { Square } from "../../player/page/costs.js" */
/** @import { Flags } from "./address.js" */
/** @import { View } from "./layout.js" */
/** @import { Message } from "./messages.js" */

/**
 * @typedef {object} Findings As `check --format json` has them.
 * @property {string} board_size
 * @property {number} n
 * @property {string} rules
 * @property {string} read_as
 * @property {string} verdict
 * @property {number} cost
 * @property {number} pair_count
 * @property {number | null} triple_count
 * @property {{ from: Square, to: Square, cost: number } | null} best_move
 * @typedef {Findings & Queens} Checked
 * @typedef {{ printed: Checked, sentence: Message, boards: number, notes: Message[] }} CheckAnswer
 */

/** Russell and Norvig's figure. */
const TEXTBOOK = "[4, 5, 6, 3, 4, 5, 6, 5]";
const EXAMPLES = {
  Textbook: TEXTBOOK,
  Plateau: "[3, 1, 0, 2]",
  "Local minimum": "[7, 2, 6, 3, 1, 4, 0, 5]",
  Solution: "[2, 4, 7, 3, 0, 6, 1, 5]",
};
/** The verdicts of a board whose moves were tried, from which a climber can start. */
const CLIMBABLE = ["improvable", "plateau", "strict-local-minimum"];
/**
 * A board that is half typed is not valid yet. So an error waits until the user has not typed for
 * this many milliseconds.
 */
const ERROR_DELAY = 700;
const ON_BOARDS = [
  "The cost is the number of pairs of queens that attack each other. A solution has cost 0. The number on a square is the cost after the queen of that column moves there.",
  "Drag a queen, or tap a square to move it there. With a keyboard, choose a square with the arrow keys, and press Enter.",
];

/** @param {{ rows: number, columns: number }} size */
function randomBoard({ rows, columns }) {
  const anywhere = () => Math.floor(Math.random() * Math.max(rows, columns));
  /** @type {(_: unknown, lane: number) => Square} */
  const queen = (_, lane) => (columns > rows ? [lane, anywhere()] : [anywhere(), lane]);
  return spell({ rows, columns }, Array.from({ length: Math.min(rows, columns) }, queen));
}

/** @implements {View} */
export class BoardView {
  #form = this.#makeForm();
  #latest = new Latest();
  /** @type {Promise<Checked | undefined>} The findings on the text that is in the field now. */
  #checked = Promise.resolve(undefined);
  /** @type {Editor | undefined} */
  #editor;
  #place = html("div", { class: "board" });
  #reading = html("p", { class: "quiet" });
  #figures = html("dl", { class: "readouts" });
  #verdict = html("p", { class: "sentence", "aria-live": "polite" });
  #improve = button({}, () => this.#makeBestMove(), "Make the best move");
  #search = button({ class: "primary" }, () => this.#searchFromHere(), "Search from here");
  #notes = new Notes();
  #footer = new Footer();
  #stage = html(
    "div",
    { class: "card stage" },
    html(
      "div",
      { class: "player" },
      html(
        "section",
        { class: "lane" },
        html("header", {}, html("h2", {}, "Look at a board"), this.#reading),
        this.#place,
        html("div", { class: "story" }, this.#figures, this.#verdict),
      ),
      html(
        "div",
        { class: "transport" },
        html("div", { class: "buttons" }, this.#search, this.#improve),
      ),
      html("div", { class: "words quiet" }, ...ON_BOARDS.map((text) => html("p", {}, text))),
    ),
    this.#notes.element,
    this.#footer.element,
  );
  element = formBesideStage("Type or choose a board", this.#form.element, this.#stage);

  /** @param {Flags} flags */
  open(flags) {
    this.#form.flags = { board: TEXTBOOK, ...flags };
    this.#checked = this.#check(0);
  }

  #makeForm() {
    const help =
      "Type or paste the row of each queen, such as `[1, 3, 0, 2]`. A grid, a matrix or chess squares work too.";
    const main = [textField("board", "Board", help, { rows: 4 }), baseField()];
    const size = textField(
      "size",
      "Size",
      "Give it if the text does not show it, as `8` or `6x10`.",
    );
    const rare = [size, rulesField(), queensField(), ...readingFields()];
    // An example is a new problem, so it keeps only the rules.
    const choose = (/** @type {string} */ board) => this.#replaceBoard(board, ["rules"]);
    const shuffle = () => choose(randomBoard(this.#editor?.problem ?? { rows: 8, columns: 8 }));
    const examples = html(
      "fieldset",
      { class: "field" },
      html("legend", {}, "Examples"),
      html(
        "div",
        { class: "buttons" },
        ...Object.entries(EXAMPLES).map(([name, board]) => button({}, () => choose(board), name)),
        button({}, shuffle, "Random"),
      ),
    );
    const layout = [...main.map((field) => field.element), examples, folded("More options", rare)];
    return new Form([...main, ...rare], layout, {
      onEdit: ({ isTyped, isNew }) => {
        record("board", this.#form.flags, isNew);
        this.#checked = this.#check(isTyped ? ERROR_DELAY : 0);
      },
      onEnter: () => {
        this.#checked = this.#check(0);
      },
    });
  }

  /**
   * @param {string} board
   * @param {string[]} kept The fields that keep their values.
   */
  #replaceBoard(board, kept) {
    const flags = Object.entries(this.#form.flags).filter(([name]) => kept.includes(name));
    go("board", { board, ...Object.fromEntries(flags) });
  }

  /** @param {string} board */
  #move(board) {
    this.#replaceBoard(board, ["rules", "queens"]);
  }

  /** @param {number} errorDelay */
  async #check(errorDelay) {
    const signal = this.#latest.begin();
    const flags = { board: "", ...this.#form.flags };
    try {
      /** @type {CheckAnswer} */
      const answer = await ask("check", { flags }, signal);
      this.#form.accept();
      this.#show(answer, flags);
      return answer.printed;
    } catch (error) {
      if (!(await pause(errorDelay, signal))) return;
      this.#form.refuse(error);
      this.#stage.classList.add("stale");
    }
  }

  /**
   * @param {CheckAnswer} answer
   * @param {Flags} flags
   */
  #show({ printed: checked, sentence: words, boards, notes }, { board, ...rest }) {
    const problem = problemOf(checked);
    if (!this.#editor || JSON.stringify(problem) !== JSON.stringify(this.#editor.problem)) {
      this.#editor = new Editor(problem, (moved) => this.#move(moved));
      this.#place.replaceChildren(this.#editor.element);
    }
    this.#editor.queens = queensOf(checked) ?? [];
    this.#editor.redraw();
    this.#stage.classList.remove("stale");

    this.#improve.ariaDisabled = `${!checked.best_move}`;
    this.#search.ariaDisabled = `${!searchFlags(checked)}`;
    this.#reading.textContent = `Read from ${checked.read_as}`;
    const hasTriples = checked.triple_count !== null;
    this.#figures.replaceChildren(
      ...readouts([
        ["cost", checked.cost],
        ["attacking pairs", hasTriples ? checked.pair_count : undefined],
        ["triples in line", checked.triple_count ?? undefined],
        ["cost after the best move", checked.best_move?.cost],
      ]),
    );
    this.#verdict.dataset.kind = checked.verdict;
    this.#verdict.replaceChildren(...sentence(wordsOf(words, this.#form.labels)));
    const told = notes.map((note) => this.#form.words(note));
    this.#notes.show(boards > 1 ? [`This is the first of ${boards} boards.`] : told);

    // In Python, a board has no number of queens to reach.
    const { queens: _, ...keywords } = rest;
    const operand = `${board.startsWith("-") ? "-- " : ""}${shellWord(board)}`;
    this.#footer.show(
      [`${command("check", { ...rest, successors: "true" })} ${operand}`],
      [
        `board = ${pythonCall("Board.read", keywords, JSON.stringify(board))}`,
        "board.cost, board.attacks",
      ],
    );
  }

  async #makeBestMove() {
    const checked = await this.#checked;
    const best = checked?.best_move;
    if (!best) return;
    const moved = (queensOf(checked) ?? []).map((queen) =>
      isSame(queen, best.from) ? best.to : queen,
    );
    this.#move(spell(problemOf(checked), moved));
  }

  async #searchFromHere() {
    const checked = await this.#checked;
    const flags = checked && searchFlags(checked);
    if (flags) go("search", flags);
  }
}

/**
 * The search that begins from a board, unless no search can.
 * @param {Checked} checked
 * @returns {Flags | undefined}
 */
function searchFlags(checked) {
  const problem = problemOf(checked);
  const { rows, columns, rules } = problem;
  const queens = queensOf(checked) ?? [];
  const room = Math.min(rows, columns);
  if (!queens.length || queens.length > room) return undefined;
  return {
    // With none, the server chooses one that takes the board.
    algorithm: CLIMBABLE.includes(checked.verdict) ? "steepest" : "",
    size: rows === columns ? `${rows}` : checked.board_size,
    start: spell(problem, queens),
    queens: queens.length < room ? `${queens.length}` : "",
    rules: rules === "classic" ? "" : rules,
  };
}
