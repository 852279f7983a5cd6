// The choice of the algorithms that an experiment compares.
//
// Each parameter is typed under its own algorithm. So it goes away with that algorithm, and it
// never changes another one.

import { html } from "../../web/page/dom.js";
import { findAlgorithm, readAssignment, readConfig, writeConfig } from "./config.js";
import { folded, reveal, textField } from "./fields.js";
import { asSentence } from "./messages.js";
import { ParameterFields } from "./parameter-fields.js";

/** @import { Algorithm, Assignments } from "./config.js" */
/** @import { Field } from "./fields.js" */

const ON_LISTS = "To compare several values of a parameter, list them with commas: 0, 10, 100.";

/** @param {[string, string]} assignment */
function hasSeveralValues([, value]) {
  return /,|\.\./.test(value);
}

/** One algorithm of the list. */
class AlgorithmChoice {
  #fold = html("div");

  /** @param {Algorithm} algorithm */
  constructor(algorithm) {
    const { name, title, description } = algorithm;
    this.algorithm = algorithm;
    this.box = html("input", { type: "checkbox", name: "algorithms", value: name });
    const heading = html("span", {}, html("b", {}, title), " ", html("code", {}, name));
    const help = html("small", {}, description && asSentence(description));
    const label = html("label", {}, this.box, heading, help);
    this.element = html("div", { class: "algorithm-choice" }, label, this.#fold);
    this.parameters = this.#showParameters(new Map());
  }

  /** @param {Assignments} assignments */
  reset(assignments) {
    this.parameters = this.#showParameters(assignments);
  }

  /** @param {Assignments} assignments */
  #showParameters(assignments) {
    const parameters = new ParameterFields(this.algorithm, assignments, true);
    const { element } = parameters;
    const parts = element.hidden ? [] : [{ element: html("small", {}, ON_LISTS) }, { element }];
    this.#fold.replaceChildren(folded("Parameters", parts));
    if (assignments.size) reveal(element);
    return parameters;
  }
}

/**
 * @param {Algorithm[]} algorithms
 * @returns {Field[]} The algorithms with their single values, and then the lists of values.
 */
export function algorithmList(algorithms) {
  const standard = algorithms.map((algorithm) => new AlgorithmChoice(algorithm));
  /**
   * @type {AlgorithmChoice[]} An address can name an algorithm twice, or one that does not exist.
   */
  let extra = [];
  const selected = () => [...standard, ...extra].filter((choice) => choice.box.checked);
  const families = Map.groupBy(standard, (choice) => choice.algorithm.family);
  const extraPlace = html("div", { class: "group" });
  const otherParameters = textField("set", "Other parameters", "", { rows: 2 });
  const element = html(
    "fieldset",
    { class: "field algorithm-choices" },
    html("legend", {}, "Algorithms to compare"),
    ...Array.from(families, ([family, members]) => folded(family, members)),
    extraPlace,
    otherParameters.element,
  );

  /** @param {string} config */
  const select = (config) => {
    const { name, assignments } = readConfig(config);
    const algorithm = findAlgorithm(algorithms, name);
    let choice = standard.find((other) => other.algorithm === algorithm && !other.box.checked);
    if (!choice) {
      choice = new AlgorithmChoice(algorithm);
      extra.push(choice);
    }
    choice.box.checked = true;
    choice.reset(assignments);
    reveal(choice.element);
  };

  /**
   * Gives a line to each algorithm that it is for, and says whether any took it.
   * @param {string} line `key=values` or `algorithm.key=values`
   */
  const assign = (line) => {
    const [scopedKey, values] = readAssignment(line);
    const [key, owner] = scopedKey.split(".").reverse();
    const owners = selected().filter(
      ({ algorithm }) => !owner || algorithm === findAlgorithm(algorithms, owner),
    );
    if (!values) return false;
    let isTaken = false;
    for (const { parameters } of owners) {
      if (parameters.set(key, values)) isTaken = true;
    }
    return isTaken;
  };

  return [
    {
      name: "algorithms",
      label: "Algorithms to compare",
      element,
      get value() {
        const configs = selected().map(({ algorithm, parameters }) => {
          const single = [...parameters.assignments].filter(
            (assignment) => !hasSeveralValues(assignment),
          );
          return writeConfig(algorithm.name, single);
        });
        return configs.join(",");
      },
      set value(list) {
        extra = [];
        for (const choice of selected()) {
          choice.box.checked = false;
          choice.reset(new Map());
        }
        list.split(",").filter(Boolean).forEach(select);
        extraPlace.replaceChildren(...extra.map((choice) => choice.element));
      },
    },
    {
      name: "set",
      label: otherParameters.label,
      element,
      get value() {
        const lines = [];
        for (const { algorithm, parameters } of selected()) {
          for (const [key, values] of [...parameters.assignments].filter(hasSeveralValues)) {
            lines.push(`${algorithm.name}.${key}=${values.replaceAll(" ", "")}`);
          }
        }
        return [...lines, ...otherParameters.value.split(/\s*\n\s*/)].filter(Boolean).join("\n");
      },
      set value(lines) {
        const left = lines.split("\n").filter((line) => !assign(line));
        otherParameters.value = left.join("\n");
        otherParameters.element.hidden = !otherParameters.value;
      },
    },
  ];
}
