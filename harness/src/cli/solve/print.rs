//! Prints the trials of `solve` for people: as text, or as a picture.
//!
//! A trace is printed while its trial runs, so a long search shows its first steps at once.

use std::io::{self, Write};

use nqueens_board::{Notation, Picture};
use nqueens_commands::solve::{FinalPopulation, Outcome, Series};
use nqueens_player::TraceLines;
use nqueens_text::show::counted;

use crate::cli::console::say;
use crate::cli::output::NotationArgs;

/// A trace ends with at most this many boards of the final population, as many as it keeps of its
/// own last states.
const MAX_FINAL_BOARDS: usize = 25;

pub(super) fn write(
    out: &mut dyn Write,
    series: &mut Series<'_>,
    notation: &NotationArgs,
) -> io::Result<()> {
    if notation.notation == Some(Notation::Svg) {
        return write_picture(out, series);
    }
    let is_traced = series.is_traced();
    let mut separator = "";
    while series.has_next() {
        write!(out, "{separator}")?;
        separator = "\n";
        if is_traced {
            writeln!(out, "{}", TraceLines::HEADING)?;
        }
        let in_trace = notation.notation.unwrap_or(Notation::List);
        let mut lines = TraceLines::new(out, in_trace, series.cancel());
        let trial = series.run_next(&mut lines).map_err(io::Error::other)?;
        lines.finish()?;
        if is_traced {
            writeln!(out)?;
        }

        let outcome = series.outcome(&trial);
        if is_traced && let Some(population) = &outcome.final_population {
            write_population(out, population, in_trace)?;
        }
        write_boards(out, &outcome, notation)?;
        let mut result = outcome.to_string();
        if let Some(population) = &outcome.final_population {
            result += &format!("\n{population}");
        }
        // A chosen notation is meant for another program, so only boards go to the output.
        if notation.notation.is_some() && !is_traced {
            out.flush()?;
            say("result", result);
        } else {
            writeln!(out, "\n{result}")?;
        }
    }
    Ok(())
}

fn write_population(
    out: &mut dyn Write,
    population: &FinalPopulation,
    notation: Notation,
) -> io::Result<()> {
    writeln!(out, "copies  cost  board of the final population")?;
    let mut distinct = population.distinct();
    for member in distinct.by_ref().take(MAX_FINAL_BOARDS) {
        let board = member.board.written(notation);
        write!(out, "{:>6}  {:>4}", member.copies, member.cost)?;
        if member.board.squares().len() > nqueens_player::MAX_QUEENS {
            writeln!(out)?;
        } else if notation.is_one_line() {
            writeln!(out, "  {board}")?;
        } else {
            writeln!(out, "\n{board}\n")?;
        }
    }
    let left_out = distinct.count() as u64;
    if left_out > 0 {
        let boards = counted(left_out, "distinct board");
        writeln!(out, "     … {boards} left out. Use --format json to see them all.")?;
    }
    writeln!(out)
}

fn write_boards(
    out: &mut dyn Write,
    outcome: &Outcome<'_>,
    notation: &NotationArgs,
) -> io::Result<()> {
    if outcome.collected.is_empty() {
        return notation.write(out, outcome.board);
    }
    for (index, solution) in outcome.collected.iter().enumerate() {
        notation.write_nth(out, index, solution.view())?;
    }
    Ok(())
}

/// The best board, or a frame for each state of the trace.
fn write_picture(out: &mut dyn Write, series: &mut Series<'_>) -> io::Result<()> {
    let mut states = Vec::new();
    let trial = series.run_next(&mut states).map_err(io::Error::other)?;
    let outcome = series.outcome(&trial);
    match trial.trace.zip(outcome.narrator()) {
        Some((totals, narrator)) => {
            let mut footer: Vec<_> = outcome.to_string().lines().map(str::to_owned).collect();
            // The line that names the search comes first here.
            footer.rotate_right(1);
            let sheet = nqueens_player::sheet(&states, totals.trace_omitted, &narrator, footer);
            writeln!(out, "{sheet}")?;
        }
        None => writeln!(out, "{}", Picture::new(outcome.board).with_constraints(outcome.problem))?,
    }
    out.flush()?;
    say("result", outcome);
    Ok(())
}
