// The Search view: plays one search step by step, or races two.

import { Player } from "../../player/page/player.js";
import { button, grouped, html } from "../../web/page/dom.js";
import { saveFile } from "../../web/page/save.js";
import { addressOf, record } from "./address.js";
import { algorithmMenu } from "./algorithm-menu.js";
import { Latest, pause, stoppable } from "./busy.js";
import { folded, numberField, textField } from "./fields.js";
import { Form } from "./form.js";
import { formBesideStage, Notes } from "./layout.js";
import { Refusal } from "./messages.js";
import { baseField, rareFields, seedField } from "./problem-fields.js";
import { command, Footer, pythonCall } from "./repeat.js";
import { notesOnStarts, runSearch, runSecondSearch } from "./searches.js";
import { ask } from "./server.js";

/** @import { Flags } from "./address.js" */
/** @import { Algorithm } from "./config.js" */
/** @import { Edit } from "./form.js" */
/** @import { View } from "./layout.js" */
/** @import { Search } from "./searches.js" */

/** A trial that lowers the cost, then moves sideways, and succeeds. */
const FIRST_SEARCH = { algorithm: "random-best:sideways=10", size: "8", seed: "28" };
/** A search begins once the user has not typed for this many milliseconds. */
const TYPING_PAUSE = 300;
const STOPPED =
  "You stopped the search. To see how a long search begins, set “Maximum steps” under “Limit the search”.";

/** @implements {View} */
export class SearchView {
  #size = numberField("size", "Board size", "The number of rows, columns and queens.", "8");
  #seed = seedField();
  #start = textField("start", "Start from", "The row of each queen, such as `[1, 3, 0, 0]`.", {
    placeholder: "a random board",
    rows: 1,
  });
  #form;
  #latest = new Latest();
  /** @type {Search[]} */
  #searches = [];
  /** @type {Player | undefined} */
  #player;
  /** @type {{ trial?: string, of?: string }} Which trial of which view this search is, if any. */
  #source = {};
  #origin = html("p", { class: "origin", hidden: true });
  #place = html("div", {}, html("p", { class: "blank quiet" }, "The search will play here."));
  #notes = new Notes();
  #saving = html(
    "div",
    { class: "actions", hidden: true },
    button({}, () => this.#savePage(), "Save the search as a page"),
    "The saved page works without the lab.",
  );
  #footer = new Footer();
  #stage = html(
    "div",
    { class: "card stage" },
    this.#origin,
    this.#notes.element,
    this.#place,
    this.#saving,
    this.#footer.element,
  );

  /** @param {Algorithm[]} algorithms */
  constructor(algorithms) {
    const algorithm = algorithmMenu("algorithm", "Algorithm", algorithms, "Choose one for me");
    // An address calls the second algorithm of a race `rival`.
    const second = algorithmMenu("rival", "Race against", algorithms, "No other algorithm");
    const starting = [this.#start, baseField()];
    const rare = rareFields([]);
    const layout = [
      algorithm.element,
      this.#size.element,
      this.#seed.element,
      button({}, () => this.#tryAnotherSeed(), "Try another seed"),
      folded("Race two algorithms", [second]),
      folded("Choose the first board", starting),
      ...rare.elements,
    ];
    const fields = [algorithm, this.#size, this.#seed, ...starting, second, ...rare.fields];
    this.#form = new Form(fields, layout, {
      onEdit: (edit) => this.#onEdit(edit),
      onEnter: () => this.#search({ plays: true }),
    });
    this.element = formBesideStage("Algorithm and options", this.#form.element, this.#stage);
  }

  /**
   * @param {Flags} flags
   * @param {boolean} isAsked
   */
  open({ trial = "", of = "", step = "", ...flags }, isAsked) {
    this.#form.flags = Object.keys(flags).length ? flags : FIRST_SEARCH;
    this.#source = { trial, of };
    this.#stage.classList.add("stale");
    if (isAsked) scrollTo(0, 0);
    this.#search({ step: Number.parseInt(step, 10) || 0, plays: isAsked });
  }

  leave() {
    this.#player?.pause();
  }

  /** @param {Edit} edit */
  #onEdit({ name, isTyped, isNew }) {
    // A start has a size of its own, so the newer of the two replaces the other.
    if (name === "size") this.#start.value = "";
    if (name === "start") this.#size.value = this.#start.value ? "" : this.#shownSize();
    this.#source = {};
    record("search", this.#form.flags, isNew);
    this.#search({ delay: isTyped ? TYPING_PAUSE : 0 });
  }

  #tryAnotherSeed() {
    this.#seed.value = `${Math.floor(Math.random() * 1e6)}`;
    this.#source = {};
    record("search", this.#form.flags, true);
    this.#search({ plays: true });
  }

  #shownSize() {
    const [rows, columns] = this.#searches[0]?.printed.board_size.split("x") ?? [];
    return rows === columns ? (rows ?? "") : `${rows}x${columns}`;
  }

  /** @param {{ delay?: number, step?: number, plays?: boolean }} options */
  async #search({ delay = 0, step = 0, plays = false }) {
    const signal = this.#latest.begin();
    this.#player?.pause();
    if (!(await pause(delay, signal))) return;
    const { rival: second, ...typed } = this.#form.flags;
    const flags = { ...typed, seed: typed.seed ?? "1" };
    if (!typed.size && !typed.start) Object.assign(flags, { size: FIRST_SEARCH.size });

    /** @type {Search[]} A race that is stopped may have its first search. */
    const searches = [];
    this.#stage.classList.add("stale");
    try {
      await stoppable("Searching…", signal, async (signal) => {
        searches.push(await runSearch(flags, signal));
        if (second) searches.push(await runSecondSearch(searches[0], second, signal));
      });
    } catch (error) {
      // The first search ran, so only the second algorithm can be at fault.
      if (error instanceof Refusal && searches.length) error.field = "rival";
      return this.#form.refuse(error);
    }
    this.#form.accept();
    // The user may have pressed Play while the search was on its way.
    const wasPlaying = this.#player?.isPlaying;
    this.#show(searches, flags, step);
    if ((plays || wasPlaying) && !this.element.hidden) this.#player?.play();
  }

  /**
   * @param {Search[]} searches
   * @param {Flags} flags
   * @param {number} step
   */
  #show(searches, flags, step) {
    const trials = searches.map((search) => search.printed);
    const recordStep = (/** @type {number} */ step) =>
      record("search", { ...this.#form.flags, ...this.#source, step: `${step || ""}` });
    this.#searches = searches;
    this.#player?.end();
    this.#player = trials.length ? new Player(trials, step, recordStep) : undefined;
    this.#place.replaceChildren(
      this.#player?.element ?? html("p", { class: "blank quiet" }, STOPPED),
    );
    this.#stage.classList.remove("stale");
    this.#saving.hidden = !this.#player;

    const { trial, of } = this.#source;
    this.#origin.hidden = !trial;
    this.#origin.replaceChildren(
      `This is trial ${grouped(Number(trial))} of the experiment. `,
      button({}, () => location.assign(addressOf(of || "experiment")), "Back to the results"),
    );
    const notes = searches.flatMap((search) => search.notes.map((note) => this.#form.words(note)));
    if (trials.length) notes.unshift(...notesOnStarts(searches, "start" in flags));
    if (trials.length === 1 && this.#form.flags.rival)
      notes.unshift("You stopped the second search, so there is no race.");
    this.#notes.show(notes);

    const repeated = trials.length ? searches.map((search) => search.flags) : [flags];
    this.#footer.show(
      repeated.map((typed) => command("solve", { ...typed, trace: "true" })),
      repeated.map((typed) => pythonCall("solve", { ...typed, trace: "true" })),
    );
  }

  async #savePage() {
    const [flags, second] = this.#searches.map((search) => search.flags);
    try {
      const page = await stoppable("Making the page…", new AbortController().signal, (signal) =>
        ask("page", { flags, second }, signal),
      );
      if (page) saveFile("search.html", page);
    } catch (error) {
      this.#form.refuse(error);
    }
  }
}
