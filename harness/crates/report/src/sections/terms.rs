//! The section that says what the report's words mean, and what each algorithm counts as a step.

use nqueens_board::Rules;
use nqueens_registry::{Introduction, Registry};

use crate::lists::group_by;
use crate::section::Section;
use crate::statement::Statement;
use crate::study::Study;

pub(super) fn section(study: &Study<'_>) -> Section {
    let points = explanations(study).into_iter().map(Statement::new).collect();
    Section::new("What the words mean").with_points(points)
}

/// The general words, and then each algorithm.
pub(crate) fn explanations(study: &Study<'_>) -> Vec<String> {
    let is_classic = study.entries.iter().all(|entry| entry.result.rules() == Rules::Classic);
    let triples =
        if is_classic { "" } else { ", plus the number of triples of queens on one straight line" };
    let mut explanations = vec![
        "A trial is one whole search, by one algorithm on one problem. Its seed is a number that \
         decides all its random choices.".to_owned(),
"An attempt is the part of a trial from one start or restart to the next.".to_owned(),
"A setting is an algorithm with values for its parameters, such as `tabu:tenure=5`. A combination \
 is one setting on one problem.".to_owned(),
        format!(
            "The cost of a board is the number of pairs of queens that attack each other{triples}. \
             A solution has cost 0."
        ),
        "An evaluation is one look at the cost of a board or a move, or at whether a square is \
         safe. Evaluations measure the work of any algorithm."
            .to_owned(),
        "A 95% interval is a range that very probably holds the true value. More trials make it \
         narrower.".to_owned(),
"A gap between two results is real if chance is unlikely to explain it. If chance could explain \
 it, the gap is too close to call.".to_owned(),
"On a log scale, equal distances stand for equal ratios. An axis marked \"0, then log\" is a log \
 scale with an extra place for 0.".to_owned(),
    ];
    if study.entries.iter().any(|entry| entry.combination.shuffled) {
        explanations.push(
            "A general solver knows nothing about queens. It reads a model, which is a list of \
             variables and constraints. Each trial's seed shuffles that list. A general solver is \
             compared by its time, which includes starting and reading the model."
                .to_owned(),
        );
    }
    let registry = Registry::standard();
    for (name, entries) in group_by(&study.entries, |entry| entry.combination.algorithm.as_str()) {
        if let Ok(config) = registry.config(name) {
            let Introduction { title, description, step, .. } = config.name().introduction;
            explanations.push(format!("`{name}`: {title}. {description} A step is {step}."));
        } else if let Some(Introduction { title, description, .. }) =
            Introduction::of_general_solver(name)
            // A user's own program may have the name of a built-in one.
            && entries.iter().all(|entry| entry.combination.is_built_in_program())
        {
            explanations.push(format!("`{name}`: {title}. {description}"));
        } else if entries.iter().any(|entry| entry.result.counted.steps) {
            explanations.push(format!("`{name}`: A step is {}.", Introduction::UNKNOWN_STEP));
        }
    }
    explanations
}
