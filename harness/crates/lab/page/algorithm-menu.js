// The choice of one algorithm, with its parameters.

import { html, prose } from "../../web/page/dom.js";
import { findAlgorithm, readConfig, writeConfig } from "./config.js";
import { menuField } from "./fields.js";
import { asSentence } from "./messages.js";
import { ParameterFields } from "./parameter-fields.js";

/** @import { Algorithm, Parameter, Assignments } from "./config.js" */
/** @import { Field } from "./fields.js" */

/**
 * Two algorithms may have a parameter of one name that takes different values.
 * @param {Parameter} parameter
 */
function kindOf({ name, values }) {
  return `${name}: ${values}`;
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Algorithm[]} algorithms
 * @param {string} none What the choice of no algorithm is called.
 * @returns {Field} Its value is `name:key=value`.
 */
export function algorithmMenu(name, label, algorithms, none) {
  const choices = algorithms.map(({ name, title, family }) => ({
    value: name,
    text: title,
    group: family,
  }));
  const menu = menuField(name, label, "", [{ value: "", text: none }, ...choices]);
  /** @type {Map<string, string>} What was set, for the next algorithm that takes it. */
  const remembered = new Map();
  let algorithm = findAlgorithm(algorithms, "");
  let parameters = new ParameterFields(algorithm, new Map(), false);

  /** @param {Assignments} assignments */
  const showParameters = (assignments) => {
    const earlier = parameters;
    parameters = new ParameterFields(algorithm, assignments, false);
    earlier.element.replaceWith(parameters.element);
    const help = algorithm.description && asSentence(algorithm.description);
    menu.element.querySelector("small")?.replaceChildren(...prose(help));
  };

  menu.element.addEventListener("input", () => {
    for (const parameter of algorithm.parameters)
      remembered.set(kindOf(parameter), parameters.assignments.get(parameter.name) ?? "");
    algorithm = findAlgorithm(algorithms, menu.value);
    /** @type {Assignments} */
    const kept = new Map();
    for (const parameter of algorithm.parameters) {
      const value = remembered.get(kindOf(parameter));
      if (value) kept.set(parameter.name, value);
    }
    showParameters(kept);
  });

  return {
    name,
    label,
    element: html("div", { class: "group" }, menu.element, parameters.element),
    get value() {
      return writeConfig(algorithm.name, parameters.assignments);
    },
    set value(config) {
      const { name, assignments } = readConfig(config);
      algorithm = findAlgorithm(algorithms, name);
      menu.value = algorithm.name;
      remembered.clear();
      showParameters(assignments);
    },
  };
}
