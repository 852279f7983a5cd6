use nqueens_search::{Run, Stop};

/// A stop is stored as its place here, so new ones go at the end.
const STOPS: [Stop; 7] = [
    Stop::Solved,
    Stop::LocalMinimum,
    Stop::SidewaysLimit,
    Stop::ScheduleEnded,
    Stop::Budget,
    Stop::Timeout,
    Stop::NoSolution,
];

/// One trial: its stop, steps, restarts, evaluations, cost, solutions and nanoseconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row(pub(crate) [u64; 7]);

impl Row {
    /// Seven numbers of ten bytes each.
    pub(super) const MAX_BYTES: u64 = 70;

    #[inline]
    pub(crate) fn new(run: &Run, nanoseconds: u64) -> Self {
        let stop = STOPS.iter().position(|&stop| stop == run.stop).unwrap_or(STOPS.len()) as u64;
        Self([stop, run.steps, run.restarts, run.evaluations, run.cost, run.solutions, nanoseconds])
    }

    #[inline]
    pub(crate) fn stop(self) -> Stop {
        STOPS.get(self.0[0] as usize).copied().unwrap_or(Stop::Cancelled)
    }

    #[inline]
    pub(crate) fn encode(self, bytes: &mut Vec<u8>) {
        for mut number in self.0 {
            while number >= 0x80 {
                bytes.push(number as u8 | 0x80);
                number >>= 7;
            }
            bytes.push(number as u8);
        }
    }

    /// Takes one row off the front of `bytes`.
    #[inline]
    pub(crate) fn decode(bytes: &mut impl Iterator<Item = u8>) -> Option<Self> {
        let mut row = [0; 7];
        for number in &mut row {
            for shift in (0..u64::BITS).step_by(7) {
                let byte = bytes.next()?;
                *number |= u64::from(byte & 0x7f) << shift;
                if byte < 0x80 {
                    break;
                }
            }
        }
        Some(Self(row))
    }
}
