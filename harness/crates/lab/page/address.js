// The page's address holds the view and the values of its fields, so that reload, Back and
// bookmarks work.

/** @typedef {Record<string, string>} Flags The fields of a view, each as it would be typed. */

/**
 * @type {Map<string, string>} The address at which each view is now, even if it is out of sight.
 */
const addresses = new Map();
let viewInSight = "";

/** @param {Flags} flags */
export function given(flags) {
  return Object.fromEntries(Object.entries(flags).filter(([, value]) => value.trim()));
}

/**
 * @param {string} view
 * @param {Flags} flags Empty ones are left out.
 */
export function address(view, flags) {
  const query = String(new URLSearchParams(given(flags)));
  return `#${view}${query && "?"}${query.replace(/%(3A|2C|5B|5D|3D)/g, decodeURIComponent)}`;
}

/** The view and the flags that the page's address has. */
export function here() {
  const [, view = "", query] = location.hash.match(/^#(\w*)\??(.*)/) ?? [];
  return { view, flags: Object.fromEntries(new URLSearchParams(query)) };
}

/** @param {string} view */
export function addressOf(view) {
  return addresses.get(view) ?? `#${view}`;
}

/**
 * Notes that a view has come into sight, and says whether it has these flags already.
 * @param {string} view
 * @param {Flags} flags
 */
export function arrive(view, flags) {
  const before = addresses.get(view);
  viewInSight = view;
  addresses.set(view, address(view, flags));
  return before === addresses.get(view);
}

/**
 * A view tells of its own change here. Nothing is drawn again.
 * @param {string} view
 * @param {Flags} flags
 * @param {boolean} [isNewPlace] Whether Back should undo the change.
 */
export function record(view, flags, isNewPlace = false) {
  const hash = address(view, flags);
  addresses.set(view, hash);
  if (view !== viewInSight || hash === location.hash) return;
  if (isNewPlace) history.pushState(null, "", hash);
  else history.replaceState(null, "", hash);
}

/**
 * Opens a view with these flags, as the answer to a click.
 * @param {string} view
 * @param {Flags} flags
 */
export function go(view, flags) {
  const hash = address(view, flags);
  if (hash !== location.hash) history.pushState(null, "", hash);
  dispatchEvent(new Event("go"));
}
