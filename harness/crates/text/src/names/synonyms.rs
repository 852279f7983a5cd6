//! What other tools call the things that we have.
//!
//! People bring their habits from mlrose, DEAP, PyGAD and scikit-learn. Such a name is not a
//! misspelling of ours, so comparing letters cannot find the right one. It is never accepted,
//! because its meaning may differ a little. The error only says which name to look up.

/// Our names for one thing, the usual one first, and then the names that it has elsewhere. One
/// table serves every kind of name, because only a name that is known in its place is suggested.
const SYNONYMS: &[(&[&str], &[&str])] = &[
    // Flags and keywords.
    (&["seed"], &["random-state", "random-seed", "rng", "rng-seed"]),
    (
        &["threads", "workers"],
        &["n-jobs", "jobs", "cores", "cpus", "processes", "n-procs", "parallel"],
    ),
    (&["trials", "runs"], &["repeats", "repetitions", "reps", "n-runs", "num-runs"]),
    (
        &["start"],
        &[
            "init-state",
            "initial-state",
            "start-state",
            "init",
            "initial",
            "init-board",
            "initial-board",
        ],
    ),
    (&["size", "sizes"], &["n", "n-queens", "num-queens", "board-size", "length", "problem-size"]),
    (
        &["max-steps", "generations"],
        &["max-iters", "max-iter", "max-iterations", "iterations", "iters", "n-iter", "steps"],
    ),
    (
        &["max-evaluations"],
        &["evaluations", "evals", "max-evals", "max-fevals", "fevals", "maxfev", "budget"],
    ),
    (&["timeout"], &["time-limit", "max-time"]),
    (&["algorithm", "algorithms"], &["method", "solver", "algo", "alg"]),
    (&["history", "trace"], &["curve", "fitness-curve"]),
    (&["out", "output"], &["output-directory", "output-dir", "out-dir"]),
    // Parameters of algorithms.
    (&["population"], &["pop-size", "pop", "population-size", "sol-per-pop", "n-pop", "mu"]),
    (&["generations"], &["n-gen", "gens", "max-gens"]),
    (&["patience"], &["max-attempts", "max-no-improvement", "stagnation"]),
    (
        &["mutation-rate"],
        &["mutation-prob", "mutation-probability", "mut-prob", "mut-rate", "mutpb", "pm"],
    ),
    (&["crossover-rate"], &["crossover-prob", "crossover-probability", "cx-prob", "cxpb", "pc"]),
    (&["tournament-size"], &["tournsize", "k-tournament"]),
    (&["selection"], &["parent-selection", "parent-selection-type"]),
    (&["elite"], &["elitism", "keep-elitism", "elite-size", "elite-count"]),
    (&["keep"], &["keep-pct"]),
    (&["temperature"], &["init-temp", "initial-temp", "start-temp", "temp", "t0", "t-max"]),
    (&["final-temperature"], &["min-temp", "final-temp", "end-temp", "min-temperature", "t-min"]),
    (&["cooling"], &["decay", "alpha", "cooling-rate"]),
    (&["tenure"], &["tabu-size", "tabu-length", "tabu-tenure"]),
    (&["width"], &["beam-width", "beam-size", "beam", "k"]),
    // Algorithms, and the values of their parameters.
    (&["local-beam"], &["beam", "beam-search", "local-beam-search"]),
    (&["random-neighbour"], &["random-hill-climb", "randomized-hill-climbing", "rhc"]),
    (&["hill-climbing"], &["hill-climb", "hc"]),
    (&["backtracking"], &["backtrack", "dfs", "depth-first", "depth-first-search"]),
    (&["forward"], &["fc"]),
    (&["mac"], &["ac3", "arc-consistency"]),
    (&["mrv"], &["minimum-remaining-values", "most-constrained", "first-fail"]),
    (&["lcv"], &["least-constraining", "least-constraining-value"]),
    // Commands.
    (&["sweep"], &["bench", "benchmark", "compare", "experiment"]),
    (&["solve"], &["run", "search"]),
    (&["check"], &["verify", "validate"]),
];

/// Our names for what `typed` means. Hyphens do not count, so `popsize` is `pop-size`.
pub(super) fn of(typed: &str) -> Vec<&'static str> {
    let letters = |name: &str| name.replace('-', "");
    let typed = letters(typed);
    let mut names = Vec::new();
    for &(ours, others) in SYNONYMS {
        if ours.iter().chain(others).any(|name| letters(name) == typed) {
            names.extend(ours);
        }
    }
    names
}
