//! Keeps `{n}` in the help as it is written.
//!
//! In a user's command, `{n}` stands for the number of queens, so our examples have it. clap
//! replaces every `{n}` in a help text with a line break, and it has no way to escape one. But it
//! does allow terminal styles in a text. So we put an invisible one between the brace and the `n`.
//! clap removes it again if the output is not a terminal.

use clap::Command;
use clap::builder::StyledStr;

/// `{n}`, with the ANSI code that resets the style inside it.
const DISGUISED: &str = "{\x1b[0mn}";

/// `program`, with every `{n}` in the examples and flags of its commands protected.
pub(super) fn with_placeholders_kept(program: Command) -> Command {
    program.mut_subcommands(|mut command| {
        if let Some(examples) = command.get_after_help().map(disguised) {
            command = command.after_help(examples);
        }
        command.mut_args(|flag| match flag.get_help().map(disguised) {
            Some(help) => flag.help(help),
            None => flag,
        })
    })
}

fn disguised(text: &StyledStr) -> StyledStr {
    text.to_string().replace("{n}", DISGUISED).into()
}
