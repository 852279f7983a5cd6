//! Reads boards whose numbers stand in a pattern of words that repeats.
//!
//! Logic programs and solvers print `queen(3,1).`, `row: 3, col: 1`, `Q_1 = 3` or `1/3` for each
//! queen. There are too many such layouts to list. So this module ignores the lines, and looks only
//! at the numbers and the text between them. Where that text repeats after every two or three
//! numbers, each repeat is a record of one queen. The literals of a SAT model are found in this way
//! too.

use std::iter;

use super::block::Block;
use super::fields::{is_digit, number};
use super::shape::Shape;
use super::slices::{after, offset, starting_at, through};
use super::{Form, Reader, Result, SMALLEST_CLEAR_SIDE, error_at, unexpected};

/// A pattern with words must have one that starts like one of these, or a word of one letter. Any
/// other pattern is a log, such as `step 1: cost 5`.
const BOARD_WORDS: [&str; 7] = ["queen", "row", "col", "pos", "place", "cell", "square"];
/// A pattern with one of these words is a log, whatever its other words are.
const LOG_WORDS: [&str; 7] = ["f", "h", "cost", "conflict", "collision", "attack", "fitness"];
/// The most bytes between two numbers of a pattern. That text is compared again for each record, so
/// a limit keeps the reading linear. No real record is nearly so long.
const MAX_PREFIX_BYTES: usize = 256;
/// A SAT model has at least the variables of 3x3.
const SHORTEST_MODEL: usize = 9;

/// A number, and all the text between it and the number before.
#[derive(Clone, Copy)]
struct Token<'a> {
    prefix: &'a str,
    digits: &'a str,
    value: u32,
}

/// The numbers of one board, and the shape in which they are to be read.
struct Numbers<'a> {
    shape: Shape,
    fields: Vec<&'a str>,
}

/// A stretch of the text that ends with a number. It is a whole pattern, or has only that number.
struct Passage<'a> {
    text: &'a str,
    /// It is `None` if the passage is no board.
    board: Option<Result<Numbers<'a>>>,
}

/// The text of each passage that is a board, and its block.
pub(super) fn blocks(
    mut reader: Reader,
    text: &str,
) -> impl Iterator<Item = (&str, Result<Block<'_>>)> {
    // A JSON array with an object for each queen is read here, as pairs.
    reader.form.take_if(|form| *form == Form::Json);
    let start_of_first_board =
        match passages(reader, text).find(|passage| passage.board.is_some()) {
            Some(Passage { board: Some(Ok(Numbers { shape: Shape::SatModel, .. })), .. })
            | None => None,
            Some(passage) => first_two_tokens(passage.text),
        };
    passages(reader, text).filter_map(move |passage| {
        let board = match passage.board {
            Some(board) => board,
            None => {
                let rest = starting_at(text, passage.text);
                let queen = lone_queen(rest, start_of_first_board?)?;
                let cause = "this queen is not written like the others. Write them all in the \
                             same way, with no empty line between them";
                Err(error_at(queen, cause))
            }
        };
        let block = board.map(|Numbers { shape, fields }| Block {
            reader,
            rows: fields,
            shape: Some(shape),
            ..Block::default()
        });
        Some((passage.text, block))
    })
}

/// The first number of `text`, if it starts a record that is like the `model` of the first board.
/// One record is too few to be a board, so this queen would otherwise be lost without a word.
fn lone_queen<'a>(text: &'a str, model: [Token<'_>; 2]) -> Option<&'a str> {
    let [first, second] = first_two_tokens(text)?;
    let is_alike = first.last_word() == model[0].last_word() && second.has_prefix_like(model[1]);
    is_alike.then_some(first.digits)
}

/// Cuts the text after each pattern, and after each number that starts no pattern.
fn passages(reader: Reader, mut rest: &str) -> impl Iterator<Item = Passage<'_>> {
    iter::from_fn(move || {
        let first = tokens(rest).next()?;
        let passage = sat_model(rest)
            .or_else(|| records_of(2, reader, rest))
            .or_else(|| records_of(3, reader, rest))
            .unwrap_or(Passage { text: through(rest, first.digits), board: None });
        rest = after(rest, passage.text);
        Some(passage)
    })
}

/// The records of `length` numbers with which `text` starts, if there are enough of them.
fn records_of(length: usize, reader: Reader, text: &str) -> Option<Passage<'_>> {
    let fewest_records = if reader.is_set_of_squares { 2 } else { SMALLEST_CLEAR_SIDE };
    let tokens = tokens_in_pattern(text, length)?;
    if tokens.len() < fewest_records * length {
        return None;
    }
    let text = through(text, tokens.last()?.digits);
    Some(Passage { text, board: board_of_records(reader, &tokens, length) })
}

fn first_two_tokens(text: &str) -> Option<[Token<'_>; 2]> {
    let mut all = tokens(text);
    Some([all.next()?, all.next()?])
}

fn tokens(mut text: &str) -> impl Iterator<Item = Token<'_>> + Clone {
    iter::from_fn(move || {
        let (prefix, from_digits) = text.split_at(text.find(is_digit)?);
        text = from_digits.trim_start_matches(is_digit);
        // Solvers of linear programs print `1.0` or `1.000e+00`.
        if let Some(zeros) = text.strip_prefix(".0") {
            text = zeros.trim_start_matches('0');
        }
        text = text.strip_prefix("e+00").unwrap_or(text);
        let digits = &from_digits[..offset(from_digits, text)];
        Some(Token { prefix, digits, value: number(digits)? })
    })
}

impl Token<'_> {
    /// Whether two prefixes differ only in their spacing. An empty line is more than spacing.
    fn has_prefix_like(self, other: Token<'_>) -> bool {
        let is_shown = |character: &char| !character.is_whitespace();
        let has_empty_line = |prefix: &str| prefix.matches('\n').nth(1).is_some();
        self.prefix.chars().filter(is_shown).eq(other.prefix.chars().filter(is_shown))
            && has_empty_line(self.prefix) == has_empty_line(other.prefix)
    }

    fn starts_line(self) -> bool {
        self.prefix.contains(['\n', '\r'])
    }

    fn has_minus(self) -> bool {
        self.prefix.ends_with('-')
    }

    /// The words of its prefix, in lower case.
    fn words(self) -> impl DoubleEndedIterator<Item = String> {
        let words = self.prefix.split(|character: char| !character.is_alphabetic());
        words.filter(|word| !word.is_empty()).map(str::to_lowercase)
    }

    fn last_word(self) -> Option<String> {
        self.words().next_back()
    }

    /// Whether the words before the number call it a column, or else a row. It is `None` if they
    /// call it neither.
    fn is_called_column(self) -> Option<bool> {
        self.words().rev().find_map(|word| match word.as_str() {
            "col" | "column" | "c" | "file" => Some(true),
            "row" | "r" | "y" | "rank" => Some(false),
            _ => None,
        })
    }
}

/// The literals `-1 2 -3 …` with which `text` starts. They count up, and at least half are false.
fn sat_model(text: &str) -> Option<Passage<'_>> {
    let variables =
        tokens(text).zip(1..).map_while(|(token, place)| (token.value == place).then_some(token));
    let count = variables.clone().count();
    if count < SHORTEST_MODEL
        || 2 * variables.clone().filter(|variable| variable.has_minus()).count() < count
    {
        return None;
    }
    let mut literals = Vec::with_capacity(count);
    for variable in variables {
        let start = offset(text, variable.digits) - usize::from(variable.has_minus());
        literals.push(&through(text, variable.digits)[start..]);
    }
    let text = through(text, literals.last()?);
    Some(Passage { text, board: Some(Ok(Numbers { shape: Shape::SatModel, fields: literals })) })
}

/// The tokens with which `text` starts, for as long as their prefixes repeat after each `length`.
fn tokens_in_pattern(text: &str, length: usize) -> Option<Vec<Token<'_>>> {
    // The first prefix may hold a title. So the pattern is taken from the tokens after the first,
    // up to the one that opens the second record.
    let head: Vec<_> = tokens(text).take(length + 1).collect();
    let opening = *head.get(length)?;
    let first = head[0];
    let pattern = &head[1..];
    let within_record = &head[1..length];

    // The first number must open a record, and not stand in the middle of one.
    let has_only_space_within = within_record[0].prefix.trim().is_empty();
    let opens_record = match opening.last_word() {
        None => !has_only_space_within && !within_record.iter().any(|token| token.starts_line()),
        name => {
            first.last_word() == name && !(has_only_space_within && within_record[0].starts_line())
        }
    };
    let is_short = pattern.iter().all(|token| token.prefix.len() <= MAX_PREFIX_BYTES);
    // If all the prefixes are alike, this is a plain list.
    let is_plain_list = within_record.iter().all(|token| token.has_prefix_like(opening));
    if !opens_record || !is_short || is_plain_list {
        return None;
    }

    let mut all = vec![first];
    for (token, &expected) in tokens(text).skip(1).zip(pattern.iter().cycle()) {
        if !token.has_prefix_like(expected) {
            break;
        }
        all.push(token);
    }
    Some(all)
}

/// The board in records of `length` numbers. Each record is a pair. A third number is either an
/// index before the pair, or a 0 or 1 after it that says whether the square has a queen.
fn board_of_records<'a>(
    reader: Reader,
    tokens: &[Token<'a>],
    length: usize,
) -> Option<Result<Numbers<'a>>> {
    if !is_about_queens(tokens, length) {
        return None;
    }
    let records = tokens.chunks_exact(length);
    let has_truth_values = length == 3 && records.clone().all(|record| record[2].value <= 1);
    let has_index = length == 3 && !has_truth_values;
    if has_index
        && !records.clone().is_sorted_by(|earlier, later| earlier[0].value < later[0].value)
    {
        return None;
    }
    let start_of_pair = usize::from(has_index);
    let mut numbers = Vec::new();
    for record in records.clone() {
        if !has_truth_values || record[2].value == 1 {
            numbers.extend_from_slice(&record[start_of_pair..start_of_pair + 2]);
        }
    }
    let largest = numbers.iter().map(|token| token.value as usize).max()?;

    if let Some(left_over) = records.remainder().last() {
        return Some(Err(unexpected(left_over.digits, "a row and a column")));
    }
    // Several boards with nothing between them would be read as the corner of one large board.
    let may_be_crowded = reader.is_set_of_squares && reader.size.is_some();
    if numbers.len() / 2 > largest + 1 && !may_be_crowded {
        let cause = "these pairs have too many queens for one board. If they are several boards, \
                     put an empty line between them";
        return Some(Err(error_at(tokens[0].digits, cause)));
    }

    // The first number is taken from the second record, whose prefix holds no title.
    let first = tokens[length + start_of_pair];
    let second = tokens[start_of_pair + 1];
    let is_key_and_value = length == 2 && is_key_and_value(first, second);
    let has_columns_first = match (first.is_called_column(), second.is_called_column()) {
        (_, Some(is_second_a_column)) => !is_second_a_column,
        (Some(is_first_a_column), None) => is_first_a_column,
        (None, None) => is_key_and_value,
    };
    if is_key_and_value
        && has_columns_first
        && let Some(values) = values_with_other_base(reader, tokens)
    {
        return Some(Ok(Numbers { shape: Shape::List, fields: values }));
    }
    let fields = numbers.iter().map(|token| token.digits).collect();
    Some(Ok(Numbers { shape: Shape::pairs(has_columns_first), fields }))
}

/// Whether the words of the pattern suit a board, and not a log.
fn is_about_queens(tokens: &[Token<'_>], length: usize) -> bool {
    let words: Vec<_> = tokens[1..=length].iter().flat_map(|token| token.words()).collect();
    if words.is_empty() {
        // `1/3` and `1-3` are pairs. `1,3` is for the plain reader, and `1.3` is one number.
        return length == 2 && !tokens[1].prefix.contains([',', '.']);
    }
    let suits_board =
        |word: &String| word.len() == 1 || BOARD_WORDS.iter().any(|start| word.starts_with(start));
    let suits_log = |word: &String| LOG_WORDS.contains(&word.trim_end_matches('s'));
    words.iter().any(suits_board) && !words.iter().any(suits_log)
}

/// Whether a pair is like `Q_1 = 3`, `q1 3` or `1/3`, where the first number says which queen it
/// is.
fn is_key_and_value(first: Token<'_>, second: Token<'_>) -> bool {
    let ends_name = first.prefix.ends_with(|last: char| last.is_alphabetic() || last == '_');
    let has_sign_between = !second.prefix.trim().is_empty();
    !second.prefix.contains(',') && (ends_name || has_sign_between)
}

/// The values of `Q_0 = 2, Q_1 = 4, …` in the order of their keys, if the keys count from 0 and the
/// values from 1, or the other way round. As pairs they could not be read, but as a list they can.
fn values_with_other_base<'a>(reader: Reader, tokens: &[Token<'a>]) -> Option<Vec<&'a str>> {
    let mut records: Vec<[Token<'a>; 2]> = tokens.as_chunks().0.to_vec();
    records.sort_by_key(|[key, _]| key.value);
    let first_key = records[0][0].value;
    let side = records.len() as u32;
    let has_every_key =
        records.iter().zip(0..).all(|([key, _], place)| key.value - first_key == place)
            && reader.size.is_none_or(|size| size.columns() == side);
    let sign_of_other_base = match first_key {
        0 => side,
        1 => 0,
        _ => return None,
    };
    let has_other_base = records.iter().any(|[_, row]| row.value == sign_of_other_base);
    (has_every_key && has_other_base).then(|| records.iter().map(|[_, row]| row.digits).collect())
}
