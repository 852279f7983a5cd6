//! Genetic and memetic search.

use nqueens_board::Problem;
use nqueens_metaheuristics::{Crossover, Encoding, Genetic, Goal, Mutation, Selection, Survivors};
use nqueens_search::{Solver, SolverError};

use super::introductions;
use super::with::With;
use crate::algorithm::{Algorithm, Config};
use crate::parameter::{MAX_WHOLE, Parameter};

const ENCODINGS: &[(&str, Encoding)] =
    &[("rows", Encoding::Rows), ("permutation", Encoding::Permutation)];

const SELECTIONS: &[(&str, Selection)] = &[
    ("tournament", Selection::Tournament),
    ("roulette", Selection::Roulette),
    ("rank", Selection::Rank),
    ("paired", Selection::Paired),
    ("best-two", Selection::BestTwo),
];

const SURVIVORS: &[(&str, Survivors)] =
    &[("children", Survivors::Children), ("steady", Survivors::Steady), ("best", Survivors::Best)];

const CROSSOVERS: &[(&str, Crossover)] = &[
    ("one-point", Crossover::OnePoint),
    ("two-point", Crossover::TwoPoint),
    ("uniform", Crossover::Uniform),
    ("pmx", Crossover::Pmx),
    ("order", Crossover::Order),
    ("cut-and-crossfill", Crossover::CutAndCrossfill),
];

const MUTATIONS: &[(&str, Mutation)] = &[
    ("reset", Mutation::Reset),
    ("swap-random", Mutation::SwapRandom),
    ("swap-neighbour", Mutation::SwapNeighbour),
    ("inversion", Mutation::Inversion),
];

/// What `tune` varies by default.
const SPACE: &[(&str, &str)] = &[
    ("encoding", "rows,permutation"),
    ("population", "2..256"),
    ("tournament-size", "2..32"),
    ("crossover-rate", "0..1"),
    ("mutation-rate", "0.005..1"),
];

/// Whether every solution is wanted.
const GOALS: &[(&str, bool)] = &[("first", false), ("all", true)];

pub(super) fn algorithms() -> Vec<Algorithm> {
    let most_boards = Genetic::MAX_POPULATION.into();
    let boards = |name, least, help| Parameter::whole(name, least..=most_boards, help);
    let count = |name, help| Parameter::whole(name, 0..=MAX_WHOLE, help);
    let share = |name, help| Parameter::real(name, 0.0..=1.0, help);
    let restarts = Parameter::restarts().with_help(
        "The search may start again with a new population this many times. With auto, there is no \
         limit. But if you set generations, auto means no restarts.",
    );
    let parameters = [
        Parameter::choice(
            "encoding",
            ENCODINGS,
            "With rows, several queens may share a row. With permutation, each queen has its own \
             row.",
        )
        .with_default("rows"),
        boards("population", 2, "Each generation has this many boards.").with_default("16"),
        count(
            "generations",
            "An attempt ends after this many generations. With auto, it is usually 10n^2 for n \
             queens.",
        ),
        Parameter::choice(
            "survivors",
            SURVIVORS,
            "With children, the children replace their parents. With steady, they replace the \
             worst boards. With best, the best of the old boards and the children survive.",
        )
        .with_default("children"),
        boards(
            "children",
            1,
            "Each generation breeds this many children. You can give a share of the population, \
             such as 50%.",
        )
        .or_share_of("population"),
        boards(
            "elite",
            0,
            "This many of the best boards survive unchanged. You can give a share of the \
             population, such as 10%.",
        )
        .with_default("1")
        .or_share_of("population"),
        Parameter::choice(
            "selection",
            SELECTIONS,
            "This says how the parents are chosen. With \
             tournament, each parent is the best of a few random boards. With roulette, a board's \
             chance is in proportion to its fitness, which is the number of pairs that do not \
             attack.",
        )
        .with_default("tournament"),
        boards(
            "tournament-size",
            1,
            "This many boards compete to become a parent. You can give a share of the population, \
             such as 10%. With auto, it is at most 8.",
        )
        .or_share_of("population"),
        share("parents", "This share of the population is chosen to breed.")
            .narrowed_to("above 0, and at most 1")
            .with_default("1"),
        Parameter::choice(
            "crossover",
            CROSSOVERS,
            "This says how two parents make a child. The last three values are for \
             encoding=permutation, where the default is pmx.",
        )
        .with_default("one-point")
        .when("encoding", "permutation", "pmx"),
        share(
            "split",
            "A crossover with one cut makes it after this share of the columns, such as 0.5. With \
             auto, it cuts at a random place.",
        )
        .narrowed_to("above 0, and below 1"),
        share(
            "crossover-rate",
            "Two parents are crossed with this chance. Otherwise their children are copies of \
             them.",
        )
        .with_default("0.9"),
        Parameter::choice(
            "mutation",
            MUTATIONS,
            "This says how a child is changed at random. With reset, a queen moves to a random \
             row. The other values are meant for encoding=permutation, where the default is \
             swap-random.",
        )
        .with_default("reset")
        .when("encoding", "permutation", "swap-random"),
        share(
            "mutation-rate",
            "With mutation=reset, each queen moves with this chance, and auto is 1.5/n for n \
             queens. With the other mutations, each child changes with this chance, and auto is \
             0.8.",
        ),
        share("repair-rate", "A child is repaired by min-conflicts with this chance.")
            .with_default("0"),
        count(
            "repair-moves",
            "One repair takes at most this many steps. With auto, it is 2n for n queens.",
        ),
        Parameter::choice(
            "goal",
            GOALS,
            "With first, the search stops at the first solution. With all, it collects every \
             solution.",
        )
        .with_default("first"),
    ];
    let genetic = Algorithm::introduced("genetic", introductions::GENETIC, build)
        .with_advice(advice_on_swaps)
        .tuned_over(SPACE)
        .aliases(&["ga"])
        .without_moves("breeds whole boards; for swaps, set encoding=permutation")
        .preset("memetic", introductions::MEMETIC, &[("repair-rate", "0.5")]);
    vec![genetic.with_parameters(parameters).with_restarts(restarts)]
}

fn build(config: &Config<'_>, problem: &Problem) -> Result<Box<dyn Solver>, SolverError> {
    let boards = |key| config.whole(key).map(|boards| boards as u32);
    let genetic = Genetic::new()
        .with(config.choice("encoding", ENCODINGS), Genetic::encoding)
        .with(boards("population"), Genetic::population)
        .with(config.whole("generations"), Genetic::generations)
        .with(config.choice("survivors", SURVIVORS), Genetic::survivors)
        .with(boards("children"), Genetic::children)
        .with(boards("elite"), Genetic::elite)
        .with(config.choice("selection", SELECTIONS), Genetic::selection)
        .with(boards("tournament-size"), Genetic::tournament_size)
        .with(config.real("parents"), Genetic::parents)
        .with(config.choice("crossover", CROSSOVERS), Genetic::crossover)
        .with(config.real("split"), Genetic::split)
        .with(config.real("crossover-rate"), Genetic::crossover_rate)
        .with(config.choice("mutation", MUTATIONS), Genetic::mutation)
        .with(config.real("mutation-rate"), Genetic::mutation_rate)
        .with(config.real("repair-rate"), Genetic::repair_rate)
        .with(config.whole("repair-moves"), Genetic::repair_moves)
        .with(config.restarts(), Genetic::restarts);
    if config.choice("goal", GOALS) != Some(true) {
        return Ok(Box::new(genetic));
    }
    Goal::require_collectable(problem)?;
    let total = nqueens_exact::count(problem.queens())? as u64;
    Ok(Box::new(genetic.goal(Goal::All { total })))
}

fn advice_on_swaps(config: &Config<'_>) -> Option<&'static str> {
    let is_stuck = config.choice("mutation", MUTATIONS)? != Mutation::Reset
        && config.choice("encoding", ENCODINGS)? == Encoding::Rows
        && config.real("repair-rate")? == 0.0;
    is_stuck.then_some(
        "a random board has some empty rows, and a swap can never fill one. So these mutations \
         solve only small boards. Use `memetic`, --set encoding=permutation or --set \
         mutation=reset",
    )
}
