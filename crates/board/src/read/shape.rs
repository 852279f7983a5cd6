//! The shapes that the text of one board can have, and the function that reads each.
//!
//! A [`Form`] is what a user can ask for. A shape is finer: `2 4 1 3` and `2413` have the same
//! form, but different functions read them.

use super::coordinates::{self, Order};
use super::{Form, Reader, Reading, Result, fen, grid};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// `2 4 1 3`.
    List,
    /// `2413`.
    Digits,
    /// Two numbers for each queen.
    Pairs(Order),
    /// `a3 b1 c4 d2`.
    Algebraic,
    /// `-1 -2 3 -4 …`.
    SatModel,
    /// `2Q1/Q3/3Q/1Q2`.
    Fen,
    /// A mark for each square, in rows.
    Grid,
    /// A grid in which any number but 0 is a queen.
    WeightedGrid,
    /// A grid whose rows follow each other with nothing between them.
    FlatGrid,
}

impl Shape {
    pub(super) const ROWS_FIRST: Self = Self::Pairs(Order::RowFirst);
    pub(super) const COLUMNS_FIRST: Self = Self::Pairs(Order::ColumnFirst);

    pub(super) fn pairs(has_columns_first: bool) -> Self {
        if has_columns_first { Self::COLUMNS_FIRST } else { Self::ROWS_FIRST }
    }

    pub(super) fn form(self) -> Form {
        match self {
            Self::List | Self::Digits => Form::List,
            Self::Pairs(_) => Form::Pairs,
            Self::Algebraic => Form::Algebraic,
            Self::SatModel => Form::Sat,
            Self::Fen => Form::Fen,
            Self::Grid | Self::WeightedGrid | Self::FlatGrid => Form::Grid,
        }
    }

    /// What a message calls boards of this shape.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::List | Self::Digits => "lists of rows",
            Self::Pairs(_) => "pairs",
            Self::Algebraic => "chess squares",
            Self::SatModel => "a SAT model",
            Self::Fen => "FEN",
            Self::Grid | Self::WeightedGrid | Self::FlatGrid => "a grid",
        }
    }

    /// Reads one board of this shape. There must be at least one of its `parts`.
    pub(super) fn read(self, reader: Reader, parts: &[&str]) -> Result<Reading> {
        match self {
            Self::List => coordinates::list(reader, parts),
            Self::Digits => coordinates::digits(reader, parts[0]),
            Self::Pairs(order) => coordinates::pairs(reader, parts, order),
            Self::Algebraic => coordinates::algebraic(reader, parts),
            Self::SatModel => coordinates::sat_model(reader, parts),
            Self::Fen => fen::read(reader, parts[0]),
            Self::Grid => grid::drawn(reader, parts),
            Self::WeightedGrid => grid::weighted(reader, parts),
            Self::FlatGrid => grid::flat(reader, parts),
        }
    }
}

/// The text of one board, which has not been read yet.
pub(super) struct BoardText<'a> {
    pub(super) shape: Shape,
    /// Its lines, or its items. There is at least one.
    pub(super) parts: Vec<&'a str>,
}

impl<'a> BoardText<'a> {
    pub(super) fn new(shape: Shape, parts: Vec<&'a str>) -> Self {
        Self { shape, parts }
    }
}
