//! The text of `--help`.

use crate::common::Lab;

#[test]
fn the_placeholder_for_the_number_of_queens_is_shown_as_it_is_typed() {
    let lab = Lab::new();
    for command in ["sweep", "solve", "tune", "audit"] {
        let help = lab.ok(&format!("{command} --help")).stdout;
        let words = help.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(words.contains("queens.py {n} {seed}") && words.contains(r"{n}\n"), "{help}");
        // An example in which `{n}` became a line break would have lost it here.
        assert!(!words.contains("queens.py {seed}"), "{help}");
    }
}
