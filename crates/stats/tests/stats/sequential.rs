//! What stopping at a precision does to the interval of a success rate.
//!
//! These tests sum over every way in which the rule can stop, with no sampling. So their figures
//! depend on no machine. For the coverage, they try every rate at which the coverage drops. They
//! also take a margin of 0.1%, at rates within 0.4% of 0 or 1.
//!
//! | The least coverage of the 95% interval, at any rate | |
//! |---|---:|
//! | With a margin of 1%, 2%, 5%, 10% or 20% | 94.3% |
//! | With any margin from 1% to 20%, in steps of 0.5% | 93.8% |
//!
//! The rule also takes few trials more than it must. These are the worst cases, with margins of
//! 0.1%, 2%, 5%, 10% and 20%:
//!
//! | The mean trials, divided by | |
//! |---|---:|
//! | The fewest that would do if the rate were known | 1.20 |
//! | The same for Wilson's interval without the correction, for margins up to 10% | 1.42 |
//!
//! The harness checks whole sweeps against exact theory too. These are 1,500 sweeps of
//! `random-best` at n = 5, with `--precision 5% --work-precision 10%`:
//!
//! | Sideways | Success rate | Coverage of its interval | Coverage for evaluations per solution |
//! |---:|---:|---:|---:|
//! | 0 | 71.7% | 95.5% | 95.3% |
//! | 10 | 99.986% | 98.4% | 95.9% |

use nqueens_stats::{Effort, Interval, Moments, StoppingRule};
use statrs::function::factorial::ln_binomial;

fn effort(successes: u64, trials: u64) -> Effort {
    let ones = |count: u64| -> Moments {
        let sums = serde_json::json!({ "count": count, "sum": count, "sum_of_squares": count });
        serde_json::from_value(sums).unwrap()
    };
    Effort::new(ones(successes), ones(trials - successes))
}

/// One way to stop, and its chance.
struct Stop {
    chance: f64,
    successes: u64,
    trials: u64,
}

/// Every way to stop, with no sampling.
fn endings(rate: f64, margin: f64) -> Vec<Stop> {
    let rule = StoppingRule::new(Some(margin), None);
    // The chance of still running with `fewest + i` successes.
    let mut running = vec![1.0];
    let mut fewest = 0;
    let mut endings = Vec::new();
    let mut look = StoppingRule::next_look(1);
    for trials in 1.. {
        running.push(0.0);
        for i in (0..running.len()).rev() {
            let from_below = if i > 0 { running[i - 1] * rate } else { 0.0 };
            running[i] = running[i] * (1.0 - rate) + from_below;
        }
        if trials == look {
            look = StoppingRule::next_look(look + 1);
            for (successes, chance) in (fewest..).zip(&mut running) {
                if rule.is_met(&effort(successes, trials)) {
                    endings.push(Stop { chance: std::mem::take(chance), successes, trials });
                }
            }
        }
        let Some(first) = running.iter().position(|&chance| chance > 1e-12) else { break };
        running.truncate(running.iter().rposition(|&chance| chance > 1e-12).unwrap() + 1);
        running.drain(..first);
        fewest += first as u64;
    }
    endings
}

fn coverage(rate: f64, margin: f64, interval: fn(u64, u64) -> Option<Interval>) -> f64 {
    let endings = endings(rate, margin).into_iter();
    let covers = |stop: &Stop| interval(stop.successes, stop.trials).unwrap().contains(rate);
    endings.filter(covers).map(|stop| stop.chance).sum()
}

/// From a thousandth of the margin to a half, in steps of 7%, and the same from the other end.
fn rates(margin: f64, most: f64) -> impl Iterator<Item = f64> {
    let rising = std::iter::successors(Some(margin / 1000.0), |rate| Some(rate * 1.07));
    rising.take_while(move |&rate| rate < most).chain([0.0]).flat_map(|rate| [rate, 1.0 - rate])
}

const MARGINS: [(f64, f64); 5] = [(0.2, 0.5), (0.1, 0.5), (0.05, 0.5), (0.02, 0.5), (0.001, 0.004)];

/// One way to stop, for any rate.
struct Ending {
    successes: u64,
    failures: u64,
    /// The logarithm of the number of orders of those trials that stop no sooner.
    log_orders: f64,
    interval: Interval,
}

/// Every way to stop with at most `most_successes`.
fn all_endings(margin: f64, most_successes: usize) -> Vec<Ending> {
    let rule = StoppingRule::new(Some(margin), None);
    // For each number of successes, the share of the orders of the trials that are still running.
    let mut running = vec![1.0];
    let mut endings = Vec::new();
    let mut look = StoppingRule::next_look(1);
    for trials in 1.. {
        if running.len() <= most_successes {
            running.push(0.0);
        }
        for successes in (1..running.len()).rev() {
            let last_succeeded = successes as f64 / trials as f64;
            running[successes] += last_succeeded * (running[successes - 1] - running[successes]);
        }
        if trials < look {
            continue;
        }
        look = StoppingRule::next_look(look + 1);
        for (successes, share) in (0..).zip(&mut running) {
            if *share > 0.0 && rule.is_met(&effort(successes, trials)) {
                endings.push(Ending {
                    successes,
                    failures: trials - successes,
                    log_orders: std::mem::take(share).ln() + ln_binomial(trials, successes),
                    interval: Interval::wilson_corrected(successes, trials).unwrap(),
                });
            }
        }
        if running.iter().all(|&share| share == 0.0) {
            break;
        }
    }
    endings
}

/// The least coverage at any rate up to `most`, and that rate. Coverage drops in a jump where the
/// rate leaves an interval, which a grid of rates would miss. So this tries just outside each one.
fn least_coverage(margin: f64, most: f64) -> (f64, f64) {
    // At `most` there are about 4 (most / margin)² successes, and this leaves plenty to spare.
    let endings = all_endings(margin, 100 + (4.0 * (most / margin).powi(2)) as usize);
    let coverage = |rate: f64| -> f64 {
        let log_success = rate.ln();
        let log_failure = (1.0 - rate).ln();
        let chance = |ending: &Ending| {
            let log_chance =
                ending.successes as f64 * log_success + ending.failures as f64 * log_failure;
            (ending.log_orders + log_chance).exp()
        };
        endings.iter().filter(|ending| ending.interval.contains(rate)).map(chance).sum()
    };
    let edges = endings
        .iter()
        .flat_map(|ending| [ending.interval.low - 1e-12, ending.interval.high + 1e-12]);
    let rates = edges.filter(|&rate| 0.0 < rate && rate <= most);
    rates.map(|rate| (coverage(rate), rate)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

/// Successes and failures are treated alike, so the rates above a
/// half mirror those below.
#[test]
fn a_rates_interval_still_covers_it() {
    let margins = (10..=200).step_by(5).map(|tenths| (f64::from(tenths) / 1000.0, 0.5));
    let mut least: f64 = 1.0;
    for (margin, most) in margins.chain([(0.001, 0.004)]) {
        let (covered, rate) = least_coverage(margin, most);
        let trial_by_trial = coverage(rate, margin, Interval::wilson_corrected);
        assert!((covered - trial_by_trial).abs() < 1e-6, "{covered} at {rate} ± {margin}");
        least = least.min(covered);
    }
    assert_eq!(format!("{least:.3}"), "0.938");
    let usual =
        [0.01, 0.02, 0.05, 0.1, 0.2].map(|margin| format!("{:.3}", least_coverage(margin, 0.5).0));
    assert_eq!(usual, ["0.943", "0.943", "0.944", "0.947", "0.945"]);
    assert!(coverage(0.000_04, 0.001, Interval::wilson) < 0.92, "the correction is not needed");
}

#[test]
fn it_takes_at_most_half_as_many_trials_again_as_hindsight() {
    // The fewest trials at which Wilson's interval around this very rate is narrow enough.
    let hindsight = |rate: f64, margin: f64, correction: f64| {
        let z = 1.959_964_f64;
        let reach = |n: f64, hits: f64| match (0.0..=n).contains(&hits) {
            true => z * (hits * (n - hits) / n + z * z / 4.0).sqrt() + correction,
            false => z * z / 2.0,
        };
        let width = |n: f64| reach(n, n * rate - correction) + reach(n, n * rate + correction);
        (1..).map(f64::from).find(|&n| width(n) / (n + z * z) <= 2.0 * margin).unwrap()
    };
    let mut worst = [0.0_f64; 2];
    for (margin, most) in MARGINS {
        for rate in rates(margin, most).step_by(3) {
            let mean: f64 =
                endings(rate, margin).iter().map(|stop| stop.chance * stop.trials as f64).sum();
            worst[0] = worst[0].max(mean / hindsight(rate, margin, 0.5));
            // The correction alone turns the plain interval's 6 trials at ±20% into 9.
            if margin <= 0.1 {
                worst[1] = worst[1].max(mean / hindsight(rate, margin, 0.0));
            }
        }
    }
    println!("against the corrected interval and the plain one: {worst:?}");
    assert!(worst.iter().all(|&ratio| ratio <= 1.5), "{worst:?}");
}

/// As SciPy's `binomtest(…).proportion_ci(method="wilsoncc")` gives them.
#[test]
fn the_corrected_interval_is_the_usual_one() {
    for (successes, trials, low, high) in [
        (81, 263, 0.2535, 0.3682),
        (15, 148, 0.0598, 0.1644),
        (0, 20, 0.0, 0.2005),
        (1, 29, 0.0018, 0.1963),
    ] {
        let found = Interval::wilson_corrected(successes, trials).unwrap();
        assert!((found.low - low).abs() < 5e-5 && (found.high - high).abs() < 5e-5, "{found:?}");
    }
}
