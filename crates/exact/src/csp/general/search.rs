//! One attempt: the choice of each variable and value, inference, and the way back from a dead end.

use std::ops::Range;

use nqueens_board::{Problem, Square};
use nqueens_search::Rng;

use super::Index;
use super::arcs::Arcs;
use super::checks::FailedChecks;
use super::domains::Domains;
use super::lines::Lines;
use super::whole_board::WholeBoard;
use crate::csp::{Csp, Inference, ValueOrder, VariableOrder};

/// A variable that the search has chosen.
struct Frame {
    variable: Index,
    /// Where its values begin among the `untried`.
    first_untried: usize,
    /// The values from here on are yet to be checked against the queens.
    first_unchecked: Index,
    /// The place on the trail before its queen was placed.
    mark: usize,
    /// Where its queen waited, if the search has a whole board.
    home: Option<Index>,
}

/// What one step did.
pub(super) struct Step {
    pub(super) queen: Square,
    /// Where the queen waited, if the search has a whole board.
    pub(super) home: Option<Square>,
}

/// The work since it was last taken.
#[derive(Default)]
pub(super) struct Work {
    pub(super) evaluations: u64,
    pub(super) backtracks: u64,
}

pub(super) struct Search {
    options: Csp,
    forbids_three_in_line: bool,
    lines: Lines,
    domains: Domains,
    /// Only with arc consistency.
    arcs: Option<Arcs>,
    /// Only without inference.
    failed_checks: Option<FailedChecks>,
    /// Only in informed backtracking.
    whole_board: Option<WholeBoard>,
    /// The variables that are not chosen yet, in order.
    empty: Vec<Index>,
    frames: Vec<Frame>,
    /// The values that each frame has still to try. Its next one is its last.
    untried: Vec<Index>,
    /// The fixed queens, and then the assigned ones in the order placed.
    queens: Vec<Square>,
    fixed: usize,
    /// Whether the latest queen failed inference.
    is_dead_end: bool,
    work: Work,
    /// Room for a list of variables.
    candidates: Vec<Index>,
    /// Room to sort values.
    weighed: Vec<WeighedValue>,
}

/// The derived order puts the best value first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct WeighedValue {
    /// How bad the value looks.
    weight: u32,
    tie_breaker: u64,
    value: Index,
}

impl Search {
    pub(super) fn new(options: Csp, problem: &Problem) -> Self {
        let lines = Lines::new(problem);
        let is_informed = options.value == ValueOrder::MinConflicts;
        Self {
            options,
            forbids_three_in_line: problem.rules().forbids_three_in_line(),
            domains: Domains::new(problem, &lines),
            arcs: (options.inference == Inference::Mac).then(|| Arcs::new(&lines)),
            failed_checks: (options.inference == Inference::None)
                .then(|| FailedChecks::new(&lines)),
            whole_board: is_informed.then(|| WholeBoard::new(problem, &lines)),
            lines,
            empty: Vec::new(),
            frames: Vec::new(),
            untried: Vec::new(),
            queens: problem.fixed().to_vec(),
            fixed: problem.fixed().len(),
            is_dead_end: false,
            work: Work::default(),
            candidates: Vec::new(),
            weighed: Vec::new(),
        }
    }

    /// Goes back to the fixed queens alone.
    pub(super) fn reset(&mut self) {
        self.domains.reset();
        if let Some(failed_checks) = &mut self.failed_checks {
            failed_checks.reset();
        }
        if let Some(board) = &mut self.whole_board {
            board.clear();
        }
        self.empty.clear();
        self.empty.extend(0..self.lines.variables.count());
        self.frames.clear();
        self.untried.clear();
        self.queens.truncate(self.fixed);
        self.is_dead_end = false;
        self.work = Work::default();
    }

    pub(super) fn lines(&self) -> &Lines {
        &self.lines
    }

    pub(super) fn domains(&self) -> &Domains {
        &self.domains
    }

    /// The fixed queens and the assigned ones.
    pub(super) fn queens(&self) -> &[Square] {
        &self.queens
    }

    pub(super) fn whole_board(&self) -> Option<&WholeBoard> {
        self.whole_board.as_ref()
    }

    /// The squares that are left for the variables still to come.
    pub(super) fn open_squares(&self) -> impl Iterator<Item = Square> {
        self.empty.iter().flat_map(move |&variable| {
            self.domains.values(variable).map(move |value| self.lines.square(variable, value))
        })
    }

    pub(super) fn is_solved(&self) -> bool {
        match &self.whole_board {
            Some(board) => board.cost() == 0,
            None => self.empty.is_empty(),
        }
    }

    pub(super) fn take_work(&mut self) -> Work {
        std::mem::take(&mut self.work)
    }

    /// Gives the whole board its next queen.
    pub(super) fn add_greedily(&mut self, rng: &mut Rng) {
        if let Some(board) = &mut self.whole_board {
            board.add_greedily(&self.lines, &self.domains, rng);
        }
    }

    /// Assigns a queen, after taking back any that lead nowhere. `None` once all has been tried.
    pub(super) fn place_next(&mut self, rng: &mut Rng) -> Option<Step> {
        if self.is_dead_end {
            self.take_back()?;
        } else {
            self.open_frame(rng);
        }
        while self.untried.len() == self.frames.last()?.first_untried {
            self.close_frame();
            self.take_back()?;
        }
        let value = self.untried.pop()?;
        self.check_values_before(value + 1);
        let &Frame { variable, mark, home, .. } = self.frames.last()?;
        let queen = self.lines.square(variable, value);
        self.rule_out(variable, value);
        self.queens.push(queen);
        self.is_dead_end = !self.infer(mark);
        if let Some(board) = &mut self.whole_board {
            board.move_to(&self.lines, variable, value);
        }
        Some(Step { queen, home: home.map(|home| self.lines.square(variable, home)) })
    }

    /// Chooses the next variable, and puts its values in order.
    fn open_frame(&mut self, rng: &mut Rng) {
        let variable = self.choose_variable(rng);
        let all_values = self.lines.values.count();
        let Csp { variable: variable_order, value: value_order, .. } = self.options;
        let mut first_unchecked = all_values;
        // Without inference, the textbook has to find afresh every domain that it needs.
        if self.failed_checks.is_some() {
            if variable_order == VariableOrder::Mrv || value_order == ValueOrder::Lcv {
                for &other in &self.empty {
                    self.work.evaluations += self.checks_of(other, 0..all_values);
                }
            } else if value_order == ValueOrder::First {
                first_unchecked = 0;
            } else {
                self.work.evaluations += self.checks_of(variable, 0..all_values);
            }
        }
        self.empty.remove(self.empty.partition_point(|&other| other < variable));
        self.frames.push(Frame {
            variable,
            first_untried: self.untried.len(),
            first_unchecked,
            mark: self.domains.mark(),
            home: self.whole_board.as_ref().map(|board| board.value(variable)),
        });
        self.list_values(variable, rng);
    }

    /// Gives up the latest variable, which has no value left to try.
    fn close_frame(&mut self) {
        self.check_values_before(self.lines.values.count());
        if let Some(Frame { variable, .. }) = self.frames.pop() {
            self.empty.insert(self.empty.partition_point(|&other| other < variable), variable);
        }
    }

    /// Takes back the queen of the latest variable. `None` if no variable is left.
    fn take_back(&mut self) -> Option<()> {
        let &Frame { variable, mark, home, .. } = self.frames.last()?;
        if let Some(failed_checks) = &mut self.failed_checks {
            failed_checks.forget(self.domains.removed_since(mark));
        }
        self.domains.undo_to(mark);
        if let (Some(board), Some(home)) = (&mut self.whole_board, home) {
            board.move_to(&self.lines, variable, home);
        }
        self.queens.pop();
        self.work.backtracks += 1;
        Some(())
    }

    fn choose_variable(&mut self, rng: &mut Rng) -> Index {
        let mut candidates = &self.empty;
        if let Some(board) = &self.whole_board {
            // The assigned queens keep the rules, so every conflict has a queen that still waits.
            let is_in_conflict = |&variable: &Index| {
                board.conflicts(&self.lines, variable, board.value(variable)) > 0
            };
            self.candidates.clear();
            self.candidates.extend(self.empty.iter().copied().filter(is_in_conflict));
            candidates = &self.candidates;
        }
        match self.options.variable {
            VariableOrder::First => candidates[0],
            VariableOrder::Random => candidates[rng.below(candidates.len() as u32) as usize],
            VariableOrder::Mrv => {
                let fewest = candidates.iter().min_by_key(|&&variable| self.domains.size(variable));
                *fewest.expect("an unsolved board has a variable to choose")
            }
        }
    }

    /// Adds the values of `variable` to the `untried`, with the first to be tried last.
    fn list_values(&mut self, variable: Index, rng: &mut Rng) {
        let first = self.untried.len();
        self.domains.values(variable).for_each(|value| self.untried.push(value));
        match self.options.value {
            ValueOrder::First => {}
            ValueOrder::Random => rng.shuffle(&mut self.untried[first..]),
            ValueOrder::Lcv | ValueOrder::MinConflicts => {
                self.weighed.clear();
                for place in first..self.untried.len() {
                    let value = self.untried[place];
                    let weighed = self.weigh(variable, value, rng);
                    self.weighed.push(weighed);
                }
                self.weighed.sort_unstable();
                self.untried.truncate(first);
                self.untried.extend(self.weighed.iter().map(|weighed| weighed.value));
            }
        }
        self.untried[first..].reverse();
    }

    /// Weighs a value by its conflicts on the whole board, or else by the values that it rules out.
    fn weigh(&mut self, variable: Index, value: Index, rng: &mut Rng) -> WeighedValue {
        if let Some(board) = &self.whole_board {
            self.work.evaluations += 1;
            let weight = board.conflicts(&self.lines, variable, value);
            return WeighedValue { weight, tie_breaker: rng.bits(), value };
        }
        self.work.evaluations += self.domains.total(&self.empty);
        let mark = self.domains.mark();
        self.rule_out(variable, value);
        let ruled_out = self.domains.removed_since(mark).len();
        self.domains.undo_to(mark);
        WeighedValue { weight: ruled_out as u32, tie_breaker: 0, value }
    }

    /// Removes what a queen on `value` of `variable` rules out for the empty variables.
    fn rule_out(&mut self, variable: Index, value: Index) {
        let Self { lines, domains, empty, .. } = self;
        for &other in &*empty {
            for attacked in lines.attacked(variable, value, other) {
                domains.remove(other, attacked);
            }
        }
        if self.forbids_three_in_line {
            for &earlier in &self.queens {
                lines.for_each_in_line(lines.square(variable, value), earlier, |other, in_line| {
                    if domains.contains(other, in_line) && empty.binary_search(&other).is_ok() {
                        domains.remove(other, in_line);
                    }
                });
            }
        }
    }

    /// Goes on from what the latest queen has ruled out since `mark`. Returns false at a dead end.
    fn infer(&mut self, mark: usize) -> bool {
        if let Some(failed_checks) = &mut self.failed_checks {
            failed_checks.record(self.domains.removed_since(mark), self.frames.len() as Index);
            return true;
        }
        if !self.check_forward(mark) {
            return false;
        }
        let Some(arcs) = &mut self.arcs else { return true };
        let changed = &mut self.candidates;
        if self.frames.len() == 1 {
            // The first queen finds no arc consistent yet.
            changed.clone_from(&self.empty);
        } else {
            changed.clear();
            changed.extend(self.domains.removed_since(mark).iter().map(|&(variable, _)| variable));
            changed.sort_unstable();
            changed.dedup();
        }
        for &variable in &*changed {
            arcs.enqueue(self.empty.iter().copied(), variable);
        }
        arcs.make_consistent(
            &self.lines,
            &mut self.domains,
            &self.empty,
            &mut self.work.evaluations,
        )
    }

    /// Counts a check of the new queen against each value that the variables had at `mark`, as far
    /// as the first variable that has none left. False if there is one.
    fn check_forward(&mut self, mark: usize) -> bool {
        let removed = self.domains.removed_since(mark);
        for &variable in &self.empty {
            let size = self.domains.size(variable);
            if size == 0 {
                let reached = removed.iter().filter(|&&(other, _)| other <= variable);
                self.work.evaluations += reached.count() as u64;
                return false;
            }
            self.work.evaluations += u64::from(size);
        }
        self.work.evaluations += removed.len() as u64;
        true
    }

    /// Checks the latest variable's values before `end` against the queens, if they still need it.
    fn check_values_before(&mut self, end: Index) {
        let Some(frame) = self.frames.last_mut() else { return };
        if frame.first_unchecked < end {
            let start = std::mem::replace(&mut frame.first_unchecked, end);
            let variable = frame.variable;
            self.work.evaluations += self.checks_of(variable, start..end);
        }
    }

    /// What it takes, without inference, to check some `values` against the assigned queens.
    fn checks_of(&self, variable: Index, values: Range<Index>) -> u64 {
        let Some(failed_checks) = &self.failed_checks else { return 0 };
        let passed = if values.len() == usize::from(self.lines.values.count()) {
            self.domains.size(variable) as usize
        } else {
            values.clone().filter(|&value| self.domains.contains(variable, value)).count()
        };
        let assigned = self.queens.len() - self.fixed;
        (passed * assigned) as u64 + failed_checks.total(variable, values)
    }
}
