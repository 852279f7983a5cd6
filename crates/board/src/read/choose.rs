//! The one rule that chooses among the interpretations of a block.
//!
//! Thirty-six 0s and 1s can be a 6x6 matrix, or a list of 36 queens that all stand in two rows. To
//! choose, each interpretation is measured in bits. It takes some for the rarity of its layout, and
//! some to describe its boards (see [`bits`]). Each bit more makes it half as likely.
//!
//! The interpretation with the fewest bits is taken, if it is at least eight times as likely as any
//! other. Otherwise the text is refused, and the user must give its form. So `0,1,2,3,4,5` is a
//! heading above solutions of that size, but above other boards the user must say what it is.

use super::bits::{self, is_shuffled, is_surprising_solution};
use super::block::Block;
use super::error::wrong_size;
use super::interpretations::{self, COMMON, Interpretation};
use super::{Form, ReadError, ReaderOption, Reading, Result, error_at, unexpected};
use crate::{Placement, Size};

/// The bits by which the best interpretation must lead. Three bits are a factor of eight.
const MARGIN: f64 = 3.0;
/// The bits that an interpretation saves if the board before it had the same layout and size. A
/// file seldom changes its layout, so this is set above the rarity of a
/// [rare](interpretations::RARE) layout plus the margin.
const SAME_AS_PREVIOUS: f64 = 24.0;

/// A board that was read, and the part of the text where it starts.
pub(super) struct Found<'a> {
    pub(super) start: &'a str,
    pub(super) reading: Reading,
}

/// How the block before this one was read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Previous {
    /// The name of its interpretation.
    name: &'static str,
    size: Size,
}

/// Reads the boards of `block` by its likeliest interpretation, and records that in `previous`. The
/// boards end at the first error.
pub(super) fn read_block<'a>(
    block: &Block<'a>,
    previous: &mut Option<Previous>,
) -> Result<Vec<Result<Found<'a>>>> {
    let start = || block.filled_rows().next().unwrap_or(block.rows[0]);
    if let Some(stated) = block.stated_size
        && let Some(given) = block.reader.size
        && stated != given
    {
        return Err(wrong_size(start(), stated, given));
    }

    let mut candidates = candidates(block, *previous);
    if candidates.len() > 1 {
        // Thousandths of a bit are exact enough, and integers can be sorted.
        candidates.sort_by_cached_key(|candidate| (candidate.bits(*previous) * 1e3) as i64);
    }
    let mut ranked = candidates.into_iter();
    let Some(mut best) = ranked.next() else {
        let form = block.reader.form.map_or("", Form::name);
        return Err(unexpected(start(), &format!("the form `{form}`")));
    };

    let name = best.interpretation.name;
    let is_usual = best.interpretation.rarity <= 0.0;
    let note = match ranked.next().filter(Candidate::is_readable) {
        // The user has chosen, so there is nothing to doubt or to tell.
        _ if block.reader.form.is_some() => None,
        Some(second) => {
            let lead = second.bits(*previous) - best.bits(*previous);
            let chosen = best.describe();
            let other = second.describe();
            if lead < MARGIN {
                return Err(ambiguous(start(), &chosen, &other));
            }
            // The usual interpretation needs a note only if it would lose but for being usual.
            let needs_note = !is_usual || lead + MARGIN < second.interpretation.rarity;
            needs_note.then(|| {
                format!("the text was read as {chosen}, because that is more likely than {other}")
            })
        }
        None => (!is_usual)
            .then(|| format!("the text was read as {name}, because no other form fits it")),
    };

    if let Some(Ok(first)) = best.boards.first_mut() {
        let is_new_layout = previous.is_none_or(|previous| previous.name != name);
        if is_new_layout && let Some(note) = note {
            first.reading.note(note, ReaderOption::Form);
        }
        *previous = Some(Previous { name, size: first.reading.placement.size() });
    }
    Ok(best.boards)
}

/// The interpretations that are worth comparing, each with its boards. The usual one comes last.
fn candidates<'a>(block: &Block<'a>, previous: Option<Previous>) -> Vec<Candidate<'a>> {
    let mut interpretations = interpretations::of(block, previous.is_none());
    // The scanner may have taken away the heading or the index that made the text a table.
    let was_table = (block.has_remarks || block.is_numbered || previous.is_some())
        && interpretations.iter().all(|interpretation| interpretation.form != Form::Table);
    let given_form = match block.reader.form {
        Some(Form::Table) if was_table => None,
        form => form,
    };
    if let Some(form) = given_form {
        interpretations.retain(|interpretation| interpretation.form == form);
    }

    // The boards of an alternative are read only if it comes to that.
    let mut alternatives =
        interpretations.into_iter().map(|interpretation| Candidate::new(block, interpretation));
    let Some(usual) = alternatives.next() else { return Vec::new() };
    if alternatives.len() == 0 || usual.is_beyond_doubt() {
        return vec![usual];
    }

    let mut candidates = Vec::new();
    for alternative in alternatives {
        let is_worth_comparing = if alternative.is_readable() {
            let differs = !alternative.placements().eq(usual.placements());
            differs && (given_form.is_some() || alternative.is_plausible(&usual))
        } else {
            // If nothing can be read, the layout of the earlier boards gives the clearest error.
            let name = alternative.interpretation.name;
            alternative.boards.len() > 1 && previous.is_some_and(|previous| previous.name == name)
        };
        if is_worth_comparing {
            candidates.push(alternative);
        }
    }
    candidates.push(usual);
    candidates
}

/// The error for a text that can be read in two ways: `one` and the `other`.
pub(super) fn ambiguous(start: &str, one: &str, other: &str) -> ReadError {
    error_at(start, format!("this text has two possible meanings. It may be {one}, or {other}"))
        .helped_by(ReaderOption::Form)
}

/// What a message calls one way to read a text. It ends with the form that asks for that way.
pub(super) fn describe(name: &str, board: &Placement, form: Form) -> String {
    format!("{name} on {} (`{}`)", board.size(), form.name())
}

/// An interpretation, and what came of reading the block by it.
struct Candidate<'a> {
    interpretation: Interpretation<'a>,
    /// Its boards, up to the first error.
    boards: Vec<Result<Found<'a>>>,
}

impl<'a> Candidate<'a> {
    fn new(block: &Block<'a>, interpretation: Interpretation<'a>) -> Self {
        let mut boards = Vec::new();
        if let Err(error) = &interpretation.texts {
            boards.push(Err(error.clone()));
        }
        for text in interpretation.texts.iter().flatten() {
            match block.read(text, interpretation.size) {
                Ok(reading) => boards.push(Ok(Found { start: text.parts[0], reading })),
                Err(error) => {
                    boards.push(Err(error));
                    break;
                }
            }
        }
        Self { interpretation, boards }
    }

    /// Whether it has boards, and no error.
    fn is_readable(&self) -> bool {
        self.boards.last().is_some_and(Result::is_ok)
    }

    fn placements(&self) -> impl Iterator<Item = &Placement> {
        self.boards.iter().flatten().map(|found| found.reading.placement())
    }

    fn describe(&self) -> String {
        let Some(first) = self.placements().next() else { return String::new() };
        describe(self.interpretation.name, first, self.interpretation.form)
    }

    /// Whether all its boards are solutions, which no wrong interpretation would give.
    fn is_beyond_doubt(&self) -> bool {
        self.is_readable()
            && self.placements().all(is_surprising_solution)
            && !self.interpretation.texts.iter().flatten().any(is_shuffled)
    }

    /// Whether the boards of a rare layout have about as many queens as they should. A mistyped
    /// text must give an error, and must not be read in some rare way.
    fn is_plausible(&self, usual: &Self) -> bool {
        let has_enough_queens = |board: &Placement| {
            let queens = board.squares().len();
            let side = board.size().shorter_side() as usize;
            let is_within_factor_of_two = side / 2 < queens && queens < 2 * side;
            // If the usual interpretation has an error, only the exact number may overrule that.
            side > 2 && (queens == side || (is_within_factor_of_two && usual.is_readable()))
        };
        self.interpretation.rarity <= COMMON || self.placements().all(has_enough_queens)
    }

    /// How unlikely it is that the writer meant this.
    fn bits(&self, previous: Option<Previous>) -> f64 {
        if !self.is_readable() {
            return f64::INFINITY;
        }
        let Interpretation { name, rarity, ref texts, .. } = self.interpretation;
        let mut for_boards = 0.0;
        let mut board_before = None;
        for (board, text) in self.placements().zip(texts.iter().flatten()) {
            for_boards += bits::to_describe(board, text, board_before);
            board_before = Some(board);
        }
        let this = self.placements().next().map(|first| Previous { name, size: first.size() });
        let saving = if this == previous { SAME_AS_PREVIOUS } else { 0.0 };
        rarity + for_boards - saving
    }
}
