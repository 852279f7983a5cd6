//! Backtracking search for a CSP, as the textbook writes it: lists of squares, one check at a time.

use std::collections::{BTreeMap, VecDeque};

use nqueens_board::{BoardView, Problem, Square};
use nqueens_exact::{Inference, ValueOrder, VariableOrder};
use nqueens_search::{Rng, Seed};

/// The squares left to each variable that has no queen.
type Domains = BTreeMap<u32, Vec<Square>>;

pub(crate) struct Textbook<'a> {
    problem: &'a Problem,
    settings: (Inference, VariableOrder, ValueOrder),
    rng: Rng,
    queens: Vec<Square>,
    /// In informed backtracking, where each unassigned variable's queen waits.
    waiting: BTreeMap<u32, Square>,
    pub(crate) backtracks: u64,
    pub(crate) is_solved: bool,
    pub(crate) checks: u64,
    /// Each queen placed, with the checks made up to the end of its inference.
    pub(crate) steps: Vec<(Square, u64)>,
}

impl<'a> Textbook<'a> {
    pub(crate) fn search(
        problem: &'a Problem,
        settings: (Inference, VariableOrder, ValueOrder),
        seed: Seed,
    ) -> Self {
        let mut search = Self {
            problem,
            settings,
            rng: Rng::new(seed),
            queens: problem.fixed().to_vec(),
            waiting: BTreeMap::new(),
            backtracks: 0,
            is_solved: false,
            checks: 0,
            steps: Vec::new(),
        };
        let strip = problem.strip();
        let mut domains = Domains::new();
        for variable in 0..strip.columns() {
            let mut squares: Vec<_> =
                (0..strip.rows()).map(|at| strip.square(at, variable)).collect();
            if !squares.iter().any(|square| problem.fixed().contains(square)) {
                squares.retain(|square| !problem.blocked().contains(square));
                squares
                    .retain(|&at| (0..problem.fixed().len()).all(|queen| search.allows(queen, at)));
                domains.insert(variable, squares);
            }
        }
        search.checks = 0;
        if search.is_informed() {
            if domains.values().any(Vec::is_empty) {
                return search;
            }
            search.start_greedily(&domains);
        }
        search.is_solved = search.backtrack(&domains);
        search
    }

    fn is_informed(&self) -> bool {
        self.settings.2 == ValueOrder::MinConflicts
    }

    fn start_greedily(&mut self, domains: &Domains) {
        for (&variable, squares) in domains {
            self.checks += squares.len() as u64;
            let cost = |&square: &Square| self.cost_with(variable, Some(square));
            let least = squares.iter().map(cost).min();
            let best: Vec<_> =
                squares.iter().filter(|square| Some(cost(square)) == least).collect();
            let square = *best[self.rng.below(best.len() as u32) as usize];
            self.waiting.insert(variable, square);
        }
    }

    /// The cost of the whole board with the queen of `variable` on `square`, or without that queen.
    fn cost_with(&self, variable: u32, square: Option<Square>) -> u64 {
        let others = self.waiting.iter().filter(|&(&other, _)| other != variable);
        let mut queens = self.queens.clone();
        queens.extend(others.map(|(_, &queen)| queen).chain(square));
        BoardView::anywhere(self.problem.size(), &queens).cost(self.problem.rules())
    }

    /// Whether `variable` may be the next. Informed backtracking takes only a queen in conflict.
    fn is_candidate(&self, variable: u32) -> bool {
        let Some(&queen) = self.waiting.get(&variable) else { return true };
        self.cost_with(variable, Some(queen)) > self.cost_with(variable, None)
    }

    fn backtrack(&mut self, domains: &Domains) -> bool {
        let candidates: Vec<u32> =
            domains.keys().copied().filter(|&variable| self.is_candidate(variable)).collect();
        if candidates.is_empty() {
            return true;
        }
        let (inference, variable_order, value_order) = self.settings;
        let has_heuristic = variable_order == VariableOrder::Mrv || value_order == ValueOrder::Lcv;
        let mut left = domains.clone();
        if inference == Inference::None && has_heuristic {
            left.values_mut().for_each(|squares| squares.retain(|&at| self.is_consistent(at)));
        }
        let variable = match variable_order {
            VariableOrder::Mrv => {
                *candidates.iter().min_by_key(|variable| left[variable].len()).unwrap()
            }
            VariableOrder::Random => candidates[self.rng.below(candidates.len() as u32) as usize],
            _ => candidates[0],
        };
        let mut values = left.remove(&variable).unwrap();
        let must_check = inference == Inference::None && !has_heuristic;
        if must_check && value_order != ValueOrder::First {
            values.retain(|&at| self.is_consistent(at));
        }
        if value_order == ValueOrder::Random {
            self.rng.shuffle(&mut values);
        }
        if self.is_informed() {
            self.checks += values.len() as u64;
            let weigh = |&at: &Square| (self.cost_with(variable, Some(at)), self.rng.bits(), at);
            let mut weighed: Vec<_> = values.iter().map(weigh).collect();
            weighed.sort();
            values = weighed.into_iter().map(|(.., value)| value).collect();
        }
        if value_order == ValueOrder::Lcv {
            let weigh = |&value: &Square| (self.ruled_out(value, &left), value);
            let mut weighed: Vec<_> = values.iter().map(weigh).collect();
            weighed.sort();
            values = weighed.into_iter().map(|(_, value)| value).collect();
        }
        let home = self.waiting.remove(&variable);
        for value in values {
            if must_check && value_order == ValueOrder::First && !self.is_consistent(value) {
                continue;
            }
            self.queens.push(value);
            let mut next = domains.clone();
            next.remove(&variable);
            let survives = match inference {
                Inference::None => true,
                Inference::Forward => self.check_forward(&mut next),
                _ => self.check_forward(&mut next) && self.ac3(domains, &mut next),
            };
            self.steps.push((value, self.checks));
            if survives && self.backtrack(&next) {
                return true;
            }
            self.queens.pop();
            self.backtracks += 1;
        }
        self.waiting.extend(home.map(|home| (variable, home)));
        false
    }

    /// Checks a square against one of the queens, and its lines through the earlier queens.
    fn allows(&mut self, index: usize, square: Square) -> bool {
        self.checks += 1;
        let queen = self.queens[index];
        let from_queen = |at: Square| {
            (
                i64::from(at.row) - i64::from(queen.row),
                i64::from(at.column) - i64::from(queen.column),
            )
        };
        let is_in_line = |&other: &Square| {
            let a = from_queen(other);
            let b = from_queen(square);
            self.problem.rules().forbids_three_in_line() && a.0 * b.1 == a.1 * b.0
        };
        !queen.attacks(square) && !self.queens[..index].iter().any(is_in_line)
    }

    fn is_consistent(&mut self, square: Square) -> bool {
        (self.problem.fixed().len()..self.queens.len()).all(|queen| self.allows(queen, square))
    }

    fn ruled_out(&mut self, value: Square, others: &Domains) -> usize {
        self.queens.push(value);
        let last = self.queens.len() - 1;
        let count = others.values().flatten().filter(|&&at| !self.allows(last, at)).count();
        self.queens.pop();
        count
    }

    fn check_forward(&mut self, domains: &mut Domains) -> bool {
        domains.values_mut().all(|squares| {
            squares.retain(|&at| self.allows(self.queens.len() - 1, at));
            !squares.is_empty()
        })
    }

    fn ac3(&mut self, before: &Domains, domains: &mut Domains) -> bool {
        let variables: Vec<u32> = domains.keys().copied().collect();
        let arcs_to =
            |to| variables.iter().filter(move |&&from| from != to).map(move |&from| (from, to));
        let is_first = self.queens.len() == self.problem.fixed().len() + 1;
        let changed = variables.iter().filter(|to| is_first || domains[to] != before[to]);
        let mut queue: VecDeque<_> = changed.flat_map(|&to| arcs_to(to)).collect();
        while let Some((from, to)) = queue.pop_front() {
            let mut supported = domains[&from].clone();
            supported.retain(|value| {
                domains[&to]
                    .iter()
                    .inspect(|_| self.checks += 1)
                    .any(|&other| !value.attacks(other))
            });
            if supported.is_empty() {
                return false;
            }
            if supported != domains[&from] {
                domains.insert(from, supported);
                for arc in arcs_to(from) {
                    if arc.0 != to && !queue.contains(&arc) {
                        queue.push_back(arc);
                    }
                }
            }
        }
        true
    }
}
