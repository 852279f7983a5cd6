// The parts that forms are made of. Each has a label, and help that is always in sight.

import { html, prose } from "../../web/page/dom.js";

/**
 * @typedef {object} Field One value of a form, with its label and its help.
 * @property {string} name
 * @property {string} label
 * @property {HTMLElement} element
 * @property {string} value
 */
/** @typedef {{ value: string, text: string, group?: string }} Choice */

let fieldCount = 0;

/**
 * @param {string} name
 * @param {string} label
 * @param {string} help
 * @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} control
 */
function labelled(name, label, help, control) {
  Object.assign(control, { name, id: `field-${fieldCount++}`, autocomplete: "off" });
  const small = html("small", { id: `${control.id}-help` }, ...prose(help));
  control.setAttribute("aria-describedby", small.id);
  return html("div", { class: "field" }, html("label", { for: control.id }, label), control, small);
}

/**
 * A box to type in. With `rows`, it has several lines.
 * @param {string} name
 * @param {string} label
 * @param {string} help
 * @param {{ placeholder?: string, rows?: number, tidy?: (text: string) => string }} options
 * @returns {Field}
 */
export function textField(name, label, help, { tidy = String, ...attributes } = {}) {
  const noCorrection = { spellcheck: "false", autocapitalize: "off" };
  const control = html(attributes.rows ? "textarea" : "input", { ...noCorrection, ...attributes });
  return {
    name,
    label,
    element: labelled(name, label, help, control),
    get value() {
      return tidy(control.value.trim());
    },
    set value(text) {
      // A box of one line would join the lines of a grid.
      control.value = attributes.rows ? text : text.replaceAll("\n", " ");
    },
  };
}

/**
 * A box for one number, which may have commas or spaces between its thousands.
 * @param {string} name
 * @param {string} label
 * @param {string} help
 * @param {string} [placeholder]
 */
export function numberField(name, label, help, placeholder) {
  const tidy = (/** @type {string} */ text) =>
    /^[1-9]\d{0,2}([,\s]\d{3})+$/.test(text) ? text.replace(/\D/g, "") : text;
  return textField(name, label, help, { placeholder, tidy });
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string} help
 * @param {Choice[]} choices
 * @returns {Field}
 */
export function menuField(name, label, help, choices) {
  const control = html("select");
  for (const [group, members] of Map.groupBy(choices, (choice) => choice.group)) {
    const parent = group ? control.appendChild(html("optgroup", { label: group })) : control;
    parent.append(...members.map(({ value, text }) => new Option(text, value)));
  }
  return {
    name,
    label,
    element: labelled(name, label, help, control),
    get value() {
      return control.value;
    },
    set value(text) {
      control.value = text;
      // An address can hold a spelling that the menu lacks.
      if (control.value !== text) control.append(new Option(text, text, false, true));
    },
  };
}

/**
 * Any number of `choices`, as a list with commas.
 * @param {string} name
 * @param {string} label
 * @param {string} help
 * @param {Choice[]} choices
 * @returns {Field}
 */
export function ticksField(name, label, help, choices) {
  const ticks = html("div", { class: "ticks" });
  const add = (/** @type {Choice} */ { value, text }) =>
    ticks.append(html("label", {}, html("input", { type: "checkbox", name, value }), text));
  const boxes = () => [...ticks.querySelectorAll("input")];
  choices.forEach(add);
  const parts = [html("legend", {}, label), ticks, html("small", {}, ...prose(help))];
  return {
    name,
    label,
    element: html("fieldset", { class: "field" }, ...parts),
    get value() {
      const ticked = boxes().filter((box) => box.checked);
      return ticked.map((box) => box.value).join(",");
    },
    set value(list) {
      const chosen = list.split(/\s*,\s*/).filter(Boolean);
      for (const value of chosen)
        if (!boxes().some((box) => box.value === value)) add({ value, text: value });
      for (const box of boxes()) box.checked = chosen.includes(box.value);
    },
  };
}

/**
 * Fields that are folded away until they are wanted.
 * @param {string} title
 * @param {{ element: HTMLElement }[]} fields
 */
export function folded(title, fields) {
  const group = html("div", { class: "group" }, ...fields.map((field) => field.element));
  return html("details", { hidden: !fields.length }, html("summary", {}, title), group);
}

/** @param {Element} element Unfolds the parts of its form that hide it. */
export function reveal(element) {
  const details = element.closest("details");
  if (!details?.parentElement || details.querySelector("form")) return;
  details.open = true;
  reveal(details.parentElement);
}
