//! The search in bit masks, and the count of the checks that the textbook would make in it.
//!
//! The domains are filtered after every queen, even without inference. A row then passes its check
//! against a queen exactly if it is still in the table that was made after that queen. So the
//! checks can be counted from the tables, and none has to be made.

use nqueens_board::Square;
use nqueens_cpu::Cpu;

use super::arcs::Arcs;
use super::domains::Domains;
use super::{Csp, Inference, ValueOrder, VariableOrder};
use crate::layout::Layout;
use crate::mask::Mask;
use crate::search::{Grid, Search};

/// A board on the path from the root, and what is still to be tried on it.
#[derive(Clone, Default)]
struct Frame<M> {
    /// The variables without a queen.
    empty: M,
    variable: u32,
    untried: M,
    /// The values of `variable` that are yet to be checked against the queens.
    unchecked: M,
    /// How many values each of them would leave to the other variables.
    values_left: Vec<u32>,
}

pub(super) struct CspSearch<M> {
    options: Csp,
    cpu: Cpu,
    domains: Domains<M>,
    arcs: Arcs<M>,
    frames: Vec<Frame<M>>,
    depth: usize,
    /// Whether the current board has passed inference, and has no variable chosen yet.
    needs_variable: bool,
    fixed: usize,
    queens: Vec<Square>,
    checks: u64,
}

impl<M: Mask> CspSearch<M> {
    pub(super) fn new(options: Csp, layout: &Layout, cpu: Cpu) -> Self {
        let grid = Grid::new(layout, cpu).with_lines_closed(&layout.fixed);
        let domains = Domains::new(layout, &grid);
        let values = if options.value == ValueOrder::Lcv { layout.size.longer_side() } else { 0 };
        let values_left = vec![0; values as usize];
        let frame = Frame { empty: domains.free_variables(), values_left, ..Frame::default() };
        Self {
            options,
            cpu,
            domains,
            arcs: Arcs::new(),
            frames: vec![frame; grid.missing() as usize + 1],
            depth: 0,
            needs_variable: true,
            fixed: layout.fixed.len(),
            queens: layout.fixed.clone(),
            checks: 0,
        }
    }

    #[inline(always)]
    fn advance(&mut self) -> Option<Square> {
        if self.needs_variable {
            self.choose_variable()?;
        }
        while self.frames[self.depth].untried.is_empty() {
            self.check_values(!M::EMPTY);
            self.depth = self.depth.checked_sub(1)?;
            self.queens.pop();
        }
        let value = self.choose_value();
        self.check_values(M::below(value + 1));
        let Frame { empty, variable, ref mut untried, .. } = self.frames[self.depth];
        *untried &= !M::only(value);
        let queen = self.domains.square(variable, value);
        let empty = empty & !M::only(variable);
        self.needs_variable = self.infer(queen, empty);
        self.queens.push(queen);
        self.depth += 1;
        let frame = &mut self.frames[self.depth];
        frame.empty = empty;
        frame.untried = M::EMPTY;
        frame.unchecked = M::EMPTY;
        Some(queen)
    }

    #[inline(always)]
    fn choose_variable(&mut self) -> Option<()> {
        let depth = self.depth;
        let empty = self.frames[self.depth].empty;
        let variable = match self.options.variable {
            VariableOrder::First => empty.members().next(),
            VariableOrder::Mrv => self.fewest_values(empty),
            VariableOrder::Random => unreachable!("the general search takes the random orders"),
        }?;
        let frame = &mut self.frames[depth];
        frame.variable = variable;
        frame.untried = self.domains.get(depth, variable);
        match self.options {
            Csp { inference: Inference::Forward | Inference::Mac, .. } => {}
            Csp { variable: VariableOrder::First, value: ValueOrder::First, .. } => {
                frame.unchecked = !M::EMPTY;
            }
            // A heuristic needs every domain, and without inference must find them afresh.
            _ => {
                for earlier in 0..depth {
                    self.checks += u64::from(self.domains.total(earlier, empty));
                }
            }
        }
        if self.options.value == ValueOrder::Lcv {
            self.weigh_values();
        }
        Some(())
    }

    #[inline(always)]
    fn fewest_values(&self, variables: M) -> Option<u32> {
        // Each key has the size of a domain above its variable, so one minimum finds both.
        let mut least = u32::MAX;
        for variable in variables.members() {
            least = least.min(self.domains.get(self.depth, variable).len() * M::BITS + variable);
        }
        (!variables.is_empty()).then_some(least % M::BITS)
    }

    /// Checks each value of the chosen variable against every value of the others.
    #[inline(always)]
    fn weigh_values(&mut self) {
        let depth = self.depth;
        let frame = &mut self.frames[self.depth];
        let others = frame.empty & !M::only(frame.variable);
        self.checks += u64::from(frame.untried.len() * self.domains.total(depth, others));
        for value in frame.untried.members() {
            let queen = self.domains.square(frame.variable, value);
            self.domains.rule_out(depth, others, queen, &self.queens);
            frame.values_left[value as usize] = self.domains.total(depth + 1, others);
        }
    }

    #[inline(always)]
    fn choose_value(&self) -> u32 {
        let Frame { untried, ref values_left, .. } = self.frames[self.depth];
        match self.options.value {
            ValueOrder::First => untried.first(),
            ValueOrder::Lcv => {
                let mut best = untried.first();
                for value in untried.members() {
                    if values_left[value as usize] > values_left[best as usize] {
                        best = value;
                    }
                }
                best
            }
            ValueOrder::Random | ValueOrder::MinConflicts => {
                unreachable!("the general search takes the random orders")
            }
        }
    }

    /// Checks each of `values` that still needs it against the queens in turn, until one rules it
    /// out.
    #[inline(always)]
    fn check_values(&mut self, values: M) {
        let frame = &mut self.frames[self.depth];
        let values = values & frame.unchecked;
        if !values.is_empty() {
            frame.unchecked &= !values;
            for earlier in 0..self.depth {
                self.checks +=
                    u64::from((self.domains.get(earlier, frame.variable) & values).len());
            }
        }
    }

    /// Works out the domains of the `empty` variables after `queen`. Returns false at a dead end.
    #[inline(always)]
    fn infer(&mut self, queen: Square, empty: M) -> bool {
        let depth = self.depth;
        let wiped_out = self.domains.rule_out(depth, empty, queen, &self.queens);
        match self.options.inference {
            Inference::None => true,
            Inference::Forward => self.check_forward(empty, wiped_out),
            Inference::Mac => {
                self.check_forward(empty, wiped_out) && self.make_arcs_consistent(empty)
            }
        }
    }

    /// Runs AC-3 on the table that the new queen has made. Returns false at a dead end.
    #[inline(always)]
    fn make_arcs_consistent(&mut self, empty: M) -> bool {
        let depth = self.depth;
        // Before the first queen, no arc has been made consistent.
        let mut changed = if depth == 0 { empty } else { M::EMPTY };
        for variable in empty.members() {
            let before = self.domains.get(depth, variable);
            let after = self.domains.get(depth + 1, variable);
            changed |= M::only_if(before != after, variable);
        }
        self.arcs.make_consistent(&mut self.domains, depth + 1, empty, changed, &mut self.checks)
    }

    /// Checks the new queen against each variable's values, as far as the first that has none left.
    #[inline(always)]
    fn check_forward(&mut self, empty: M, wiped_out: M) -> bool {
        let reached =
            if wiped_out.is_empty() { empty } else { empty & M::below(wiped_out.first() + 1) };
        self.checks += u64::from(self.domains.total(self.depth, reached));
        wiped_out.is_empty()
    }
}

impl<M: Mask> Search for CspSearch<M> {
    fn reset(&mut self) {
        self.queens.truncate(self.fixed);
        self.depth = 0;
        self.needs_variable = true;
        self.checks = 0;
    }

    #[inline]
    fn place_next(&mut self) -> Option<Square> {
        self.cpu.run(
            #[inline(always)]
            || self.advance(),
        )
    }

    #[inline]
    fn queens(&self) -> &[Square] {
        &self.queens
    }

    #[inline]
    fn is_solved(&self) -> bool {
        self.depth + 1 == self.frames.len()
    }

    fn for_each_open(&self, mut visit: impl FnMut(Square)) {
        for variable in self.frames[self.depth].empty.members() {
            let values = self.domains.get(self.depth, variable).members();
            for value in values {
                visit(self.domains.square(variable, value));
            }
        }
    }

    #[inline]
    fn take_evaluations(&mut self) -> u64 {
        std::mem::take(&mut self.checks)
    }
}
