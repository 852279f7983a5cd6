// Reads and writes a setting, which is an algorithm with values for its parameters. It is written
// as `name:key=value:key=value`.

/**
 * @typedef {object} Parameter
 * @property {string} name
 * @property {string | number} default
 * @property {string} values What it takes, in words.
 * @property {string[]} choices
 * @property {string} help
 */

/**
 * @typedef {object} Algorithm As `harness algorithms --format json` has it.
 * @property {string} name
 * @property {string[]} aliases
 * @property {string} title
 * @property {string} family
 * @property {string} description
 * @property {Parameter[]} parameters
 * @property {string[]} usual_parameters
 */

/** @typedef {Map<string, string>} Assignments The value of each parameter that is set. */

/** @param {string} name */
export function standardSpelling(name) {
  return name.trim().toLowerCase().replaceAll("_", "-");
}

/**
 * An unknown name gives an algorithm too, so that a form can show it beside the server's error.
 * @param {Algorithm[]} algorithms
 * @param {string} typed
 * @returns {Algorithm}
 */
export function findAlgorithm(algorithms, typed) {
  const name = standardSpelling(typed);
  const known = algorithms.find((entry) => [entry.name, ...entry.aliases].includes(name));
  const nothing = { aliases: [], parameters: [], usual_parameters: [], description: "" };
  return known ?? { name, title: name, family: "", ...nothing };
}

/**
 * @param {string} assignment `key=value`
 * @returns {[string, string]}
 */
export function readAssignment(assignment) {
  const [key, ...value] = assignment.split("=");
  return [standardSpelling(key), value.join("=").trim()];
}

/** @param {string} config */
export function readConfig(config) {
  const [name, ...parts] = config.split(":");
  return { name, assignments: new Map(parts.map(readAssignment)) };
}

/**
 * @param {string} name
 * @param {Iterable<[string, string]>} assignments
 */
export function writeConfig(name, assignments) {
  return [name, ...Array.from(assignments, ([key, value]) => `${key}=${value}`)].join(":");
}
