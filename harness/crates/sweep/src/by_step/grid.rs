//! The steps at which the costs of a trial are recorded.
//!
//! The grid has every step up to 1,000. After that it has the numbers with two significant digits:
//! 1,100, 1,200 … 9,900, 10,000, 11,000 and so on. A *place* is a position in this list.

/// Every step up to here is on the grid.
const EVERY_STEP_UP_TO: u64 = 1000;
/// The numbers from 10 to 99.
const PLACES_IN_DECADE: u64 = 90;

/// The step at a `place`.
pub(super) fn step_at(place: usize) -> u64 {
    let place = place as u64;
    if place < EVERY_STEP_UP_TO {
        return place;
    }
    let later_places = place - EVERY_STEP_UP_TO;
    let decades = (later_places / PLACES_IN_DECADE) as u32;
    let leading_digits = 10 + later_places % PLACES_IN_DECADE;
    let unit = 10_u64.saturating_pow(EVERY_STEP_UP_TO.ilog10() + decades - 1);
    leading_digits.saturating_mul(unit)
}

/// The last place that is not after `step`.
pub(super) fn place_up_to(step: u64) -> usize {
    if step <= EVERY_STEP_UP_TO {
        return step as usize;
    }
    let decades = u64::from(step.ilog10() - EVERY_STEP_UP_TO.ilog10());
    let leading_digits = step / 10_u64.pow(step.ilog10() - 1);
    (EVERY_STEP_UP_TO + decades * PLACES_IN_DECADE + leading_digits - 10) as usize
}

/// The first place that is not before `step`.
pub(super) fn place_from(step: u64) -> usize {
    if step == 0 { 0 } else { place_up_to(step - 1) + 1 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grid_is_pinned() {
        let places = [0, 1, 999, 1000, 1001, 1089, 1090, 1091, 1270];
        assert_eq!(places.map(step_at), [0, 1, 999, 1000, 1100, 9900, 10_000, 11_000, 1_000_000]);
    }

    #[test]
    fn a_step_lies_between_its_two_places() {
        for step in (1..120_000).chain([u64::MAX - 1]) {
            let before = place_up_to(step);
            let after = place_from(step);
            assert!(step_at(before) <= step && step < step_at(before + 1), "{step}");
            assert!(step_at(after - 1) < step && step <= step_at(after), "{step}");
        }
    }
}
