// A board as a picture of its own, for a slide or a report.

import { html, setAttributes, svg } from "../../web/page/dom.js";
import { pictureActions } from "../../web/page/save.js";

/** The width of a saved picture, in pixels. */
const PICTURE_WIDTH = 480;
/** The properties that the style sheet gives to every part of a board. */
const SHAPE_PROPERTIES = [
  "fill",
  "fill-rule",
  "stroke",
  "stroke-width",
  "stroke-linecap",
  "stroke-linejoin",
  "stroke-dasharray",
  "opacity",
  "display",
];
/** Those that only text has. */
const TEXT_PROPERTIES = [
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
  "dominant-baseline",
];

/**
 * A copy of the board as it is now, in light colours. Its styles are written as attributes, so that
 * it looks the same without the style sheet.
 * @param {SVGSVGElement} picture
 */
function standalone(picture) {
  const copy = /** @type {SVGSVGElement} */ (picture.cloneNode(true));
  // Only an element within the page has styles, so the copy is put there for a moment.
  const paper = html("div", { class: "board paper" }, copy);
  document.body.append(paper);
  for (const part of copy.querySelectorAll("rect, path, text")) {
    const style = getComputedStyle(part);
    for (const name of part.matches("text")
      ? [...SHAPE_PROPERTIES, ...TEXT_PROPERTIES]
      : SHAPE_PROPERTIES)
      part.setAttribute(name, style.getPropertyValue(name));
    if (part.matches(".queen")) {
      const transform = `translate(${style.translate.replaceAll("px", "")})`;
      setAttributes(part, { transform, style: false });
    }
  }
  paper.remove();
  const { x, y, width, height } = picture.viewBox.baseVal;
  copy.prepend(svg("rect", { x, y, width, height, fill: "white" }));
  const size = { width: PICTURE_WIDTH, height: Math.ceil((PICTURE_WIDTH * height) / width) };
  return setAttributes(copy, { ...size, role: "img", tabindex: false, style: false });
}

/**
 * Buttons that save the board that `picture` shows at the time.
 * @param {SVGSVGElement} picture
 */
export function boardActions(picture) {
  return pictureActions("board", () => ({ name: "board", drawing: standalone(picture) }));
}
