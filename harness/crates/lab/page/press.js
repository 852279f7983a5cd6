// A click is lost if the page moves or changes between the press of a button and its release.
// The page changes only when the server answers. So every answer waits here until the click is
// over.

/** In milliseconds. A longer press is not a click, and an open menu never reports its release. */
const LONGEST_PRESS = 1500;
/** On a touch screen, the click comes a moment after the release. */
const CLICK_DELAY = 50;

let released = Promise.resolve();

addEventListener(
  "pointerdown",
  () => {
    released = new Promise((resolve) => {
      const listeners = new AbortController();
      const release = () => {
        listeners.abort();
        setTimeout(resolve, CLICK_DELAY);
      };
      for (const type of ["pointerup", "pointercancel", "input"])
        addEventListener(type, release, { capture: true, signal: listeners.signal });
      setTimeout(release, LONGEST_PRESS);
    });
  },
  { capture: true },
);

/** Resolves once the page may change. */
export function afterPress() {
  return released;
}
