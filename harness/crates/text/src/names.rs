//! Looks up a name however it is spelt, and suggests the right one for a name that is unknown.

mod synonyms;

use crate::show::excerpt;
use crate::{Error, Result, refuse};

/// A typo is one letter that is wrong, missing, added or exchanged. A misspelling has at most this
/// many.
const MAX_TYPOS: usize = 2;
/// A short name may have fewer typos: one for this many letters. Otherwise `sa` would be a
/// misspelling of `ga`.
const LETTERS_PER_TYPO: usize = 4;
/// Two names must share at least this many letters before one is taken for a short form of the
/// other.
const MIN_SHARED_LETTERS: usize = 3;
/// These words leave the meaning of a name as it is, as in `max-restarts`. Any other word in front
/// makes it the name of something else, as in `batch-size`.
const QUALIFIERS: [&str; 9] =
    ["n", "num", "number", "of", "max", "init", "initial", "random", "use"];

/// The standard spelling of `name`. Names ignore letter case, and take `_` for `-`.
pub fn normalise(name: &str) -> String {
    name.trim().to_lowercase().replace('_', "-")
}

/// Refuses a name that is not plain. A plain name needs no quotes in a shell, and no spreadsheet
/// takes it for a formula.
pub fn require_plain(name: &str) -> Result<()> {
    let is_plain = |character: char| matches!(character, 'a'..='z' | '0'..='9' | '-');
    if !(name.starts_with(|first: char| first.is_ascii_lowercase()) && name.chars().all(is_plain)) {
        let name = excerpt(name);
        refuse!("`{name}` cannot be a name; use only a-z, 0-9 and -, and begin with a letter");
    }
    Ok(())
}

/// The choice that `name` spells. `what` is the kind of thing, for the error.
pub fn find<'a, T>(
    what: &str,
    name: &str,
    choices: impl IntoIterator<Item = (&'a str, T)>,
) -> Result<T> {
    let wanted = normalise(name);
    let mut known = Vec::new();
    for (spelling, choice) in choices {
        if spelling == wanted {
            return Ok(choice);
        }
        known.push(spelling);
    }
    Err(unknown(what, name, &known))
}

/// What to tell a user whose parameter `name` is none of the `known` ones.
///
/// Other tools give every algorithm such things as `max_attempts` and `random_state`. So the advice
/// has our name for it, even if that is none of the `known` ones either.
pub fn parameter_advice(name: &str, known: &[&str]) -> String {
    let typed = normalise(name);
    let usual = match usual_name(&typed) {
        Some(usual) if meant(&typed, known).is_none() => usual,
        _ => return advice(name, known, str::to_owned),
    };
    let others = if known.is_empty() {
        String::new()
    } else {
        format!(". Choose from {}", distinct(known).join(", "))
    };
    format!("our name for it is `{usual}`, but that is not a parameter here{others}")
}

/// The error for a `name` that is none of the `known` ones.
pub fn unknown(what: &str, name: &str, known: &[&str]) -> Error {
    unknown_as_spelt(what, name, known, str::to_owned)
}

/// Our usual name for what other tools call `typed`, unless `typed` is a name of ours too.
pub(crate) fn usual_name(typed: &str) -> Option<&'static str> {
    let ours = synonyms::of(typed);
    if ours.contains(&typed) { None } else { ours.first().copied() }
}

/// Like [`unknown`], for a user who writes each name as `spell` does.
pub(crate) fn unknown_as_spelt(
    what: &str,
    name: &str,
    known: &[&str],
    spell: fn(&str) -> String,
) -> Error {
    let shown = spell(&excerpt(name.trim()));
    Error::input(format!("unknown {what} `{shown}`; {}", advice(name, known, spell)))
}

/// The name that was probably meant, or else all the `known` ones.
fn advice(name: &str, known: &[&str], spell: fn(&str) -> String) -> String {
    let known = distinct(known);
    match meant(&normalise(&excerpt(name.trim())), &known) {
        Some(meant) => format!("did you mean `{}`?", spell(meant)),
        None if known.is_empty() => "there are none to choose from".to_owned(),
        None => format!("choose from {}", Vec::from_iter(known.into_iter().map(spell)).join(", ")),
    }
}

fn distinct<'a>(names: &[&'a str]) -> Vec<&'a str> {
    let mut seen = std::collections::HashSet::new();
    names.iter().copied().filter(|name| seen.insert(*name)).collect()
}

/// The one of the `known` names that the user probably meant by `typed`.
///
/// There are three rules, in this order. Another tool may use `typed` for one of our names. Or
/// `typed` may be a misspelling. Or it may shorten exactly one name, or add words to it. Names that
/// only look alike, such as `random-walk` and `random-best`, mean different things, so they get no
/// suggestion.
pub fn meant<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let synonyms = synonyms::of(typed);
    if let Some(name) = known.iter().find(|name| synonyms.contains(name)) {
        return Some(name);
    }
    let misspelt = known.iter().filter(|name| is_misspelling(typed, name));
    if let Some(name) = misspelt.min_by_key(|name| typos(typed, name)) {
        return Some(name);
    }
    let mut related = distinct(known);
    related.retain(|name| is_shorter_or_longer_form(typed, name));
    match related[..] {
        [only] if !names_something_else(typed, only) => Some(only),
        _ => None,
    }
}

fn typos(typed: &str, name: &str) -> usize {
    strsim::damerau_levenshtein(typed, name)
}

fn is_misspelling(typed: &str, name: &str) -> bool {
    let letters = typed.len().min(name.len());
    typos(typed, name) <= (letters / LETTERS_PER_TYPO).min(MAX_TYPOS)
}

/// Whether `typed` is the beginning of `name`, or either has all the words of the other.
fn is_shorter_or_longer_form(typed: &str, name: &str) -> bool {
    let has_words = |text: &str, words: &str| format!("-{text}-").contains(&format!("-{words}-"));
    typed.len().min(name.len()) >= MIN_SHARED_LETTERS
        && (name.starts_with(typed) || has_words(name, typed) || has_words(typed, name))
}

/// Whether `typed` puts a word in front of `name` that changes what it means.
fn names_something_else(typed: &str, name: &str) -> bool {
    let Some((in_front, _)) = typed.split_once(&format!("-{name}")) else { return false };
    in_front.split('-').any(|word| !QUALIFIERS.contains(&word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_from_another_tool_gets_ours_where_that_is_known() {
        let known = ["size", "rules", "trials", "restarts", "population", "patience"];
        for (typed, name) in [
            ("pop-size", Some("population")),
            ("popsize", Some("population")),
            ("runs", Some("trials")),
            ("max-attempts", Some("patience")),
            ("number-of-restarts", Some("restarts")),
            ("batch-size", None),
            ("n-jobs", None),
        ] {
            assert_eq!(meant(typed, &known), name, "{typed}");
        }
        assert_eq!(meant("pop-size", &["size"]), None);
        assert_eq!(meant("trials", &["runs"]), Some("runs"));
    }

    #[test]
    fn a_name_of_ours_is_not_called_another_tools() {
        assert_eq!(usual_name("n-jobs"), Some("threads"));
        for ours in ["threads", "trace", "generations"] {
            assert_eq!(usual_name(ours), None, "{ours}");
        }
    }

    #[test]
    fn a_suggestion_is_never_for_something_else() {
        let known = [
            "steepest",
            "random-best",
            "random-restart",
            "stochastic",
            "annealing",
            "sa",
            "ga",
            "local-beam",
            "stochastic-beam",
            "genetic",
            "memetic",
            "tabu",
            "csp",
            "min-conflicts",
        ];
        for (typed, name) in [
            ("stepest", "steepest"),
            ("anealing", "annealing"),
            ("anneal", "annealing"),
            ("minconflict", "min-conflicts"),
            ("tabu-search", "tabu"),
            ("genetic-algorithm", "genetic"),
        ] {
            assert_eq!(meant(typed, &known), Some(name), "{typed}");
        }
        for typed in [
            "random-walk",
            "random-search",
            "random",
            "local-search",
            "mimic",
            "ea",
            "tsp",
            "sat",
            "ant-colony",
            "minimax",
            "stochastic-annealing",
            "",
        ] {
            assert_eq!(meant(typed, &known), None, "{typed}");
        }
    }
}
