// The player on a page of its own, in a file or in a notebook.

import { counted, html } from "../../web/page/dom.js";
import { Player } from "./player.js";

/** @import { Trial } from "./lane.js" */

/**
 * @param {HTMLElement} main
 * @param {string} json One search, or a list of two that are played side by side.
 */
export function playAlone(main, json) {
  /** @type {Trial[]} */
  const trials = [JSON.parse(json)].flat();
  const [trial] = trials;
  // A seed can have more digits than a JavaScript number holds, so it is taken from the text.
  const seed = json.match(/"seed":\s*(\d+)/)?.[1];
  const rules = trial.rules === "classic" ? "" : `, ${trial.rules}`;
  const title = `${counted(trial.n, "queen")} on ${trial.board_size}${rules}, seed ${seed}`;
  document.title = `${trial.config}: ${title}`;

  const step = Number(location.hash.match(/^#step=(\d+)$/)?.[1] ?? 0);
  const record = (/** @type {number} */ step) => {
    // A frame in a notebook has no address of its own.
    if (window === window.top) history.replaceState(null, "", `#step=${step}`);
  };
  const aboutSeed = html(
    "p",
    { class: "quiet" },
    "The seed decides every random choice of the search.",
  );
  const heading = html("header", {}, html("h1", {}, title), aboutSeed);
  main.replaceChildren(heading, new Player(trials, step, record).element);

  // In a notebook, the frame grows to fit the player.
  const frame = /** @type {HTMLElement | null} */ (window.frameElement);
  new ResizeObserver(() =>
    frame?.style.setProperty("height", `${main.offsetHeight + 2}px`),
  ).observe(main);
}
