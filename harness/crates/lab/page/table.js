// The table of a sweep's results, in which the user chooses a row to look at more closely.

import { html } from "../../web/page/dom.js";
import { scrollHint, tableActions } from "../../web/page/exhibits.js";

/** @import { Formats } from "../../web/page/exhibits.js" */

/**
 * @typedef {object} Table
 * @property {string} caption
 * @property {{ title: string, kind: string }[]} columns
 * @property {string[][]} rows Each begins with its board and its algorithm.
 */

/** A longer table scrolls in a box, so that the user can reach the charts under it. */
const MAX_OPEN_ROWS = 48;

let tableCount = 0;

/**
 * Its rows are kept while their figures change, so that they stay under the pointer and the focus.
 */
export class ResultsTable {
  #group = `row-${tableCount++}`;
  /** @type {Formats} */
  #formats = { name: "", csv: "", markdown: "", latex: "" };
  #head = html("tr");
  #body = html("tbody");
  #box = html(
    "div",
    { class: "table" },
    html("table", {}, html("thead", {}, this.#head), this.#body),
  );
  #caption = html("p", { class: "caption" });
  #choose;
  element = html(
    "div",
    { class: "group" },
    html("div", {}, scrollHint(this.#box), this.#box),
    this.#caption,
    tableActions(() => this.#formats),
  );

  /** @param {(row: number) => void} choose */
  constructor(choose) {
    this.#choose = choose;
  }

  /**
   * @param {Table} table
   * @param {Formats} formats
   * @param {number} chosen
   */
  show({ caption, columns, rows }, formats, chosen) {
    this.#formats = formats;
    this.#caption.textContent = caption;
    this.#box.classList.toggle("long", rows.length > MAX_OPEN_ROWS);
    const headings = columns.map(({ title, kind }) =>
      html("th", { scope: "col", class: kind }, title),
    );
    this.#head.replaceChildren(html("th", { "aria-label": "Chosen" }), ...headings);

    while (this.#body.rows.length > rows.length) this.#body.deleteRow(-1);
    for (const [index, texts] of rows.entries()) {
      const row = this.#body.rows[index] ?? this.#addRow(index);
      row.classList.toggle("first", index > 0 && texts[0] !== rows[index - 1][0]);
      while (row.cells.length > texts.length + 1) row.deleteCell(-1);
      for (const [column, text] of texts.entries()) {
        const entry = row.cells[column + 1] ?? row.insertCell();
        entry.className = columns[column].kind;
        if (entry.textContent !== text) entry.replaceChildren(...breakable(text));
      }
      for (const radio of row.querySelectorAll("input")) {
        radio.checked = index === chosen;
        radio.ariaLabel = `${texts[1]} on ${texts[0]}`;
      }
    }
  }

  /** @param {number} index */
  #addRow(index) {
    const radio = html("input", { type: "radio", name: this.#group });
    const row = html("tr", {}, html("td", {}, radio));
    row.addEventListener("click", () => this.#choose(index));
    return this.#body.appendChild(row);
  }
}

/** @param {string} text A long name may be broken before any of its parameters. */
function breakable(text) {
  return text.split(/(?=:)/).flatMap((part) => [html("wbr"), part]);
}
