// The command and the Python that repeat what a view shows.

import { grouped, html } from "../../web/page/dom.js";
import { copyButton } from "../../web/page/save.js";

/** @import { Flags } from "./address.js" */

/** @param {string} text */
export function shellWord(text) {
  return /^[\w.,:=/+%-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {string} name
 * @param {Flags} flags `true` is a switch, and `set` has a parameter on each line.
 */
export function command(name, flags) {
  const words = ["harness", name];
  for (const [flag, text] of Object.entries(flags)) {
    const option = flag === "size" ? "-n" : shellWord(`--${flag}`);
    const values = flag === "set" ? text.split("\n") : [text];
    for (const value of values) {
      // After a space, a value that starts with "-" would be taken for another flag.
      const separator = value.startsWith("-") ? "=" : " ";
      words.push(value === "true" ? option : `${option}${separator}${shellWord(value)}`);
    }
  }
  return words.join(" ");
}

/**
 * @param {string} name
 * @param {Flags} flags
 * @param {string[]} positional
 */
export function pythonCall(name, flags, ...positional) {
  const keywords = Object.entries(flags).map(([flag, text]) => {
    if (flag === "set") return `set={${text.split("\n").map(pythonEntry).join(", ")}}`;
    const key = flag === "from" ? "from_" : flag.replace(/\W/g, "_");
    return `${key}=${["algorithms", "sizes"].includes(flag) ? pythonList(text) : pythonValue(text)}`;
  });
  return `nq.${name}(${[...positional, ...keywords].join(", ")})`;
}

/** @param {string} line `key=values`, which becomes an entry of a dictionary. */
function pythonEntry(line) {
  const [key, ...values] = line.split("=");
  return `${JSON.stringify(key.trim())}: ${pythonList(values.join("="))}`;
}

/** @param {string} text Values with commas between them. */
function pythonList(text) {
  const items = text.split(",").map((item) => pythonValue(item.trim()));
  return `[${items.join(", ")}]`;
}

/** @param {string} text */
function pythonValue(text) {
  if (text === "true") return "True";
  if (/^[1-9]e\d$/.test(text)) return grouped(Number(text)).replaceAll(",", "_");
  return /^(0|[1-9]\d*)$/.test(text) ? text : JSON.stringify(text);
}

export class Footer {
  #command = html("pre", { class: "command" });
  #python = html("pre", { class: "python" });
  element = html(
    "footer",
    { hidden: true },
    html("h3", {}, "Repeat this outside the lab"),
    codeBox("Command", this.#command),
    codeBox("Python", this.#python),
  );

  /**
   * @param {string[]} commands
   * @param {string[]} python
   */
  show(commands, python) {
    showCode(this.#command, commands);
    showCode(this.#python, ["import nqueens as nq", ...python]);
    this.element.hidden = false;
  }
}

/**
 * @param {string} title
 * @param {HTMLElement} code
 */
function codeBox(title, code) {
  const copy = copyButton(title, () => code.textContent ?? "");
  return html("div", { class: "code actions" }, html("span", {}, title), code, copy);
}

/**
 * @param {HTMLElement} code
 * @param {string[]} lines
 */
function showCode(code, lines) {
  const text = lines.join("\n");
  if (code.textContent === text) return;
  // A line should not break within a flag.
  const pieces = text.split(/(--[\w-]+)/);
  code.replaceChildren(
    ...pieces.map((piece, place) => (place % 2 ? html("span", {}, piece) : piece)),
  );
}
