// The fields that several views share: the problem, the budget, and how a typed board is read.

import { folded, menuField, numberField, textField } from "./fields.js";

const AUTOMATIC = { value: "", text: "Detect it for me" };
const BOARD_FORMS = [
  { value: "list", text: "A list of rows" },
  { value: "pairs", text: "Pairs of a row and a column" },
  { value: "grid", text: "A grid" },
  { value: "table", text: "A table" },
  { value: "algebraic", text: "Chess squares" },
  { value: "fen", text: "FEN" },
  { value: "json", text: "JSON" },
  { value: "sat", text: "A SAT solver's answer" },
];

export function seedField() {
  const help =
    "This number decides every random choice. The same seed always gives the same result.";
  return numberField("seed", "Seed", help, "1");
}

export function rulesField() {
  return menuField("rules", "Rules", "", [
    { value: "", text: "No two queens attack" },
    { value: "no-three-in-line", text: "Also no three in a line" },
  ]);
}

export function queensField() {
  return textField("queens", "Queens", "How many queens a solution has.", {
    placeholder: "as many as fit",
  });
}

export function baseField() {
  return menuField("base", "Number of the first row", "", [
    AUTOMATIC,
    { value: "0", text: "0, as in [1, 3, 0, 2]" },
    { value: "1", text: "1, as in [2, 4, 1, 3]" },
  ]);
}

/** These say how to read a text that could be read in several ways. */
export function readingFields() {
  return [
    menuField("from", "Form of the board", "", [AUTOMATIC, ...BOARD_FORMS]),
    textField("queen-mark", "Mark of a queen", "The character that stands for a queen in a grid."),
  ];
}

/**
 * What a search and an experiment both have, and seldom need.
 * @param {import("./fields.js").Field[]} reading More fields that say how a board is read.
 */
export function rareFields(reading) {
  const problem = [
    queensField(),
    rulesField(),
    textField(
      "fixed",
      "Fixed queens",
      "These queens may not move. Write each as (row, column), such as `(0, 1), (4, 3)`.",
    ),
    textField(
      "blocked",
      "Blocked squares",
      "No queen may stand on these. Write each as (row, column), such as `(0, 0), (5, 2)`.",
    ),
    textField(
      "random-fixed",
      "Random fixed queens",
      "This many queens are fixed on random squares.",
    ),
    textField("random-blocked", "Random blocked squares", "This many random squares are blocked."),
    textField(
      "random-diagonals",
      "Random blocked diagonals",
      "This many random diagonals are blocked.",
    ),
    ...reading,
    ...readingFields(),
  ];
  const budget = [
    numberField("max-steps", "Maximum steps", "A trial fails when it has taken this many steps."),
    numberField(
      "max-evaluations",
      "Maximum evaluations",
      "A trial fails when it has looked at this many boards.",
    ),
    textField("timeout", "Maximum time", "A trial fails after this time, such as `2s` or `50ms`."),
  ];
  return {
    fields: [...problem, ...budget],
    elements: [folded("Change the problem", problem), folded("Limit the search", budget)],
  };
}
