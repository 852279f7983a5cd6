//! Finds named values in a program's output, such as `steps: 12` and `solved = true`.
//!
//! The last value with a name counts. The name must stand alone, because `max steps: 1000` and
//! `sideways steps: 3` are other things.

/// These words may come before a name without changing its meaning.
const HARMLESS_WORDS: [&str; 4] = ["total", "number of", "no. of", "no of"];

/// The last whole number called `name`. The text is in lower case.
pub(super) fn count(text: &str, name: &str) -> Option<u64> {
    values(text, name).find_map(|value| value.replace(',', "").parse().ok())
}

/// The last truth value called `name`. The text is in lower case.
pub(super) fn truth(text: &str, name: &str) -> Option<bool> {
    values(text, name).find_map(|value| match value {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    })
}

/// The words that follow `name`, from the last to the first.
fn values<'a>(text: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    text.rmatch_indices(name)
        .filter_map(move |(start, _)| value_between(&text[..start], &text[start + name.len()..]))
}

/// The value of a name that has this text `before` it and this text `after` it, if it has one.
fn value_between<'a>(before: &str, after: &'a str) -> Option<&'a str> {
    let before = before.trim_end_matches([' ', '\t']);
    let follows_a_word = before.ends_with(|last: char| last.is_alphabetic() || last == '_');
    if follows_a_word && !HARMLESS_WORDS.iter().any(|word| before.ends_with(word)) {
        return None;
    }

    let from_value = after.trim_start_matches([' ', '\t', ':', '=', '"', '\'']);
    let separator = &after[..after.len() - from_value.len()];
    if separator.is_empty() {
        return None;
    }
    let is_in_value = |character: char| character.is_alphanumeric() || ",.%/".contains(character);
    let value = from_value.split(|character| !is_in_value(character)).next()?;

    // In `12 steps 3 restarts` and `solved 1 of 5`, a name is not followed by its value.
    let follows_a_number = before.ends_with(|last: char| last.is_ascii_digit());
    let is_a_share = from_value[value.len()..].starts_with(" of ");
    if !separator.contains([':', '=']) && (follows_a_number || is_a_share) {
        return None;
    }
    Some(value.trim_end_matches([',', '.']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_the_last_number_with_that_name() {
        for (text, steps) in [
            ("steps: 12", Some(12)),
            ("steps = 1\nsteps 1,480.\n", Some(1480)),
            ("enter n: steps=7 restarts=2", Some(7)),
            ("restarts=2 steps=7, cost=0", Some(7)),
            (r#"{"steps": 5, "board": null}"#, Some(5)),
            ("total steps: 9\nsideways steps: 3\nmax_steps: 100", Some(9)),
            ("steps: 4.2", None),
            ("steps:\n4", None),
            ("took 12 steps 3 restarts", None),
        ] {
            assert_eq!(count(text, "steps"), steps, "{text}");
        }
    }

    #[test]
    fn a_claim_is_true_or_false() {
        assert_eq!(truth("solved: true", "solved"), Some(true));
        assert_eq!(truth("solved = no", "solved"), Some(false));
        assert_eq!(truth("unsolved: 1\nsolved in 3 steps\nsolved 1 of 5", "solved"), None);
    }
}
