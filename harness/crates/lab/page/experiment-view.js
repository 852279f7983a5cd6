// The Experiment view: runs many trials of some algorithms, and compares them.

import { button, html } from "../../web/page/dom.js";
import { record } from "./address.js";
import { algorithmList } from "./algorithm-list.js";
import { folded, menuField, numberField, textField } from "./fields.js";
import { Form } from "./form.js";
import { NARROW } from "./layout.js";
import { Refusal, refusalIn } from "./messages.js";
import { baseField, rareFields, seedField } from "./problem-fields.js";
import { command, Footer, pythonCall } from "./repeat.js";
import { Results } from "./results.js";
import { Sweep } from "./sweep.js";

/** @import { Flags } from "./address.js" */
/** @import { Algorithm } from "./config.js" */
/** @import { View } from "./layout.js" */

/** With these sizes and trials, any three algorithms take seconds. */
const FIRST_EXPERIMENT = {
  algorithms: "random-restart,random-best,annealing",
  sizes: "8,16,32",
  trials: "300",
};
const BEFORE_RUNNING =
  "Select the algorithms that you want to compare, and press Run. Each algorithm then runs many trials, from the same random boards as the others. You get a chart, a table, and a few sentences that say which did best.";

/** @implements {View} */
export class ExperimentView {
  /** @type {Sweep | undefined} */
  #sweep;
  /** Whether the address holds an experiment that has not been run. A reload does not run it. */
  #isDraft = false;
  #form;
  #results;
  // Neither button ever takes the place of the other, so a second click cannot do harm.
  #run = button({ class: "primary" }, () => this.#onRun(), "Run");
  #stop = button({}, () => this.#onStop(), "Stop");
  #status = html("p", { class: "status" });
  #progress = html("progress", { "aria-label": "Trials run" });
  #blank = html("p", { class: "blank quiet" }, BEFORE_RUNNING);
  #footer = new Footer();
  #stage = html("div", { class: "card stage" });
  badge = html("small");

  /** @param {Algorithm[]} algorithms */
  constructor(algorithms) {
    const sizes = textField(
      "sizes",
      "Board sizes",
      "List some sizes, such as `8, 16, 32`. For every size from 8 to 12, write `8..12`.",
      {
        placeholder: "8, 10, 16",
        tidy: (text) => text.replace(/\s*,\s*|(?<=\d)\s+(?=\d)/g, ","),
      },
    );
    const onTrials =
      "A trial is one search. Each algorithm runs this many trials on each size. More trials give more exact results.";
    const trials = numberField("trials", "Trials", onTrials, "10,000");
    const algorithmFields = algorithmList(algorithms);
    const seed = seedField();
    const onTheory =
      "For a hill climber, the lab can calculate the exact results on boards up to 8x8. On 8x8, that takes some seconds before the trials begin.";
    const theory = menuField("theory", "Exact values", onTheory, [
      { value: "", text: "Leave them out" },
      { value: "true", text: "Show them beside the results" },
    ]);
    const rare = rareFields([baseField()]);
    const layout = [
      sizes.element,
      trials.element,
      algorithmFields[0].element,
      folded("Seed and exact values", [seed, theory]),
      ...rare.elements,
    ];
    this.#form = new Form(
      [...algorithmFields, sizes, trials, seed, theory, ...rare.fields],
      layout,
      {
        onEdit: () => {
          this.#record(!this.#isDraft);
          this.#update();
        },
        onEnter: () => this.#onRun(),
      },
    );
    this.#results = new Results(this.#form.labels, () => this.#record(false));
    this.#stage.append(html("div", {}, this.#blank, this.#results.element), this.#footer.element);
    this.element = html(
      "div",
      { class: "view" },
      html("div", { class: "card toolbar" }, this.#run, this.#stop, this.#status, this.#progress),
      html("div", { class: "card" }, this.#form.element),
      this.#stage,
    );
  }

  /** @param {Flags} address */
  open({ draft, ...address }) {
    const flags = this.#results.takeChoices(address);
    const hasExperiment = Object.keys(flags).length > 0;
    this.#form.flags = hasExperiment ? flags : FIRST_EXPERIMENT;
    this.#form.accept();
    this.#update();
    this.#isDraft = Boolean(draft);
    // Only Run and Stop end a sweep. Back shows the earlier form, and leaves the sweep alone.
    if (this.#sweep?.isOf(this.#form.flags) || this.#sweep?.isRunning) this.#results.refresh();
    else if (hasExperiment && !draft)
      this.#begin(async (sweep) => (await sweep.recall()) || sweep.run());
  }

  revisit() {
    this.#results.refresh();
  }

  #onRun() {
    if (this.#run.ariaDisabled === "true") return;
    if (!this.#form.flags.algorithms) {
      const cause = ["select at least one algorithm"];
      return this.#form.refuse(new Refusal({ field: "algorithms", cause }));
    }
    if (!this.#sweep?.isOf(this.#form.flags)) this.#results.choices.combination = "";
    this.#begin((sweep) => sweep.run());
    this.#record(!this.#isDraft);
    if (NARROW.matches) this.#stage.scrollIntoView();
    else scrollTo(0, 0);
  }

  #onStop() {
    if (!this.#sweep?.isRunning) return;
    this.#sweep.stop();
    // The trials that ended since the last answer are shown too.
    this.#sweep.recall().catch(refusalIn);
  }

  /** @param {(sweep: Sweep) => Promise<unknown>} work What to do with the form's experiment. */
  async #begin(work) {
    const earlier = this.#sweep;
    const wasRunning = earlier?.isRunning;
    earlier?.stop();
    const { flags } = this.#form;
    const sweep = earlier?.isOf(flags)
      ? earlier
      : new Sweep(flags, this.#results, () => this.#update());
    this.#sweep = sweep;
    this.#form.accept();
    try {
      await work(sweep);
    } catch (error) {
      // If the new experiment never began, the last one is still on the page, and goes on.
      if (this.#sweep === sweep && !sweep.look && earlier?.look && error instanceof Refusal) {
        this.#sweep = earlier;
        this.#record(false);
        if (wasRunning) earlier.run().catch((error) => this.#form.refuse(error));
      }
      this.#update();
      this.#form.refuse(error);
    }
  }

  /** @param {boolean} isNewPlace */
  #record(isNewPlace) {
    const { flags } = this.#form;
    this.#isDraft = !this.#sweep?.isOf(flags);
    const draft = this.#isDraft ? "true" : "";
    record("experiment", { ...flags, ...this.#results.choices, draft }, isNewPlace);
  }

  #update() {
    const sweep = this.#sweep;
    const { flags } = this.#form;
    const isSame = sweep?.isOf(flags) ?? false;
    const isRunning = sweep?.isRunning ?? false;
    const isStopped = sweep?.look?.complete === false && !isRunning;
    const label = isSame && isStopped ? "Continue" : "Run";
    if (this.#run.textContent !== label) this.#run.textContent = label;
    this.#run.ariaDisabled = `${isSame && isRunning}`;
    this.#stop.ariaDisabled = `${!isRunning}`;

    const edited =
      sweep?.look && !isSame
        ? " You have changed the experiment. Press Run to start the new one."
        : "";
    this.#status.textContent = `${sweep?.status ?? "Nothing has run yet."}${edited}`;
    this.#progress.value = sweep?.progress ?? 0;
    this.badge.textContent = isRunning ? `${Math.floor(100 * this.#progress.value)}%` : "";
    this.#blank.hidden = !this.#results.element.hidden;
    this.#footer.show([command("sweep", flags)], [pythonCall("sweep", flags)]);
    this.#footer.element.hidden = !flags.algorithms;
  }
}
