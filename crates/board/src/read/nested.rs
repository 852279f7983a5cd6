//! The blocks in a text that needs no other line, such as a nested list or a JSON object.
//!
//! Nobody says how deep the boards lie. `[[0, 1], [1, 0]]` is one board, and a list of such lists
//! is several. So the brackets are opened one level at a time, until the items are flat lists.
//! Those are the rows of a block.

use super::block::{Block, Part, Parts, one_part};
use super::brackets::{self, is_mapping};
use super::fen::is_fen;
use super::fields::{is_chess_square, is_pair, starts_with};
use super::shape::Shape;
use super::{Form, Result, WINDOW, error_at, json};

/// No program nests its boards deeper. The limit keeps a text of brackets from filling the stack.
const MAX_DEPTH: usize = 8;

/// The blocks in `text`. `outer` has no rows, but only what is known about the text.
pub(super) fn blocks<'a>(text: &'a str, outer: Block<'a>) -> Parts<'a> {
    blocks_at_depth(text, outer, 0)
}

fn blocks_at_depth<'a>(text: &'a str, outer: Block<'a>, depth: usize) -> Parts<'a> {
    open_one_level(text, outer, depth).unwrap_or_else(|error| one_part(Err(error)))
}

fn open_one_level<'a>(text: &'a str, mut block: Block<'a>, depth: usize) -> Result<Parts<'a>> {
    if json::is_json(text) {
        let contents = json::contents(text)?;
        block.rows = contents.values;
        block.stated_size = contents.size.or(block.stated_size);
        block.reader.base = contents.base.or(block.reader.base);
        // The text was JSON, as the user said. The values in it may have any form.
        block.reader.form.take_if(|form| *form == Form::Json);
    } else {
        let is_r_vector = brackets::r_index(text).is_some();
        block.rows = if is_r_vector { Vec::new() } else { brackets::items(text)? };
        if let Some(shape) = shape_of_one_board(text, &block) {
            let block = Block { rows: vec![text], shape: Some(shape), ..block };
            return Ok(one_part(Ok(Part::Block(block))));
        }
        // A long list of boards is not one block, so that they are read one at a time.
        let may_be_one_block = block.rows.len() <= WINDOW || block.is_grid();
        if may_be_one_block && block.rows.iter().all(|item| is_flat_list(item)) {
            return Ok(one_part(Ok(Part::Block(block))));
        }
    }
    if depth == MAX_DEPTH {
        return Err(error_at(text, "the brackets are nested too deeply for a board"));
    }
    let items = std::mem::take(&mut block.rows).into_iter();
    Ok(Box::new(items.flat_map(move |item| blocks_at_depth(item, block.clone(), depth + 1))))
}

/// The shape of `text`, if its syntax shows that it is one board. The rows of `block` are its
/// items.
fn shape_of_one_board(text: &str, block: &Block<'_>) -> Option<Shape> {
    if is_fen(text) {
        Some(Shape::Fen)
    } else if starts_with(text, is_chess_square) {
        Some(Shape::Algebraic)
    } else if !block.rows.is_empty() {
        block.rows.iter().all(|item| is_pair(item)).then_some(Shape::ROWS_FIRST)
    } else if is_mapping(text) {
        Some(Shape::COLUMNS_FIRST)
    } else {
        Some(block.shape_of_flat_list(text))
    }
}

fn is_flat_list(text: &str) -> bool {
    !is_mapping(text) && brackets::items(text).is_ok_and(|items| items.is_empty())
}
