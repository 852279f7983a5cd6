//! The standard algorithms in the words of Russell and Norvig's textbook, where it has them.
//!
//! These texts stand together, so that a student who reads down the list meets one style.

use crate::introduction::Introduction;

const HILL_CLIMBING: &str = "Hill climbing";
const REPAIR: &str = "Repairing conflicts";
const ESCAPING: &str = "Annealing and tabu search";
const POPULATIONS: &str = "Beams and populations";
const SYSTEMATIC: &str = "Backtracking and construction";

pub(super) const STEEPEST: Introduction = Introduction {
    title: "Steepest-ascent hill climbing",
    family: HILL_CLIMBING,
    description: "It makes the best move, and takes the first one if several are equally good.",
    step: "one move",
    usual: &["sideways", "restarts"],
};

pub(super) const SIDEWAYS_MOVE: Introduction = Introduction {
    title: "Hill climbing with sideways moves",
    description: "When no move is better, it makes up to 10 moves that keep the cost the same.",
    ..STEEPEST
};

pub(super) const RANDOM_RESTART: Introduction = Introduction {
    title: "Random-restart hill climbing",
    description: "When no move is better, it starts again from a new random board.",
    ..STEEPEST
};

pub(super) const RANDOM_RESTART_SIDEWAYS: Introduction = Introduction {
    title: "Random restarts with sideways moves",
    description: "When no move is better, it first tries sideways moves, and then starts again.",
    ..STEEPEST
};

pub(super) const RANDOM_BEST: Introduction = Introduction {
    title: "Hill climbing with random ties",
    description: "It makes one of the best moves, chosen at random, as the textbook does.",
    ..STEEPEST
};

pub(super) const STOCHASTIC: Introduction = Introduction {
    title: "Stochastic hill climbing",
    description: "It chooses at random among all the moves that lower the cost.",
    ..STEEPEST
};

pub(super) const FIRST_CHOICE: Introduction = Introduction {
    title: "First-choice hill climbing",
    description: "It tries the moves in turn, and makes the first one that lowers the cost.",
    ..STEEPEST
};

pub(super) const RANDOM_NEIGHBOUR: Introduction = Introduction {
    title: "Randomised hill climbing",
    family: HILL_CLIMBING,
    description: "It tries one random move at a time, and makes it only if it lowers the cost.",
    step: "one move that is made",
    usual: &["patience", "restarts"],
};

pub(super) const MIN_CONFLICTS: Introduction = Introduction {
    title: "Min-conflicts",
    family: REPAIR,
    description: "It picks an attacked queen, and moves it to the row with the fewest attacks.",
    step: "one turn of an attacked queen, even if it stays where it is",
    usual: &["start", "noise"],
};

pub(super) const SWAP_REPAIR: Introduction = Introduction {
    title: "Repair by swaps",
    family: REPAIR,
    description: "It places most queens on safe squares, and then swaps the rows of attacked \
                  queens.",
    step: "one swap that is tried, even if it is not made",
    usual: &["patience", "restarts"],
};

pub(super) const ANNEALING: Introduction = Introduction {
    title: "Simulated annealing",
    family: ESCAPING,
    description: "It tries random moves, and accepts worse ones less often as the temperature \
                  falls.",
    step: "one move that is tried, even if it is not made",
    usual: &["temperature", "cooling"],
};

pub(super) const FREE_ANNEALING: Introduction = Introduction {
    title: "Simulated annealing with free moves",
    description: "It is simulated annealing in which a queen may move to any empty square.",
    ..ANNEALING
};

pub(super) const TABU: Introduction = Introduction {
    title: "Tabu search",
    family: ESCAPING,
    description: "It makes the best move, even if that is worse, but does not undo a recent move.",
    step: "one move",
    usual: &["tenure", "moves"],
};

pub(super) const LOCAL_BEAM: Introduction = Introduction {
    title: "Local beam search",
    family: POPULATIONS,
    description: "It keeps several boards, and replaces them with the best of all their \
                  neighbours.",
    step: "one generation of boards",
    usual: &["width"],
};

pub(super) const STOCHASTIC_BEAM: Introduction = Introduction {
    title: "Stochastic beam search",
    description: "It keeps several boards, and replaces them with random neighbours, preferring \
                  better ones.",
    usual: &["width", "temperature"],
    ..LOCAL_BEAM
};

pub(super) const GENETIC: Introduction = Introduction {
    title: "Genetic algorithm",
    description: "It breeds a population of boards by selection, crossover and mutation.",
    usual: &["population", "generations", "mutation-rate"],
    ..LOCAL_BEAM
};

pub(super) const MEMETIC: Introduction = Introduction {
    title: "Memetic algorithm",
    description: "It is a genetic algorithm that repairs some children with min-conflicts.",
    usual: &["population", "repair-rate"],
    ..GENETIC
};

pub(super) const MIMIC: Introduction = Introduction {
    title: "MIMIC",
    description: "It learns what the best boards have in common, and draws new boards like them.",
    usual: &["population", "keep"],
    ..LOCAL_BEAM
};

pub(super) const BACKTRACKING: Introduction = Introduction {
    title: "Backtracking",
    family: SYSTEMATIC,
    description: "It places the queens one by one, and takes a queen back at a dead end.",
    step: "one queen that is placed",
    usual: &["order"],
};

pub(super) const CSP: Introduction = Introduction {
    title: "Constraint satisfaction (CSP)",
    description: "It backtracks with the textbook's methods, such as forward checking and arc \
                  consistency.",
    usual: &["inference", "variable", "value"],
    ..BACKTRACKING
};

pub(super) const CONSTRUCTION: Introduction = Introduction {
    title: "Construction by formula",
    description: "It writes down one solution from a formula, with no search.",
    usual: &[],
    ..BACKTRACKING
};
