//! The findings of `check`, for people.
//!
//! Whatever is printed here can be given to `check` again, and the reader finds the same boards in
//! it. The reader knows the table of successors by the first words of its heading.

use std::io::{self, Write};

use nqueens_board::{BoardView, Notation, Square};
use nqueens_player::move_in_words;
use nqueens_search::Change;
use nqueens_text::show::{counted, grouped};

use super::findings::{BoardKind, Findings};

/// The most pairs, and the most triples, that are listed. Eight queens have 28 pairs in all. Any
/// others are only counted.
const MAX_LISTED: u64 = 28;

impl Findings {
    /// Whether the board is a solution and why, in whole sentences.
    pub fn sentence(&self) -> String {
        match self.kind {
            BoardKind::Solution => "This is a solution.".to_owned(),
            BoardKind::Undecided => "This may be a solution: no two queens attack each other. \
                There are too many queens to look for three in line."
                .to_owned(),
            BoardKind::NotASolution => format!("This is not a solution: it has {}.", self.faults()),
            BoardKind::StrictLocalMinimum => "This is not a solution. \
                It is a strict local minimum: every move raises the cost."
                .to_owned(),
            BoardKind::Plateau => "This is not a solution. \
                It is a plateau: no move lowers the cost, but some moves keep it the same."
                .to_owned(),
            BoardKind::Improvable { from, to, cost } => format!(
                "This is not a solution. The best move lowers the cost to {}: {}.",
                grouped(cost),
                move_in_words(Change::Move(from, to), self.problem.size())
            ),
            BoardKind::WrongNumberOfQueens => self.wrong_number_of_queens(),
        }
    }

    fn wrong_number_of_queens(&self) -> String {
        let queens = self.board().squares().len() as u64;
        let found = counted(queens, "queen");
        let needed = grouped(self.problem.queens());
        let mut words = format!("This is not a solution: it has {found}, but it needs {needed}.");
        if (1..=self.problem.size().shorter_side().into()).contains(&queens) {
            words += &format!(" Use --queens {queens} if you meant that many.");
        }
        words
    }

    /// What the cost is made of, such as "2 attacking pairs and 1 triple in line".
    fn faults(&self) -> String {
        let pairs = counted(self.pairs, "attacking pair");
        match self.triples {
            Some(triples) => format!("{pairs} and {} in line", counted(triples, "triple")),
            None => pairs,
        }
    }
}

/// Writes everything about a board that is checked alone.
pub fn write_in_full(out: &mut dyn Write, findings: &Findings) -> io::Result<()> {
    let board = findings.board();
    let queens = counted(board.squares().len() as u64, "queen");
    writeln!(out, "read {queens} on {} from {}", board.size(), findings.reading)?;
    writeln!(out, "cost {}: {}", grouped(findings.cost()), findings.faults())?;
    if findings.cost() > 0 {
        write_faults(out, findings)?;
    }
    write_successors(out, findings)?;
    writeln!(out, "{}", findings.sentence())
}

/// Writes one line for a board among many.
pub fn write_line(out: &mut dyn Write, number: usize, findings: &Findings) -> io::Result<()> {
    let board = findings.board();
    write!(out, "board {number}  ")?;
    if board.size().longer_side() <= BoardView::MAX_DRAWN_SIDE {
        write!(out, "{}  ", board.written(Notation::List))?;
    }
    writeln!(out, "cost {}  {}", findings.cost(), findings.sentence())?;
    write_successors(out, findings)
}

fn write_faults(out: &mut dyn Write, findings: &Findings) -> io::Result<()> {
    writeln!(
        out,
        "\nfaults (a square is written as its row and its column, from 0 at the top left)"
    )?;
    for [one, other] in findings.first_pairs(MAX_LISTED) {
        writeln!(out, "  {one} and {other} share a {}", shared_line(one, other))?;
    }
    write_how_many_more(out, findings.pairs, "more pair")?;
    for [first, second, third] in findings.first_triples(MAX_LISTED) {
        writeln!(out, "  {first}, {second} and {third} are in line")?;
    }
    write_how_many_more(out, findings.triples.unwrap_or(0), "more triple")?;
    writeln!(out)
}

fn write_how_many_more(out: &mut dyn Write, count: u64, noun: &str) -> io::Result<()> {
    if count > MAX_LISTED {
        writeln!(out, "  … and {}", counted(count - MAX_LISTED, noun))?;
    }
    Ok(())
}

fn shared_line(one: Square, other: Square) -> &'static str {
    if one.row == other.row {
        "row"
    } else if one.column == other.column {
        "column"
    } else {
        "diagonal"
    }
}

/// Writes the cost after each move, laid out as the board is.
fn write_successors(out: &mut dyn Write, findings: &Findings) -> io::Result<()> {
    let Some(table) = &findings.successors else { return Ok(()) };
    let all_costs = || table.iter().flatten().flatten();
    let lowest = all_costs().min();
    let width = all_costs().max().map_or(1, |highest| highest.to_string().len());
    let queens = findings.reading.placement().squares();

    writeln!(out, "cost after a queen moves to each square; * marks the lowest")?;
    for (row, costs) in (0..).zip(table) {
        let mut line = String::new();
        for (column, cost) in (0..).zip(costs) {
            let shown = match cost {
                Some(cost) => cost.to_string(),
                None if queens.binary_search(&Square::new(row, column)).is_ok() => "Q".to_owned(),
                None => ".".to_owned(),
            };
            let mark = if cost.is_some() && cost.as_ref() == lowest { '*' } else { ' ' };
            line += &format!(" {shown:>width$}{mark}");
        }
        writeln!(out, " {}", line.trim_end())?;
    }
    writeln!(out)
}
