//! The rules of hill climbing, in every lane at once: which lanes move, and which move each one
//! takes.
//!
//! This is the part of a step that does not depend on how the boards are stored. It has no branch
//! for a single lane. Each decision is a flag in a vector, and a true flag counts as −1 in a sum:
//! see [`Bytes`].
//!
//! The boards give each move a *score*, which is higher for a better move. The moves with a lane's
//! best score are its *ties*. The rows of a column's best moves are that column's *targets*.

use nqueens_search::{Rng, Streams};

use super::LanesIn;
use crate::climb::settings::{HillClimb, Order, Pick, place_in_random_order};
use crate::climb::simd::{Bytes, LANES, Simd, Words};

/// A lane counts its sideways moves in two bytes.
pub(super) const MAX_SIDEWAYS: u32 = u16::MAX as u32;

/// The score of a move that keeps the cost the same. Each unit that a move lowers the cost adds 1.
///
/// A scan looks only at squares with at most two attackers. So no score is more than 2 below this
/// one, and with this value none is negative.
pub(super) const SIDEWAYS_SCORE: u8 = 2;

/// A board in each lane.
pub(super) trait Boards<S: Simd> {
    /// Room for the rows of one board's queens.
    type Queens: AsRef<[u32]>;

    /// One step of all the lanes takes about as long as this many steps of a single trial. When no
    /// more lanes than this are busy, their trials are quicker one by one.
    const STEP_COST: u32;

    fn new(simd: S, side: usize) -> Self;

    /// Draws a new board for a lane, as [`Rng::fill_below`] would.
    fn start(&mut self, lane: usize, rng: &mut Rng);

    /// Moves a queen in every lane that can.
    fn step(&mut self, climbers: &mut Climbers<S>) -> Halts;

    /// The cost of the board in a lane that has halted.
    fn cost(&self, lane: usize) -> u16;

    /// The row of each of a lane's queens. Any entries past the board's last column mean nothing.
    fn queens(&self, lane: usize) -> Self::Queens;
}

/// The lanes that cannot simply take another step, as masks.
pub(super) struct Halts {
    pub(super) solved: u32,
    /// These have used up their [allowance](Climbers::allowance) of steps.
    pub(super) paused: u32,
    /// These have scanned their moves, and found none that they may take.
    pub(super) stuck: u32,
    /// The stuck lanes that have a sideways move, but have reached the limit on those. The bits of
    /// lanes that are not stuck mean nothing.
    pub(super) at_sideways_limit: u32,
}

/// What each lane does in one step, as flags.
#[derive(Clone, Copy)]
pub(super) struct Decision<S: Simd> {
    /// The lane makes a move.
    pub(super) moves: S::Bytes,
    /// It makes a move that lowers its cost.
    improves: S::Bytes,
    /// Its best move would keep the cost the same.
    best_is_sideways: S::Bytes,
    /// Its allowance is used up.
    is_paused: S::Bytes,
}

/// A move in each lane.
#[derive(Clone, Copy)]
pub(super) struct Shift<S: Simd> {
    pub(super) column: S::Bytes,
    pub(super) from: S::Bytes,
    pub(super) to: S::Bytes,
}

/// The state of each lane's hill climber, apart from its board.
#[repr(C, align(32))]
pub(super) struct Climbers<S> {
    /// The steps that each lane may still take before its budget must be checked. Its real counters
    /// are too large for a byte, so they are brought up to date only when the lane halts.
    pub(super) allowance: [u8; LANES],
    /// The low and the high byte of each lane's count of consecutive sideways moves.
    sideways: [[u8; LANES]; 2],
    /// The moves that a first-choice climber has not evaluated, because its scans ended early. They
    /// are taken off the evaluations of whole scans.
    pub(super) skipped: [u32; LANES],
    streams: Streams<LANES>,
    pub(super) climb: HillClimb,
    pub(super) picks_at_random: bool,
    side: u32,
    simd: S,
}

impl<S: Simd> Climbers<S> {
    pub(super) fn new(simd: S, climb: HillClimb, side: u32) -> Self {
        Self {
            allowance: [0; _],
            sideways: [[0; _]; _],
            skipped: [0; _],
            streams: Streams::default(),
            climb,
            picks_at_random: climb.picks_at_random(),
            side,
            simd,
        }
    }

    /// Whether a scan ends at the first improving move.
    #[inline(always)]
    pub(super) fn stops_early(&self) -> bool {
        self.climb.pick == Pick::FirstChoice
    }

    #[inline(always)]
    pub(super) fn set_rng(&mut self, lane: usize, rng: Rng) {
        self.streams.set(lane, rng);
    }

    /// The generator of a lane that has just halted.
    ///
    /// A random step draws a number in every lane. A single trial would not have drawn one without
    /// moving, so that draw is taken back.
    #[inline(always)]
    pub(super) fn rng_at_halt(&self, lane: usize) -> Rng {
        self.streams.get(lane, self.picks_at_random)
    }

    /// Forgets the sideways moves of a trial that its budget has ended. After any other ending, the
    /// count is already 0.
    #[inline(always)]
    pub(super) fn reset_sideways(&mut self, lane: usize) {
        self.sideways[0][lane] = 0;
        self.sideways[1][lane] = 0;
    }

    /// Decides which lanes move, given the score of each one's best move, and counts their step.
    #[inline(always)]
    pub(super) fn decide(&mut self, best_score: S::Bytes) -> Decision<S> {
        let simd = self.simd;
        let zero = simd.splat(0);
        let allowance = simd.load(&self.allowance);
        let low = simd.load(&self.sideways[0]);
        let high = simd.load(&self.sideways[1]);
        let [low_limit, high_limit, ..] = self.climb.sideways.to_le_bytes();
        let at_limit = low.equal(simd.splat(low_limit)) & high.equal(simd.splat(high_limit));

        // A solved board has no move that keeps its cost, so it halts with no test of its own.
        let best_is_sideways = best_score.equal(simd.splat(SIDEWAYS_SCORE));
        let is_paused = allowance.equal(zero);
        let goes_sideways = best_is_sideways & !at_limit & !is_paused;
        let improves = best_score.signed_greater(simd.splat(SIDEWAYS_SCORE)) & !is_paused;
        let moves = improves | goes_sideways;

        // A lane that moves has one step less, and one that goes sideways adds 1 to its count.
        self.allowance = (allowance + moves).to_array();
        let stays_on_plateau = goes_sideways | is_paused;
        let low = low - goes_sideways;
        let carries = goes_sideways & low.equal(zero);
        let high = high - carries;
        self.sideways = [(low & stays_on_plateau).to_array(), (high & stays_on_plateau).to_array()];
        Decision { moves, improves, best_is_sideways, is_paused }
    }

    /// Draws a random number below each lane's number of `ties`. That is the rank of its move.
    #[inline(always)]
    pub(super) fn draw_ranks(&mut self, ties: S::Words, decision: Decision<S>) -> S::Words {
        if self.stops_early() {
            self.skip_in_random_order(&ties.to_array(), decision.improves.mask());
        }
        let draws = self.streams.draw();
        // The top 16 bits of a draw nearly always decide the rank. If not, all 64 are used.
        match ties.scaled(&draws) {
            Some(ranks) => ranks,
            None => self.simd.load_words(&self.streams.latest_below(ties.to_array())),
        }
    }

    /// Counts the moves that would come after the first improving one, in a random order. Each lane
    /// needs a different number of draws for that, so the `lanes` go one by one.
    #[inline(always)]
    fn skip_in_random_order(&mut self, improving: &[u16; LANES], lanes: u32) {
        let moves = u64::from(self.side * (self.side - 1));
        for lane in LanesIn(lanes) {
            let mut rng = self.streams.get(lane, false);
            let place = place_in_random_order(improving[lane].into(), moves, &mut rng);
            self.streams.set(lane, rng);
            self.skipped[lane] += (moves - place) as u32;
        }
    }

    /// The rank, from the top, of the target that comes first in a fixed order. `above` is the
    /// number of the column's targets that are above its queen.
    #[inline(always)]
    pub(super) fn first_rank(&self, above: S::Bytes) -> S::Bytes {
        match self.climb.order {
            // It is the nearest one above the queen. If there is none, it is the top one.
            Order::Outward => above.larger(self.simd.splat(1)) - self.simd.splat(1),
            _ => self.simd.splat(0),
        }
    }

    /// Counts the moves that come after `shift` in a fixed order, if the scan ended there.
    #[inline(always)]
    pub(super) fn skip_in_fixed_order(&mut self, shift: Shift<S>, decision: Decision<S>) {
        if !self.stops_early() {
            return;
        }
        let simd = self.simd;
        let Shift { column, from, to } = shift;
        // The place of the move among those of its column, from 1.
        let if_above =
            if self.climb.order == Order::Outward { from - to } else { to + simd.splat(1) };
        let place = from.signed_greater(to).choose(if_above, to);
        let last = simd.splat(self.side as u8 - 1);
        let later_columns = ((last - column) & decision.improves).to_array();
        let later_rows = ((last - place) & decision.improves).to_array();
        let per_column = self.side as u16 - 1;
        for lane in 0..LANES {
            let later = u16::from(later_columns[lane]) * per_column + u16::from(later_rows[lane]);
            self.skipped[lane] += u32::from(later);
        }
    }

    /// Finds the lanes that cannot simply take another step.
    #[inline(always)]
    pub(super) fn halts(&self, decision: Decision<S>, is_solved: S::Bytes) -> Halts {
        let Decision { moves, best_is_sideways, is_paused, .. } = decision;
        Halts {
            solved: is_solved.mask(),
            paused: (is_paused & !is_solved).mask(),
            stuck: !(moves | is_paused | is_solved).mask(),
            at_sideways_limit: if self.climb.sideways > 0 { best_is_sideways.mask() } else { 0 },
        }
    }
}
