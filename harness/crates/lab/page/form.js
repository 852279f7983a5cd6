// A form is the one place where a view's values are kept.
//
// It reports each edit while the user types, and never when a field loses the focus. So a click
// elsewhere starts no work, and nothing changes under it.

import { html, prose, setAttributes } from "../../web/page/dom.js";
import { given } from "./address.js";
import { reveal, textField } from "./fields.js";
import { asSentence, refusalIn, wordsOf } from "./messages.js";

/** @import { Flags } from "./address.js" */
/** @import { Field } from "./fields.js" */
/** @import { Message } from "./messages.js" */

/**
 * @typedef {object} Edit
 * @property {string} name The field that was changed.
 * @property {boolean} isTyped If so, the user may not have finished.
 * @property {boolean} isNew Whether it is more than the next letter in the same field.
 */

let formCount = 0;

export class Form {
  #error = html("p", { class: "error", id: `error-${formCount++}`, role: "alert" });
  #own;
  /** @type {Field[]} An address can hold values that the form has no field for. */
  #extra = [];
  #extraPlace = html("div", { class: "group" });
  /** @type {EventTarget | undefined} */
  #lastTypedIn;

  /**
   * @param {Field[]} fields
   * @param {HTMLElement[]} layout
   * @param {{ onEdit: (edit: Edit) => void, onEnter: () => void }} listeners
   */
  constructor(fields, layout, { onEdit, onEnter }) {
    this.#own = fields;
    this.labels = new Map(fields.map(({ name, label }) => [name, label]));
    const enter = html("input", { type: "submit", hidden: true });
    this.element = html("form", { class: "group" }, ...layout, this.#extraPlace, enter);
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      onEnter();
    });
    this.element.addEventListener("input", ({ target }) => {
      if (!(target instanceof Element)) return;
      const isTyped = !target.matches("select, [type=checkbox]");
      const isNew = target !== this.#lastTypedIn;
      this.#lastTypedIn = isTyped ? target : undefined;
      const field = this.#fields.find(({ element }) => element.contains(target));
      onEdit({ name: field?.name ?? "", isTyped, isNew });
    });
  }

  get #fields() {
    return [...this.#own, ...this.#extra];
  }

  /** @returns {Flags} The fields that are filled. */
  get flags() {
    return given(Object.fromEntries(this.#fields.map((field) => [field.name, field.value])));
  }

  set flags(flags) {
    const unknown = Object.keys(flags).filter((name) => !this.labels.has(name));
    this.#extra = unknown.map((name) => textField(name, name.replaceAll("-", " "), ""));
    this.#extraPlace.replaceChildren(...this.#extra.map((field) => field.element));
    for (const field of this.#fields) {
      field.value = flags[field.name] ?? "";
      if (field.value) reveal(field.element);
    }
    this.#lastTypedIn = undefined;
  }

  /** @param {Message} message It is given with this form's labels. */
  words(message) {
    return asSentence(wordsOf(message, this.labels));
  }

  /** Takes any error away. */
  accept() {
    this.#error.remove();
    for (const control of this.element.querySelectorAll("[aria-invalid]"))
      setAttributes(control, { "aria-invalid": false, "aria-errormessage": false });
  }

  /**
   * Shows an error under the field that caused it, or else at the top of the form.
   * @param {unknown} failure
   */
  refuse(failure) {
    const error = refusalIn(failure);
    if (!error) return;
    this.accept();
    this.#error.replaceChildren(...prose(this.words(error.pieces)));
    const field = this.#fields.find(({ name }) => name === error.field);
    const control =
      namedParameter(field?.element ?? this.element, error.message) ??
      field?.element.querySelector(":is(input, select, textarea):not(fieldset *)");
    if (control) {
      setAttributes(control, { "aria-invalid": "true", "aria-errormessage": this.#error.id });
      control.closest(".field")?.after(this.#error);
    } else if (field) field.element.before(this.#error);
    else this.element.prepend(this.#error);
    reveal(this.#error);
    // On a phone, the whole form may be folded away.
    this.element.closest("details")?.toggleAttribute("open", true);
    this.#error.scrollIntoView({ block: "nearest" });
  }
}

/**
 * The filled box of the parameter that `message` names. Several algorithms may have one.
 * @param {HTMLElement} place
 * @param {string} message
 */
function namedParameter(place, message) {
  const words = message.split(/[^\w-]+/);
  const isNamed = (/** @type {string | null | undefined} */ name) => words.includes(name ?? "");
  const boxes = [...place.querySelectorAll("input")].filter(
    (box) => box.value && isNamed(box.name) && box.matches(".parameters :not([type=checkbox])"),
  );
  const owner = (/** @type {Element} */ box) =>
    box.closest(".parameters")?.getAttribute("data-algorithm");
  return boxes.find((box) => isNamed(owner(box))) ?? boxes.at(0);
}
