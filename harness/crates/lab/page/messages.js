// The server's notes and errors. They mention fields, and only the page knows what it calls those.

import { capitalised } from "../../web/page/dom.js";

/**
 * @typedef {string | { field: string, value: string | null }} Piece
 * Some words, or the mention of a field, perhaps with a value for it.
 */
/** @typedef {Piece[]} Message A note or an error, as the server sends it. */
/** @typedef {Map<string, string>} Labels What a form calls each of its fields. */

/**
 * What the page calls the field `name`.
 * @param {string} name
 * @param {Labels} labels
 */
function nameOf(name, labels) {
  // A form for sweeps has "sizes" where a single search has "size".
  const label = labels.get(name) ?? labels.get(`${name}s`) ?? name.replaceAll("-", " ");
  // Each parameter has a field of its own, and the message goes on to name one.
  return name === "set" ? "the parameter" : `“${label}”`;
}

/**
 * A message, with the page's own name for each field that it mentions.
 * @param {Message} message
 * @param {Labels} labels
 */
export function wordsOf(message, labels = new Map()) {
  const words = message.map((piece) => {
    if (typeof piece === "string") return piece;
    const name = nameOf(piece.field, labels);
    return piece.value === null ? name : `${name} = ${piece.value}`;
  });
  return words.join("");
}

/** @param {string} words The server's messages have no capital letter and no full stop. */
export function asSentence(words) {
  // An algorithm's short name is never written with a capital.
  const startsWithName = /^[\w.-]+(:| \(| cannot| has)/.test(words);
  return `${startsWithName ? words : capitalised(words)}${/[.?]$/.test(words) ? "" : "."}`;
}

/** The server has refused a question. */
export class Refusal extends Error {
  /** @param {{ field: string | null, cause: Message }} answer */
  constructor({ field, cause }) {
    super(asSentence(wordsOf(cause)));
    const [first] = cause;
    /** The field that it is about: the one at fault, or else the one that it begins with. */
    this.field = field ?? (typeof first === "object" ? first.field : undefined);
    this.pieces = cause;
  }
}

/**
 * Work that newer work has replaced, or whose server is lost, simply ends. Any other error that is
 * no refusal is a fault of the page, and is thrown again.
 * @param {unknown} error
 * @returns {Refusal | undefined}
 */
export function refusalIn(error) {
  if (error instanceof Refusal) return error;
  if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
}
