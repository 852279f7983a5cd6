// A field for each parameter of an algorithm, made from what the registry says about it.

import { capitalised, html } from "../../web/page/dom.js";
import { folded, menuField, numberField, reveal, textField, ticksField } from "./fields.js";
import { asSentence } from "./messages.js";

/** @import { Algorithm, Parameter, Assignments } from "./config.js" */

/**
 * @param {Parameter} parameter
 * @param {boolean} takesLists Whether several values may be compared.
 */
function parameterField({ name, default: usual, choices, help }, takesLists) {
  const label = capitalised(name.replaceAll("-", " "));
  const words = asSentence(help);
  if (!choices.length) {
    const placeholder = `${usual}`;
    return takesLists
      ? textField(name, label, words, { placeholder })
      : numberField(name, label, words, placeholder);
  }
  const listed = choices.map((value) => ({
    value,
    text: value === usual ? `${value} (the default)` : value,
  }));
  if (takesLists) return ticksField(name, label, words, listed);
  // The default is left unset, because it may follow from another parameter.
  return menuField(name, label, words, [
    { value: "", text: `${usual} (the default)` },
    ...listed.filter(({ value }) => value !== usual),
  ]);
}

export class ParameterFields {
  #fields;

  /**
   * @param {Algorithm} algorithm
   * @param {Assignments} assignments An unknown parameter gets a field too, so that it can be
   *   corrected.
   * @param {boolean} takesLists
   */
  constructor({ name, parameters, usual_parameters }, assignments, takesLists) {
    const own = parameters.map((parameter) => parameterField(parameter, takesLists));
    const unknownKeys = [...assignments.keys()].filter(
      (key) => !own.some(({ name }) => name === key),
    );
    const unknown = unknownKeys.map((key) => textField(key, key, ""));
    const usual = usual_parameters.flatMap((key) => own.filter(({ name }) => name === key));
    const others = [...own.filter((field) => !usual.includes(field)), ...unknown];
    this.#fields = [...usual, ...others];
    this.element = html(
      "div",
      { class: "group parameters", "data-algorithm": name, hidden: !this.#fields.length },
      ...(usual.length ? usual : others).map((field) => field.element),
      folded("More parameters", usual.length ? others : []),
    );
    for (const [key, value] of assignments) this.set(key, value);
  }

  /** @returns {Assignments} */
  get assignments() {
    const filled = this.#fields.filter((field) => field.value);
    return new Map(filled.map((field) => [field.name, field.value]));
  }

  /**
   * Fills the field of `key`, if there is an empty one, and says whether there was.
   * @param {string} key
   * @param {string} value
   */
  set(key, value) {
    const field = this.#fields.find(({ name }) => name === key);
    if (!field || field.value) return false;
    field.value = value;
    reveal(field.element);
    return true;
  }
}
