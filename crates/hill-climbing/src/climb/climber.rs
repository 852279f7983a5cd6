//! One attempt of a hill climber, with any [`Kernel`].

use nqueens_board::{BoardView, Strip};
use nqueens_search::{Attempt, Change, Detail, LocalSearch, Observer, Stop, Trial};

use super::kernel::{Extent, Kernel, Move, Neighbourhood};
use super::settings::{HillClimb, Order, Pick, place_in_random_order};
use super::simd::Simd;

pub(super) struct Climber<S, K> {
    climb: HillClimb,
    strip: Strip,
    queens: Vec<u32>,
    simd: S,
    kernel: K,
}

impl<S: Simd, K: Kernel> Climber<S, K> {
    pub(super) fn new(climb: HillClimb, strip: Strip, simd: S, kernel: K) -> Self {
        Self { climb, strip, queens: vec![0; strip.columns() as usize], simd, kernel }
    }

    /// `BEST` is [`HillClimb::picks_best`]. As a constant, it leaves more registers free in the
    /// loop.
    #[inline]
    fn climb_with_simd<const BEST: bool>(
        &mut self,
        trial: &mut Trial<'_, impl Observer>,
    ) -> Attempt {
        self.simd.enable(
            #[inline(always)]
            || self.climb::<BEST>(trial),
        )
    }

    #[inline(always)]
    fn climb<const BEST: bool>(&mut self, trial: &mut Trial<'_, impl Observer>) -> Attempt {
        let at_random = self.climb.picks_at_random();
        let HillClimb { pick, order, sideways: limit, .. } = self.climb;
        let strip = self.strip;
        let extent = if at_random { Extent::All } else { Extent::FirstColumn };
        let queens = self.queens.as_mut_slice();
        trial.draw_start(queens);
        let (mut moves, mut cost) = self.kernel.start(queens);
        trial.report_start(strip.view(queens), cost);

        let mut sideways = 0;
        while cost > 0 {
            // Every marked move gains at least this much. It is `None` if all moves raise the cost.
            let least_gain = if BEST {
                moves.mark_best(extent)
            } else if moves.mark(1, extent) {
                Some(1)
            } else {
                moves.mark(0, extent).then_some(0)
            };
            let improves = least_gain > Some(0);
            // This resets the count without a branch, as the processor cannot predict where a
            // plateau ends.
            sideways = (sideways + 1) * u64::from(!improves);
            let Some(least_gain) = least_gain.filter(|_| sideways <= limit.into()) else {
                let is_at_limit = least_gain.is_some() && limit > 0;
                let stop = if is_at_limit { Stop::SidewaysLimit } else { Stop::LocalMinimum };
                // The last scan counts as evaluations too, and the budget may not cover it.
                let over_budget = trial.begin_step(strip.moves()).err();
                return Attempt::new(over_budget.unwrap_or(stop), cost);
            };

            let stops_early = !BEST && pick == Pick::FirstChoice && improves;
            let mut evaluations = strip.moves();
            let step = if at_random {
                let marked = moves.marked();
                if stops_early {
                    // The kernel has scanned every move, but only a few count as evaluations.
                    if let Err(stop) = trial.chore(evaluations) {
                        return Attempt::new(stop, cost);
                    }
                    evaluations = place_in_random_order(marked.into(), strip.moves(), trial.rng());
                }
                moves.nth(trial.rng().below(marked))
            } else if order == Order::Outward {
                moves.first_outward(queens)
            } else {
                moves.first()
            };
            let Move { column, row } = step;
            let from = queens[column as usize];
            if !at_random && stops_early {
                evaluations = fixed_place(from, step, order, strip);
            }
            if let Err(stop) = trial.step(evaluations) {
                return Attempt::new(stop, cost);
            }

            cost -= u64::from(if BEST { least_gain } else { moves.gain(step) });
            moves.shift(step);
            queens[column as usize] = row;
            let change = Change::Move(strip.square(from, column), strip.square(row, column));
            let detail =
                || (!improves).then_some(Detail::Sideways { count: sideways, limit: limit.into() });
            trial.explain(change, strip.view(queens), cost, detail);
        }
        Attempt::new(Stop::Solved, 0)
    }
}

impl<S: Simd, K: Kernel> LocalSearch for Climber<S, K> {
    #[inline]
    fn attempt(&mut self, trial: &mut Trial<'_, impl Observer>) -> Attempt {
        if self.climb.picks_best() {
            self.climb_with_simd::<true>(trial)
        } else {
            self.climb_with_simd::<false>(trial)
        }
    }

    #[inline]
    fn best(&self) -> BoardView<'_> {
        self.strip.view(&self.queens)
    }
}

/// Where a move of the queen on row `from` comes in a fixed order, counting from 1.
#[inline(always)]
fn fixed_place(from: u32, Move { column, row }: Move, order: Order, strip: Strip) -> u64 {
    let if_above = if order == Order::Outward { from.abs_diff(row) } else { row + 1 };
    let in_column = std::hint::select_unpredictable(row < from, if_above, row);
    u64::from(column * (strip.rows() - 1) + in_column)
}
