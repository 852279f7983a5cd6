//! How far trials have got after some amount of work, for all algorithms together.

use super::{MAX_PANELS, by_problem, featured, left_out};
use crate::report::chart::{Axis, Figure, Ink, Key, Layer, Mark, Panel, Point, Scale, Unit};
use crate::report::curves::Curves;
use crate::report::groups;
use crate::report::ranking::Ranking;
use crate::report::study::{Entry, Study, marked, marks_explained};

/// A rise in the share solved that is too small to see, relative to the final share.
const INVISIBLE: f64 = 0.004;

pub(in crate::report) fn progress(
    study: &Study<'_>,
    ranking: &Ranking<'_>,
    curves: &Curves,
) -> Vec<Figure> {
    let (boards, other_boards) = by_problem(study.measured(), MAX_PANELS);
    let on_boards = study.measured().filter(|entry| boards.contains(&entry.board.as_str()));
    let all = groups(on_boards, |entry| entry.name.clone());
    let count = all.len();
    let series = featured(all, ranking);
    let notes = left_out(series.len(), count, "settings, from the best to the worst")
        + &other_boards
        + &marks_explained(series.iter().flat_map(|(_, entries)| entries).copied());

    let figure =
        |name, caption: &str, x: &Axis, y: &Axis, line: &dyn Fn(&Entry<'_>) -> Vec<Point>| {
            let panel = |&board: &&str| {
                let layers = series.iter().enumerate().filter_map(|(index, (_, entries))| {
                    let points = line(entries.iter().find(|entry| entry.board == board)?);
                    (!points.is_empty()).then(|| Layer {
                        mark: Mark::Curve,
                        ink: Ink::series(index),
                        points,
                    })
                });
                let mut layers: Vec<_> = layers.collect();
                extend_to_the_end(&mut layers);
                let title = vec![board.to_owned()];
                (!layers.is_empty()).then(|| Panel { title, x: x.clone(), y: y.clone(), layers })
            };
            let keys = series.iter().enumerate().map(|(index, (name, entries))| {
                Key::new(Mark::Curve, Ink::series(index), marked(name, entries))
            });
            let panels: Vec<_> = boards.iter().filter_map(panel).collect();
            (!panels.is_empty())
                .then(|| Figure::new(name, caption.to_owned() + &notes, panels, keys.collect()))
        };
    let steps = Axis::new("steps", Scale::Log, Unit::Whole);
    let evaluations = Axis::new("evaluations", Scale::Log, Unit::Whole);
    let share = Axis::new("share of trials solved", Scale::FromZero, Unit::Share);
    let cost = Axis::new("best cost so far", Scale::Log, Unit::Real);
    let figures = [
        figure(
            "solved-by-steps",
            "The share of trials solved within a number of steps. What a step costs differs between algorithms.",
            &steps,
            &share,
            &solved_by_steps,
        ),
        figure(
            "solved-by-evaluations",
            "The share of trials solved within a number of evaluations.",
            &evaluations,
            &share,
            &|entry| {
                curves
                    .of(entry.cell)
                    .iter()
                    .map(|at| Point::at(at.evaluations, at.solved_share))
                    .collect()
            },
        ),
        figure(
            "cost-by-evaluations",
            "The best cost so far against evaluations: the median trial, in a band that holds the middle half. A finished trial keeps its last cost.",
            &evaluations,
            &cost,
            &|entry| {
                let points = curves.of(entry.cell).iter().filter_map(|at| {
                    let [q1, median, q3] = at.quartiles?;
                    Some(Point { range: Some((q1, q3)), ..Point::at(at.evaluations, median) })
                });
                points.collect()
            },
        ),
    ];
    figures.into_iter().flatten().collect()
}

/// The corners of a staircase.
fn solved_by_steps(entry: &Entry<'_>) -> Vec<Point> {
    let tally = &entry.result.tally;
    let (trials, successes) = (tally.trials() as f64, tally.successes() as f64);
    let (mut corners, mut solved, mut drawn) = (Vec::new(), 0.0, 0.0);
    for (steps, count) in tally.solved.steps_distribution.bins() {
        solved += count as f64;
        if solved - drawn >= INVISIBLE * successes || solved >= successes {
            corners.extend([drawn, solved].map(|solved| Point::at(steps as f64, solved / trials)));
            drawn = solved;
        }
    }
    if corners.is_empty() {
        let ends = tally.failed.steps_distribution.bins();
        corners.extend(
            crate::report::spread(ends, 2).iter().map(|&(steps, _)| Point::at(steps as f64, 0.0)),
        );
    }
    corners
}

/// A cell whose trials have all ended stays where it is.
fn extend_to_the_end(layers: &mut [Layer]) {
    let end =
        layers.iter().filter_map(|layer| layer.points.last()).fold(0.0, |end, it| it.x.max(end));
    for Layer { points, .. } in layers {
        points.extend(points.last().map(|&last| Point { x: end, ..last }));
    }
}
