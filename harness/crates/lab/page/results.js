// The results of a sweep: first what they say and how the algorithms compare, then the details.

import { button, capitalised, html, prose } from "../../web/page/dom.js";
import { go } from "./address.js";
import { Latest, stoppable } from "./busy.js";
import { ChartFigure } from "./charts.js";
import { Notes } from "./layout.js";
import { asSentence, refusalIn, wordsOf } from "./messages.js";
import { ask, download } from "./server.js";
import { ResultsTable } from "./table.js";

/** @import { Formats } from "../../web/page/exhibits.js" */
/** @import { Flags } from "./address.js" */
/** @import { Bar, Chart } from "./charts.js" */
/** @import { Labels, Message } from "./messages.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {{ choices: string[], chosen: string | null }} Menu
 * @typedef {object} Look A sweep, as far as it has run.
 * @property {boolean} complete
 * @property {number} trials
 * @property {number} planned
 * @property {number | null} seconds_left
 * @property {string} command
 * @property {string[]} findings
 * @property {Message[]} notes
 * @property {Menu} measures
 * @property {string} meaning
 * @property {Menu} factors
 * @property {Chart | null} comparison
 * @property {Table} table
 * @property {Formats} formats
 * @property {number} combination
 * @property {Chart[]} charts
 * @property {string[]} terms
 * @property {string[]} files
 */

/** @type {Record<string, string>} */
const FILE_TITLES = {
  "report.html": "The full report",
  "summary.csv": "The summary (CSV)",
  "trials.csv": "Every trial (CSV)",
  "distributions.csv": "The histograms (CSV)",
};
/** The charts of one row, in their order. */
const ROW_CHARTS = ["steps-distribution", "restarts-distribution", "success-rate-by-trials"];
/** With this many pixels, two charts of a row stand side by side. The style sheet has it too. */
const TWO_CHARTS = 720;

/**
 * @param {HTMLSelectElement} select
 * @param {Menu} menu
 * @param {string} wanted An answer may be older than the user's choice.
 */
function showMenu(select, { choices, chosen }, wanted) {
  const offered = [...select.options].map((option) => option.value);
  if (String(offered) !== String(choices))
    select.replaceChildren(...choices.map((choice) => new Option(capitalised(choice), choice)));
  select.value = choices.includes(wanted) ? wanted : (chosen ?? "");
}

/**
 * @param {string} title
 * @param {(HTMLElement | string)[]} parts
 */
function resultsPart(title, ...parts) {
  return html("section", { class: "group" }, html("h2", {}, title), ...parts);
}

export class Results {
  #id = "";
  /** What the user has chosen to see, as the address has it. */
  choices = { measure: "", against: "", combination: "" };
  #labels;
  #onChoice;
  #latest = new Latest();
  #latestTrial = new Latest();
  /** @type {Map<string, number>} How many of each bar's trials have been watched. */
  #watched = new Map();

  #findings = new Notes();
  #notes = new Notes();
  #measure = html("select", { name: "measure" });
  #against = html("select", { name: "against" });
  #againstLabel = html("label", {}, "for each ", this.#against);
  #meaning = html("p", { class: "quiet" });
  #comparison = new ChartFigure(() => {});
  #noComparison = html(
    "p",
    { class: "blank quiet" },
    "No algorithm has a value of this measure yet.",
  );
  #table = new ResultsTable((row) => this.#choose({ combination: `${row}` }));
  #rowName = html("p");
  #rowCharts = ROW_CHARTS.map(() => new ChartFigure((bar) => this.#watch(bar)));
  #error = html("p", { class: "error", role: "alert" });
  #files = html("div", { class: "actions" });
  #terms = new Notes();
  element = html(
    "div",
    { class: "results", hidden: true },
    resultsPart("What the results say", this.#findings.element, this.#notes.element),
    resultsPart(
      "Compare the algorithms",
      html(
        "div",
        { class: "picker" },
        html("label", {}, "Show ", this.#measure),
        this.#againstLabel,
      ),
      this.#meaning,
      this.#comparison.element,
      this.#noComparison,
    ),
    resultsPart("All the numbers", this.#table.element),
    resultsPart(
      "Look at one row in detail",
      html(
        "div",
        { class: "picker" },
        this.#rowName,
        button({}, () => this.#watch(), "Watch a trial"),
      ),
      html("div", { class: "charts" }, ...this.#rowCharts.map((chart) => chart.element)),
    ),
    resultsPart("Save the results", this.#files, this.#error),
    resultsPart("What the words mean", this.#terms.element),
  );

  /**
   * @param {Labels} labels
   * @param {() => void} onChoice
   */
  constructor(labels, onChoice) {
    this.#labels = labels;
    this.#onChoice = onChoice;
    this.#findings.element.className = "findings";
    this.#terms.element.className = "terms quiet";
    this.#measure.addEventListener("change", () => this.#choose({ measure: this.#measure.value }));
    this.#against.addEventListener("change", () => this.#choose({ against: this.#against.value }));
    // Charts are drawn for the room that they have, so that their text keeps its size.
    let width = innerWidth;
    addEventListener("resize", () => {
      if (width !== innerWidth) this.refresh();
      width = innerWidth;
    });
  }

  /**
   * Takes the user's choices from an address, and gives the rest of it.
   * @param {Flags} flags
   */
  takeChoices({ measure = "", against = "", combination = "", ...rest }) {
    this.choices = { measure, against, combination };
    return rest;
  }

  /**
   * Asks the server to do something with a sweep, such as `advance` or `look`, and shows the
   * answer.
   * @param {string} verb
   * @param {{ id: string, flags?: Flags }} sweep
   * @param {AbortSignal} signal
   */
  async ask(verb, { id, flags }, signal) {
    const asked = JSON.stringify(this.choices);
    const { measure, against } = this.choices;
    const pixels = this.#pixels();
    const room = {
      pixels,
      combination_pixels: pixels < TWO_CHARTS ? pixels : Math.floor(pixels / 2),
    };
    const question = {
      id,
      flags,
      combination: this.#combination,
      comparison: { measure, against },
      ...room,
    };
    /** @type {Look} */
    const look = await ask(verb, question, signal);
    this.#id = id;
    this.#show(look);
    // The user may have chosen something else while this answer was on its way.
    if (asked !== JSON.stringify(this.choices)) this.refresh();
    return look;
  }

  /** Draws the sweep that is shown again. */
  refresh() {
    if (!this.element.checkVisibility()) return;
    this.ask("look", { id: this.#id }, this.#latest.begin()).catch((error) => this.refuse(error));
  }

  /** @param {unknown} failure */
  refuse(failure) {
    const error = refusalIn(failure);
    if (!error) return;
    this.#error.replaceChildren(...prose(error.message));
    this.#error.scrollIntoView({ block: "nearest" });
  }

  get #combination() {
    // The shift turns an empty or damaged choice into 0.
    return Number.parseInt(this.choices.combination, 10) >>> 0;
  }

  /** Its parent is measured, because that has a width before there are any results. */
  #pixels() {
    return Math.floor(this.element.parentElement?.clientWidth || innerWidth);
  }

  /** @param {Partial<typeof this.choices>} choice */
  #choose(choice) {
    Object.assign(this.choices, choice);
    this.#onChoice();
    this.refresh();
  }

  /** @param {Look} look */
  #show(look) {
    this.element.hidden = false;
    this.#error.replaceChildren();
    this.#findings.show(look.findings);
    this.#notes.show(look.notes.map((note) => asSentence(wordsOf(note, this.#labels))));

    showMenu(this.#measure, look.measures, this.choices.measure);
    showMenu(this.#against, look.factors, this.choices.against);
    this.#againstLabel.hidden = look.factors.choices.length < 2;
    this.#meaning.textContent = look.meaning;
    this.#comparison.show(look.comparison);
    this.#noComparison.hidden = look.comparison !== null;

    if (this.#combination >= look.table.rows.length) this.choices.combination = "";
    this.#table.show(look.table, look.formats, this.#combination);
    const [board, name] = look.table.rows[look.combination] ?? [];
    this.#rowName.replaceChildren(
      ...prose(`This is \`${name}\` on ${board}. Click a row of the table to choose another.`),
    );
    for (const [index, figure] of this.#rowCharts.entries())
      figure.show(look.charts.find((chart) => chart.name === ROW_CHARTS[index]));

    if (this.#files.dataset.names !== String(look.files)) {
      this.#files.dataset.names = String(look.files);
      this.#files.replaceChildren(...look.files.map((name) => this.#fileButton(name)));
    }
    this.#terms.show(look.terms);
  }

  /** @param {string} name */
  #fileButton(name) {
    const save = () => download(this.#id, name).catch((error) => this.refuse(error));
    return button({}, save, FILE_TITLES[name] ?? name);
  }

  /** @param {Bar} [bar] Without one, any trial of the chosen row will do. */
  async #watch(bar) {
    const question = { id: this.#id, combination: this.#combination, bin: bar?.bin };
    const key = JSON.stringify(question);
    const watched = this.#watched.get(key) ?? 0;
    this.#watched.set(key, watched + 1);
    const skip = watched % (bar?.trials ?? Infinity);
    try {
      const found = await stoppable("Finding a trial…", this.#latestTrial.begin(), (signal) =>
        ask("trial", { ...question, skip }, signal),
      );
      const of = this.#id === "folder" ? "folder" : "experiment";
      if (found) go("search", { ...withoutDefaults(found.flags), trial: `${found.trial}`, of });
    } catch (error) {
      this.refuse(error);
    }
  }
}

/** @param {Flags} flags Defaults would only get in the way of the next edit. */
function withoutDefaults(flags) {
  const sides = flags.size.split("x").map(Number);
  const queens = Number(flags.queens) === Math.min(...sides) ? "" : flags.queens;
  return { ...flags, queens, rules: flags.rules.replace("classic", "") };
}
