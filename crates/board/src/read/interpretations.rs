//! The ways to read a block: the usual one, and each alternative that a quick look cannot rule out.
//!
//! Nothing is decided here. Each alternative only says how it would cut the block into boards, and
//! how rare its layout is. [`choose`](super::choose) then compares them.
//!
//! A rarity is in bits. An alternative with a rarity of k is taken to be 2ᵏ times as rare as the
//! usual layout. Its boards must be that much more orderly before it is as likely. The three levels
//! are judgements, and were not measured. The crate's tests of layouts and doubts hold them in
//! place.

use super::bits::{self, are_distinct, is_surprising_solution};
use super::block::{Block, is_board_of_digits};
use super::brackets::OPENING;
use super::fields::{fields, is_digit_above_one, is_gap, number};
use super::shape::{BoardText, Shape};
use super::slices::before;
use super::symbols::{Symbol, is_break, labels_columns, symbols, width};
use super::{Form, Result, SMALLEST_CLEAR_SIDE, heading};
use crate::Size;

/// The rarity of what many programs print, such as a size line above pairs. It is 1 in 16.
pub(super) const COMMON: f64 = 4.0;
/// The rarity of a number that has no label and is no queen, such as an index. It is 1 in 256.
const UNCOMMON: f64 = 8.0;
/// The rarity of a layout that hides the shape of its board, such as a grid in one line. It is high
/// enough that an ordinary list seldom passes for one by chance.
pub(super) const RARE: f64 = 18.0;
/// A rarity that no board can make up for. Such an alternative is taken only if it is asked for, or
/// if nothing else can be read.
const LAST_RESORT: f64 = u32::MAX as f64;

/// A grid in one line has at least the squares of 3x3. Fewer marks are just one row.
const SHORTEST_FLAT_GRID: usize = 9;
/// How many rows are looked at to see whether a grid is mostly empty.
const ROWS_FOR_WEIGHTS: usize = 4;

type Texts<'a> = Result<Vec<BoardText<'a>>>;

/// One way to read a block.
pub(super) struct Interpretation<'a> {
    /// The form with which a user asks for it.
    pub(super) form: Form,
    /// What a message calls it.
    pub(super) name: &'static str,
    /// It is 0 for the usual interpretation.
    pub(super) rarity: f64,
    /// The size of its boards, if that is known before they are read.
    pub(super) size: Option<Size>,
    /// The text of each board.
    pub(super) texts: Texts<'a>,
}

/// The interpretations of `block`, with the usual one first. `is_first` says that no board came
/// before this block.
pub(super) fn of<'a>(block: &Block<'a>, is_first: bool) -> Vec<Interpretation<'a>> {
    let texts = block.usual_boards();
    // Only grids can fail to be cut.
    let shape = texts.iter().flatten().next().map_or(Shape::Grid, |text| text.shape);
    let usual_form = shape.form();
    let size = block.size();
    let usual = Interpretation { form: usual_form, name: shape.name(), rarity: 0.0, size, texts };
    let mut all = vec![usual];

    let rows = Vec::from_iter(block.filled_rows());
    let has_clear_syntax = block.shape.is_some() && usual_form != Form::List;
    if rows.is_empty() || has_clear_syntax {
        return all;
    }
    let may_be_table =
        block.shape.is_none() && usual_form != Form::Grid && !rows[0].contains(OPENING);
    let first_numbers = fields(rows[0]).map(number).collect();
    let alternatives = Alternatives { block, usual_form, rows, first_numbers, is_first };

    all.extend(alternatives.weighted_grid());
    all.extend(alternatives.touching_grids());
    all.extend(alternatives.flat_grid());
    all.extend(alternatives.flat_pairs());
    all.extend(alternatives.lists_on_request());
    if may_be_table {
        all.extend(alternatives.size_above_board());
        all.extend(alternatives.heading_above_lists());
        all.extend(alternatives.index_before_lists());
        all.extend(alternatives.cost_after_lists());
        all.extend(alternatives.count_below_list());
    }
    all
}

/// The rarity of one number beside a list of this `length` that is not an entry. The number still
/// has to be described, which takes the bits that it would take as an entry.
fn rarity_of_extra_number(length: usize) -> f64 {
    UNCOMMON + (length as f64).log2()
}

/// What the alternatives need to know about a block.
struct Alternatives<'a, 'b> {
    block: &'b Block<'a>,
    usual_form: Form,
    /// The rows that are neither empty nor a rule. There is at least one.
    rows: Vec<&'a str>,
    /// The numbers of the first row, with `None` for any other field. There is at least one.
    first_numbers: Vec<Option<u32>>,
    /// Whether no board came before.
    is_first: bool,
}

impl<'a> Alternatives<'a, '_> {
    /// Rows such as `0 0 7 0`, which are mostly empty and have some numbers above 1.
    fn weighted_grid(&self) -> Option<Interpretation<'a>> {
        if self.rows.len() < 2 {
            return None;
        }
        let mut empty = 0;
        let mut taken = 0;
        for symbol in self.rows.iter().take(ROWS_FOR_WEIGHTS).flat_map(|row| symbols(row)) {
            if symbol == Symbol::Blank || symbol.is_among("0") {
                empty += 1;
            } else {
                taken += 1;
            }
        }
        let has_weight = |row: &&str| {
            row.contains(is_digit_above_one) || row.contains("10") || row.contains("11")
        };
        let is_possible = self.rows.len() > 2 && empty > taken && self.rows.iter().any(has_weight);
        if !is_possible && !self.is_asked_for(Form::Grid) {
            return None;
        }
        // As lists, each row is a board and takes bits for that. This must not favour the grid.
        let rarity = RARE + bits::PER_BOARD * (self.rows.len() - 1) as f64;
        let texts = self.square_grids(Shape::WeightedGrid, symbols(self.rows[0]).len());
        Some(self.interpretation(Form::Grid, "a grid with numbers for queens", rarity, texts))
    }

    /// Square grids with no line between them. With a known size, they are the usual
    /// interpretation.
    fn touching_grids(&self) -> Option<Interpretation<'a>> {
        if self.usual_form != Form::Grid || self.block.size().is_some() {
            return None;
        }
        // The two smallest grids end on this row, so a block without it has only one.
        let side = width(self.rows.get(2 * SMALLEST_CLEAR_SIDE - 1)?);
        let mut paragraphs = self.block.rows.split(|row| row.is_empty());
        if side < SMALLEST_CLEAR_SIDE || !paragraphs.any(|rows| rows.len() >= 2 * side) {
            return None;
        }
        let texts = self.square_grids(Shape::Grid, side);
        Some(self.interpretation(Form::Grid, "grids that touch", RARE, texts))
    }

    /// All the squares of a board in one line, or one square on each line.
    fn flat_grid(&self) -> Option<Interpretation<'a>> {
        let is_asked_for = self.is_asked_for(Form::Grid);
        let is_one_long_field =
            self.first_numbers.len() == 1 && self.rows[0].len() >= SHORTEST_FLAT_GRID;
        let may_be_marks =
            self.usual_form == Form::Grid || is_one_long_field || self.first_row_is_within(1);
        if !may_be_marks && !is_asked_for {
            return None;
        }
        let texts = match symbols(self.rows[0]).len() {
            1 => self.as_one_board(Shape::FlatGrid),
            SHORTEST_FLAT_GRID.. => self.as_board_in_each_row(Shape::FlatGrid),
            _ if is_asked_for => self.as_board_in_each_row(Shape::FlatGrid),
            _ => return None,
        };
        Some(self.interpretation(Form::Grid, "a grid's rows end to end", RARE, texts))
    }

    /// The row and the column of each queen, all in one list.
    fn flat_pairs(&self) -> Option<Interpretation<'a>> {
        let length = self.first_numbers.len();
        let side = self.block.size().map_or(length as u32 / 2, Size::longer_side);
        let is_possible = self.usual_form == Form::List
            && length >= 2 * SMALLEST_CLEAR_SIDE
            && length > side as usize
            && length.is_multiple_of(2)
            && self.first_row_is_within(side)
            && !(self.is_first && is_typed_pattern(&self.first_numbers));
        let is_asked_for = self.is_asked_for(Form::Pairs) && self.usual_form != Form::Pairs;
        if !is_possible && !is_asked_for {
            return None;
        }
        let texts = self.as_board_in_each_row(Shape::ROWS_FIRST);
        Some(self.interpretation(Form::Pairs, "pairs end to end", RARE, texts))
    }

    /// Lists that have only 0s and 1s, or only two entries. They are usually a grid or pairs.
    fn lists_on_request(&self) -> Option<Interpretation<'a>> {
        if !self.is_asked_for(Form::List) || !matches!(self.usual_form, Form::Grid | Form::Pairs) {
            return None;
        }
        let texts = if is_board_of_digits(self.rows[0], 1) {
            self.as_board_in_each_row(Shape::Digits)
        } else if self.first_numbers.len() == 1 {
            self.as_one_board(Shape::List)
        } else {
            self.as_board_in_each_row(Shape::List)
        };
        Some(self.interpretation(Form::List, Shape::List.name(), RARE, texts))
    }

    /// `n` above a list with one entry on each line. Or `n n` or `n k` above pairs, where k is the
    /// number of queens.
    fn size_above_board(&self) -> Option<Interpretation<'a>> {
        let first = self.rows[0];
        let side = self.first_numbers[0]?;
        let (queens, rarity) = match self.first_numbers[..] {
            [_] => (side, rarity_of_extra_number(self.rows.len())),
            [_, queens] => (queens?, COMMON),
            _ => return None,
        };
        let later_rows = self.block.rows.iter().skip_while(|row| row.as_ptr() <= first.as_ptr());
        let rows_below = later_rows.take_while(|row| !is_break(row)).count();
        // If a board lacks one queen, `n n` above it must not be taken for that queen.
        let lacks_one_queen = self.first_numbers == [Some(rows_below as u32 + 1); 2];
        let counts_rows = rows_below == queens as usize || lacks_one_queen;
        let agrees_with_size = self.block.size().is_none_or(|size| Size::square(side) == Ok(size));
        let has_enough_queens = queens > 2 || self.block.reader.is_set_of_squares;
        if !(counts_rows && agrees_with_size && has_enough_queens) {
            return None;
        }
        let texts = self.without_row(first);
        Some(Interpretation {
            size: self.block.size().or(Size::square(side).ok()),
            ..self.interpretation(Form::Table, "a size line and a board", rarity, texts)
        })
    }

    /// The `0,1,2,3` that pandas writes above lists, or the `0,1` above pairs.
    fn heading_above_lists(&self) -> Option<Interpretation<'a>> {
        const NAME: &str = "a heading and lists of rows";
        let [first, second, ..] = self.rows[..] else { return None };
        if !self.is_first || self.block.has_heading {
            return None;
        }
        if self.usual_form == Form::Pairs {
            if self.first_numbers != [Some(0), Some(1)] || self.rows.len() <= SMALLEST_CLEAR_SIDE {
                return None;
            }
            let rarity = rarity_of_extra_number(self.rows.len());
            return Some(self.interpretation(Form::Table, NAME, rarity, self.without_row(first)));
        }
        if !labels_columns(first) || self.first_numbers.len() != fields(second).count() {
            return None;
        }
        // The heading is also a board, with its queens on the diagonal. A search or an enumeration
        // may start from that board, and go on with a move or a swap.
        let changes = fields(first).zip(fields(second)).filter(|(above, below)| above != below);
        let is_start_of_search = changes.count() <= 2;
        // People type that board too, with single spaces. pandas writes commas or more spaces.
        let is_typed = first.trim().contains(' ') && !first.contains("  ");
        let rarity = match Shape::List.read(self.block.reader, &[second]) {
            _ if is_start_of_search || is_typed => LAST_RESORT,
            Ok(next) if is_surprising_solution(&next.placement) => COMMON,
            // Among boards that are no solutions, the diagonal is as likely as a heading.
            _ => bits::of_permutation(self.first_numbers.len()),
        };
        // A file that was appended to has its heading again.
        let texts = self.with_rows_cut(|row| if row == first { "" } else { row });
        Some(self.interpretation(Form::Table, NAME, rarity, texts))
    }

    /// Lists whose first numbers count the lines.
    fn index_before_lists(&self) -> Option<Interpretation<'a>> {
        let start = self.first_numbers[0]?;
        // A later block of a long file goes on from where the last one ended.
        let may_start_index = start <= 1 || !self.is_first;
        let is_possible = may_start_index
            && self.first_numbers.len() > SMALLEST_CLEAR_SIDE
            && self.rows.len() > 1
            && !self.block.is_numbered
            && heading::counts_up_from(start, self.rows.iter().copied());
        if !is_possible {
            return None;
        }
        let rarity = rarity_of_extra_number(self.first_numbers.len());
        let texts = self.with_rows_cut(heading::without_index);
        Some(self.interpretation(Form::Table, "numbered lists of rows", rarity, texts))
    }

    /// Permutations that are each followed by a cost of 0.
    fn cost_after_lists(&self) -> Option<Interpretation<'a>> {
        let length = self.first_numbers.len();
        if length <= SMALLEST_CLEAR_SIDE
            || !self.rows.iter().all(|row| permutation_before_zero(row).is_some())
        {
            return None;
        }
        // Each cost takes as many bits as a queen on any square. So leaving it out gains nothing,
        // unless what remains is much more orderly.
        let for_each_cost = bits::ANYWHERE_PER_QUEEN + (length as f64).log2();
        let rarity = UNCOMMON + COMMON + self.rows.len() as f64 * for_each_cost;
        let texts = self.with_rows_cut(|row| permutation_before_zero(row).unwrap_or(row));
        Some(self.interpretation(Form::Table, "lists of rows, each with its cost", rarity, texts))
    }

    /// A permutation with one entry on each line, and then one more number.
    fn count_below_list(&self) -> Option<Interpretation<'a>> {
        if self.first_numbers.len() != 1 || self.usual_form != Form::List {
            return None;
        }
        let end = self.block.rows.iter().rposition(|row| !is_break(row))?;
        let last = self.block.rows[end];
        let list = self.block.rows[..end].rsplit(|row| is_break(row)).next()?;
        let is_permutation = list.len() >= SMALLEST_CLEAR_SIDE
            && !is_board_of_digits(list[0], list.len())
            && are_distinct(list.iter());
        if !is_permutation || is_gap(last.trim()) {
            return None;
        }
        let rarity = rarity_of_extra_number(list.len());
        let texts = self.without_row(last);
        Some(self.interpretation(Form::Table, "a list of rows and a count", rarity, texts))
    }

    fn interpretation(
        &self,
        form: Form,
        name: &'static str,
        rarity: f64,
        texts: Texts<'a>,
    ) -> Interpretation<'a> {
        Interpretation { form, name, rarity, size: self.block.size(), texts }
    }

    fn is_asked_for(&self, form: Form) -> bool {
        self.block.reader.form == Some(form)
    }

    /// Whether no number of the first row is above `most`.
    fn first_row_is_within(&self, most: u32) -> bool {
        self.first_numbers.iter().flatten().all(|&number| number <= most)
    }

    fn as_board_in_each_row(&self, shape: Shape) -> Texts<'a> {
        Ok(self.rows.iter().map(|&row| BoardText::new(shape, vec![row])).collect())
    }

    fn as_one_board(&self, shape: Shape) -> Texts<'a> {
        Ok(vec![BoardText::new(shape, self.rows.clone())])
    }

    /// Grids of this `side`, unless the block has a size of its own.
    fn square_grids(&self, shape: Shape, side: usize) -> Texts<'a> {
        self.block.grids(shape, self.block.size().or(Size::square(side as u32).ok()))
    }

    /// The usual boards in what `cut` leaves of each row.
    fn with_rows_cut(&self, cut: impl Fn(&'a str) -> &'a str) -> Texts<'a> {
        let rows = self.block.rows.iter().map(|row| cut(row)).collect();
        Block { rows, ..*self.block }.usual_boards()
    }

    /// The usual boards without this very row. Others with the same text stay.
    fn without_row(&self, unwanted: &str) -> Texts<'a> {
        self.with_rows_cut(|row| if std::ptr::eq(row, unwanted) { "" } else { row })
    }
}

/// Whether `numbers` are like `0 0 1 1 2 2` or `0 1 2 0 1 2`. People type such lists to try the
/// reader, and they look orderly as pairs too.
fn is_typed_pattern(numbers: &[Option<u32>]) -> bool {
    let steps_of = |change| {
        let is_step = |pair: &&[Option<u32>]| {
            pair[0].and_then(|number| number.checked_add_signed(change)) == pair[1]
        };
        numbers.windows(2).filter(is_step).count()
    };
    let has_each_twice = numbers.chunks(2).all(|pair| pair[0] == pair[1]);
    // It may start again a few times, so three quarters of the steps are enough.
    let mostly_counts = 4 * steps_of(1).max(steps_of(-1)) >= 3 * numbers.len();
    has_each_twice || mostly_counts
}

/// `row` without its last field, if that is 0 and all the others differ.
fn permutation_before_zero(row: &str) -> Option<&str> {
    let last = fields(row).last()?;
    let list = before(row, last);
    (number(last) == Some(0) && are_distinct(fields(list))).then_some(list)
}
