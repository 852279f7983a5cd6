//! Survivor selection, against a genetic search that is written as a textbook has it.

use nqueens_metaheuristics::{
    Beam, Board, Budget, Crossover, Encoding, Event, Genetic, Mimic, Problem, Rules, Seed,
    Selection, Solver, Survivors,
};
use nqueens_search::Rng;

const QUEENS: u32 = 8;
const POPULATION: usize = 20;
const GENERATIONS: u64 = 40;
const TRIALS: u64 = 1500;

fn cost(queens: &[u32]) -> u64 {
    Board::new(queens.to_vec()).unwrap().view().cost(Rules::Classic)
}

fn cut_and_crossfill(parent: &[u32], other: &[u32], cut: usize) -> Vec<u32> {
    let mut child = parent[..cut].to_vec();
    child.extend(other.iter().filter(|row| !parent[..cut].contains(row)));
    child
}

/// The mean cost of the last population of one trial. The youngest boards are at the front, so a
/// stable sort prefers them among equals.
fn plain_trial(survivors: Survivors, child_count: usize, rng: &mut Rng) -> f64 {
    let mut population: Vec<Vec<u32>> = Vec::new();
    let is_solved = |boards: &[Vec<u32>]| boards.iter().any(|board| cost(board) == 0);
    while population.len() < POPULATION && !is_solved(&population) {
        let mut board: Vec<u32> = (0..QUEENS).collect();
        rng.shuffle(&mut board);
        population.insert(0, board);
    }
    for _ in 0..GENERATIONS {
        if is_solved(&population) {
            break;
        }
        let mut children = Vec::new();
        while children.len() < child_count {
            let mut entrants: Vec<&Vec<u32>> = population.iter().collect();
            rng.shuffle(&mut entrants);
            entrants.truncate(5);
            entrants.sort_by_cached_key(|board| cost(board));
            let cut = 1 + rng.below(QUEENS - 1) as usize;
            for [parent, other] in [[0, 1], [1, 0]] {
                let mut child = cut_and_crossfill(entrants[parent], entrants[other], cut);
                if rng.chance(0.8) {
                    let one = rng.below(QUEENS);
                    let another = (one + 1 + rng.below(QUEENS - 1)) % QUEENS;
                    child.swap(one as usize, another as usize);
                }
                children.insert(0, child);
            }
        }
        population.sort_by_cached_key(|board| cost(board));
        if survivors == Survivors::Steady {
            population.truncate(POPULATION - child_count);
        }
        population = [children, population].concat();
        population.sort_by_cached_key(|board| cost(board));
        population.truncate(POPULATION);
    }
    population.iter().map(|board| cost(board) as f64).sum::<f64>() / population.len() as f64
}

/// A mean, and the variance of that mean.
fn estimate(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let values: Vec<f64> = values.collect();
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (mean, values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count.powi(2))
}

#[test]
fn populations_end_as_those_of_the_textbook_do() {
    let problem = Problem::square(QUEENS).unwrap();
    for (survivors, child_count) in [(Survivors::Steady, 2), (Survivors::Best, 4)] {
        let solver = Genetic::new()
            .encoding(Encoding::Permutation)
            .crossover(Crossover::CutAndCrossfill)
            .crossover_rate(1.0)
            .population(POPULATION as u32)
            .selection(Selection::BestTwo)
            .tournament_size(5)
            .survivors(survivors)
            .children(child_count as u32)
            .generations(GENERATIONS);
        let mut runner = solver.prepare(&problem).unwrap();
        let (ours, our_variance) = estimate((0..TRIALS).map(|seed| {
            runner.run(Seed::new(seed), &Budget::unlimited(), None);
            let boards = runner.final_population();
            let total: u64 = boards.iter().map(|board| board.view().cost(Rules::Classic)).sum();
            total as f64 / boards.len() as f64
        }));
        let mut rng = Rng::new(Seed::new(1));
        let (plain, plain_variance) =
            estimate((0..TRIALS).map(|_| plain_trial(survivors, child_count, &mut rng)));
        let error = (our_variance + plain_variance).sqrt();
        assert!((ours - plain).abs() < 4.0 * error, "{survivors:?}: {ours}, not {plain} ± {error}");
    }
}

#[test]
fn a_generation_breeds_its_children_and_keeps_its_best() {
    let problem = Problem::square(30).unwrap();
    let genetic = Genetic::new().population(10).elite(2).generations(50);
    // Each has its children, and how many of the best boards can only get better.
    for (solver, children, kept) in [
        (genetic, 8, 2),
        (genetic.children(3), 3, 7),
        (genetic.children(25), 25, 2),
        (genetic.survivors(Survivors::Steady), 2, 8),
        (genetic.survivors(Survivors::Best), 10, 10),
    ] {
        let mut generations = Vec::new();
        let mut observer = |event: &Event<'_>| {
            let mut costs = event.population_costs.to_vec();
            costs.sort_unstable();
            generations.push(costs);
        };
        let mut runner = solver.prepare(&problem).unwrap();
        let run = runner.run(Seed::new(1), &Budget::unlimited(), Some(&mut observer));
        assert_eq!((run.steps, run.evaluations), (50, 10 + 50 * children), "{solver:?}");
        let never_rises =
            |rank: usize| generations.windows(2).all(|pair| pair[1][rank] <= pair[0][rank]);
        assert!((0..kept).all(never_rises), "{solver:?}");
        assert_eq!(never_rises(9), kept == 10, "{solver:?}");
    }
}

#[test]
fn the_final_population_is_the_last_that_was_observed() {
    let solvers: [Box<dyn Solver>; 4] = [
        Box::new(Genetic::new()),
        Box::new(Genetic::memetic().survivors(Survivors::Steady)),
        Box::new(Beam::local()),
        Box::new(Mimic::new().restarts(3)),
    ];
    let problem = Problem::square(6).unwrap();
    for solver in solvers {
        let mut runner = solver.prepare(&problem).unwrap();
        // The smallest budgets end a trial before its first population is whole.
        for evaluations in [100_000, 1, 3, 50, 500] {
            let mut last = Vec::new();
            let mut observer = |event: &Event<'_>| last = event.population_costs.to_vec();
            let budget = Budget::unlimited().max_evaluations(evaluations);
            runner.run(Seed::new(evaluations), &budget, Some(&mut observer));
            let boards = runner.final_population();
            let costs = boards.iter().map(|board| board.view().cost(Rules::Classic) as u32);
            assert!(!last.is_empty() && last.len() as u64 <= evaluations && costs.eq(last));
        }
    }
}
