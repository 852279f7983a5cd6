// What the views have in common: a form beside a stage, and a list of notes. The stage is the part
// of a view that shows the board or the results.

import { html, prose } from "../../web/page/dom.js";

/** @import { Flags } from "./address.js" */

/**
 * @typedef {object} View It is made once. After that, only its contents change.
 * @property {HTMLElement} element
 * @property {(flags: Flags, isAsked: boolean) => void} open
 * Shows an address. It `isAsked` for by a click, and not by a reload or Back.
 * @property {() => void} [revisit] It comes into sight again, with the address that it had.
 * @property {() => void} [leave]
 * @property {HTMLElement} [badge] What its tab shows beside its name.
 */

/** The style sheet has the same width. */
export const NARROW = matchMedia("(max-width: 56rem)");

/**
 * On a phone, the form is a drawer at the bottom of the screen, and the board stays above it.
 * @param {string} title What the drawer holds.
 * @param {HTMLElement} form
 * @param {HTMLElement} stage
 */
export function formBesideStage(title, form, stage) {
  const drawer = html("details", { class: "card drawer" }, html("summary", {}, title), form);
  const fit = () => drawer.toggleAttribute("open", !NARROW.matches);
  fit();
  NARROW.addEventListener("change", fit);
  form.addEventListener("input", () => {
    if (NARROW.matches) stage.scrollIntoView();
  });
  return html("div", { class: "view with-drawer" }, drawer, stage);
}

/** A list of notes, which is out of sight while it is empty. */
export class Notes {
  element = html("ul", { class: "notes" });

  /** @param {string[]} notes */
  show(notes) {
    const items = [...new Set(notes)].map((note) => html("li", {}, ...prose(note)));
    this.element.replaceChildren(...items);
  }
}
