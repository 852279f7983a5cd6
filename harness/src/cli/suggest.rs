//! Suggests the right name to a user who typed an unknown flag or command.
//!
//! clap only compares letters, so it would answer `--runs` with `--rules`. We replace its
//! suggestion with that of `nqueens_text::names`, which Python uses too.

use std::ffi::OsString;

use clap::Command;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use nqueens_registry::Registry;
use nqueens_text::fields::SET;
use nqueens_text::names;

/// A command without any of these runs no algorithm, so a parameter is no use to it.
const ALGORITHM_FLAGS: [&str; 3] = ["algorithm", "algorithms", "like"];

/// The `error` that `program` made of these `arguments`, with our suggestion.
pub(super) fn with_suggestion(
    mut error: clap::Error,
    mut program: Command,
    arguments: &[OsString],
    registry: &Registry,
) -> clap::Error {
    program.build();
    match error.kind() {
        ErrorKind::InvalidSubcommand => suggest_command(&mut error, &program),
        ErrorKind::UnknownArgument => {
            if let Some(name) = arguments.get(1)
                && let Some(command) = program.find_subcommand_mut(name)
            {
                suggest_flag(&mut error, command, registry);
            }
        }
        _ => {}
    }
    error
}

fn suggest_command(error: &mut clap::Error, program: &Command) {
    let Some(typed) = error.get(ContextKind::InvalidSubcommand) else { return };
    let commands: Vec<&str> = program.get_subcommands().map(Command::get_name).collect();
    if let Some(command) = names::meant(&names::normalise(&typed.to_string()), &commands) {
        error.remove(ContextKind::SuggestedSubcommand);
        set_tip(error, format!("did you mean `{command}`?"));
    }
}

fn suggest_flag(error: &mut clap::Error, command: &mut Command, registry: &Registry) {
    let typed = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let Some(typed) = typed.strip_prefix("--").map(names::normalise) else { return };
    if error.remove(ContextKind::SuggestedArg).is_some() {
        // clap has put its suggestion into the usage too.
        error.insert(ContextKind::Usage, ContextValue::StyledStr(command.render_usage()));
    }

    let shown = command.get_arguments().filter(|flag| !flag.is_hide_set());
    let flags: Vec<&str> = shown.filter_map(clap::Arg::get_long).collect();
    let mut parameters: Vec<&str> = Vec::new();
    if ALGORITHM_FLAGS.iter().any(|flag| flags.contains(flag)) {
        parameters.extend(registry.parameter_names());
    }
    if let Some(tip) = tip_for_flag(&typed, &flags, &parameters) {
        set_tip(error, tip);
    }
}

/// Names the one of the `flags` or `parameters` that the user probably meant by `typed`.
fn tip_for_flag(typed: &str, flags: &[&str], parameters: &[&str]) -> Option<String> {
    if parameters.contains(&typed) {
        return Some(tip_for_parameter(typed, flags));
    }
    let all_names = [flags, parameters].concat();
    // If `typed` is like several of all the names, it may still be like only one flag.
    let name = names::meant(typed, &all_names).or_else(|| names::meant(typed, flags))?;
    if flags.contains(&name) {
        Some(format!("did you mean `--{name}`?"))
    } else {
        Some(tip_for_parameter(name, flags))
    }
}

/// Shows how to set a parameter, in a command that has these `flags`.
fn tip_for_parameter(name: &str, flags: &[&str]) -> String {
    let mut ways = format!("NAME:{name}=VALUE");
    if flags.contains(&SET) {
        ways = format!("--{SET} {name}=VALUE or {ways}");
    }
    format!("`{name}` is a parameter of an algorithm. Set it as in {ways}")
}

fn set_tip(error: &mut clap::Error, tip: String) {
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
}
