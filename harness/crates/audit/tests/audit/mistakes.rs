//! Simulations of how often the audit names the right mistake, and how often it blames a correct
//! climber. The ignored ones give the figures in the README.

use serde_json::Value;

use super::plain::{Mistake, Plain, PlainTrial};
use super::{Auditor, audit, verdict};

const TRIALS: usize = 2000;

/// Every other file counts the last scan, which might make up for steps that a mistake saves.
fn file(plain: Plain, index: u64) -> String {
    let row = |PlainTrial { solved, steps, board }| {
        format!("{solved},{},\"{board:?}\"\n", steps + u64::from(index % 2 == 1 && !solved))
    };
    format!("solved,steps,board\n{}", plain.trials(index).take(TRIALS).map(row).collect::<String>())
}

fn answer(audit: &Auditor, plain: Plain, index: u64) -> Value {
    verdict(audit, &file(plain, index)).1
}

/// Each name, with the ways to make that mistake and the sideways limits under which they matter.
fn mistakes() -> Vec<(&'static str, Mistake, &'static [u64])> {
    const ANY: &[u64] = &[0, 10, 100];
    const SOME: &[u64] = &[10, 100];
    vec![
        ("misses-a-diagonal", Mistake::UncheckedDiagonal, ANY),
        ("misses-the-rows", Mistake::UncheckedRows, ANY),
        ("skips-a-row", Mistake::LastRowSkipped, ANY),
        ("skips-a-row", Mistake::FirstRowSkipped, ANY),
        ("skips-a-column", Mistake::LastColumnSkipped, ANY),
        ("first-ties", Mistake::FirstOfTies, ANY),
        ("never-resets-sideways", Mistake::CountNeverReset, SOME),
        ("stays-put", Mistake::StayingPut, SOME),
        ("stops-early", Mistake::MostSteps(3), ANY),
        ("stops-early", Mistake::MostSteps(20), &[100]),
        ("stops-early", Mistake::StopsOnPlateau, SOME),
        ("stops-early", Mistake::StopsAtCostOne, ANY),
        ("biased-start", Mistake::StartsWithPermutation, ANY),
        ("biased-start", Mistake::StartsOnRows(1), ANY),
        ("biased-start", Mistake::StartsOnRows(3), ANY),
        ("biased-start", Mistake::StartsOnRows(5), &[0]),
        ("biased-start", Mistake::StartsOnRows(7), &[0]),
        ("biased-start", Mistake::SameStart, &[0]),
        ("fixed-seed", Mistake::SameSeed, ANY),
        ("fixed-seed", Mistake::SeedFromClock(20), ANY),
    ]
}

/// With `is_named`, the audit is told which climber the program is meant to be.
fn share_named_rightly(
    is_named: bool,
    files: u64,
    wanted_limit: Option<u64>,
) -> Vec<(&'static str, f64)> {
    let unnamed = audit(8);
    let named = [0, 10, 100].map(|limit| (limit, audit(8).like("random-best").sideways(limit)));
    let mut counts: Vec<(&str, u64, u64)> = Vec::new();
    for (name, mistake, limits) in mistakes() {
        // With no name, these are correct climbers: one with first ties, and one with no sideways
        // moves.
        if !is_named && matches!(mistake, Mistake::FirstOfTies | Mistake::StopsOnPlateau) {
            continue;
        }
        for (limit, named) in named.iter().filter(|(limit, _)| {
            limits.contains(limit) && wanted_limit.is_none_or(|wanted| wanted == *limit)
        }) {
            let mut firsts = Vec::new();
            for index in 0..files {
                // Without a name, half of the programs take the first of their ties.
                let random_ties = is_named
                    || index % 4 < 2
                    || matches!(mistake, Mistake::SameStart | Mistake::StartsOnRows(1));
                let plain = Plain { n: 8, random_ties, limit: *limit, mistake: Some(mistake) };
                let json = answer(if is_named { named } else { &unnamed }, plain, index);
                firsts.push(
                    json["likely_mistakes"][0]
                        .as_str()
                        .or(json["verdict"].as_str())
                        .unwrap()
                        .to_owned(),
                );
            }
            firsts.retain(|first| first != name);
            println!("{mistake:?}, limit {limit}: wrong in {} of {files} {firsts:?}", firsts.len());
            if counts.last().is_none_or(|(last, ..)| *last != name) {
                counts.push((name, 0, 0));
            }
            let (_, right, all) = counts.last_mut().unwrap();
            *right += files - firsts.len() as u64;
            *all += files;
        }
    }
    println!("named: {is_named}, {counts:?}");
    counts.into_iter().map(|(name, right, all)| (name, right as f64 / all as f64)).collect()
}

#[test]
fn two_thousand_trials_show_which_mistake_it_is() {
    for (name, share) in share_named_rightly(true, 1, Some(10)) {
        assert_eq!(share, 1.0, "{name}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn the_right_mistake_comes_first_in_many_files() {
    let shares = [true, false].map(|is_named| share_named_rightly(is_named, 4, None));
    for (name, share) in shares.concat() {
        assert!(share >= 0.8, "{name}: {share}");
    }
}

fn check_correct_climbers(limits: &[u64], files: u64) {
    let unnamed = audit(8);
    for &limit in limits {
        for (random_ties, config) in [(true, "random-best"), (false, "steepest:order=top-down")] {
            let named = audit(8).like(config).sideways(limit);
            let plain = Plain { n: 8, random_ties, limit, mistake: None };
            let mut blamed = [0, 0];
            for index in 0..files {
                let file = file(plain, index);
                for (count, audit) in blamed.iter_mut().zip([&named, &unnamed]) {
                    let (_, json) = verdict(audit, &file);
                    *count += u64::from(
                        json["verdict"] != "fits" || !json["likely_mistakes"][0].is_null(),
                    );
                }
            }
            println!("{plain:?}: blamed, with and without its name, {blamed:?} of {files}");
            assert!(blamed.iter().all(|&count| count * 50 <= files));
        }
    }
}

#[test]
fn without_its_mistakes_the_plain_climber_fits() {
    check_correct_climbers(&[0, 20], 2);
}

#[test]
#[ignore = "takes minutes"]
fn a_correct_climber_is_seldom_blamed_in_many_files() {
    check_correct_climbers(&[0, 10, 100], 100);
}

#[test]
fn the_counts_alone_show_some_mistakes() {
    let audit = audit(8);
    for (name, mistake, limit) in [
        ("misses-a-diagonal", Mistake::UncheckedDiagonal, 0),
        ("never-resets-sideways", Mistake::CountNeverReset, 10),
        ("stays-put", Mistake::StayingPut, 10),
        ("stops-early", Mistake::MostSteps(3), 0),
    ] {
        let trials = Plain { n: 8, random_ties: true, limit, mistake: Some(mistake) }.trials(0);
        let rows: String = trials
            .take(TRIALS)
            .map(|trial| format!("{},{}\n", trial.solved, trial.steps))
            .collect();
        let (text, json) = verdict(&audit, &format!("solved,steps\n{rows}"));
        assert_eq!(json["likely_mistakes"][0], name, "{text}");
    }
}

#[test]
fn a_best_board_need_not_be_one_that_the_climber_stood_on() {
    let plain = Plain { n: 8, random_ties: true, limit: 0, mistake: None };
    let mut rows: String =
        plain.trials(0).take(50).map(|trial| format!("\"{:?}\"\n", trial.board)).collect();
    rows += "\"[0, 4, 7, 5, 2, 6, 1, 2]\"";
    let audit = audit(8).like("random-best").sideways(0);
    for (name, outcome) in [("best_board", "fits"), ("last_board", "does-not-fit")] {
        let (text, json) = verdict(&audit, &format!("{name}\n{rows}"));
        assert!(json["verdict"] == outcome && json["improvable"] == 1, "{text}");
    }
}

#[test]
fn a_few_boards_give_away_an_unchecked_diagonal() {
    let mistake = Some(Mistake::UncheckedDiagonal);
    let trials = Plain { n: 9, random_ties: true, limit: 100, mistake }.trials(0).take(3);
    let rows: String =
        trials.map(|trial| format!("{},\"{:?}\"\n", trial.solved, trial.board)).collect();
    let (text, json) = verdict(&audit(9).sideways(100), &format!("solved,board\n{rows}"));
    assert!(text.contains("3 false claims") && json["consistent"] == false, "{text}");
    assert!(text.contains("The likely mistake is misses-a-diagonal."), "{text}");
}
