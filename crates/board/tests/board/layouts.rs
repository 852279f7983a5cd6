//! Random boards, printed as programs print them, are read rightly or refused.

mod print;

use std::collections::BTreeMap;

use nqueens_board::{Base, Board, Form, Placement, Problem, Reader, ReaderOption, Size};
use print::{ABOVE, BELOW, LAYOUTS, join};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

struct Dice(TestRng);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    /// Any rows, a permutation or a solution. A queen on each edge shows where counting starts.
    fn rows(&mut self, n: usize, kind: usize) -> Vec<usize> {
        let mut rows: Vec<_> = (0..n)
            .map(|at| if kind == 0 && at % (n - 1) > 0 { self.below(n) } else { at })
            .collect();
        loop {
            (1..n).for_each(|at| rows.swap(at, self.below(at + 1)));
            if kind < 2
                || Problem::new(placement(&rows).size()).is_solved_by(placement(&rows).view())
            {
                return rows;
            }
        }
    }
}

fn placement(rows: &[usize]) -> Placement {
    Board::new(rows.iter().map(|&row| row as u32).collect()).unwrap().into()
}

fn read(reader: Reader, text: &str) -> Result<Vec<Placement>, String> {
    let boards = reader.boards(text).map(|reading| reading.map(|reading| reading.into_placement()));
    boards.collect::<Result<_, _>>().map_err(|error| error.to_string())
}

#[test]
fn no_layout_is_read_as_another_board() {
    let mut dice = Dice(TestRng::from_seed(RngAlgorithm::ChaCha, &[18; 32]));
    let mut wrong = BTreeMap::new();
    let mut refused = BTreeMap::new();
    for layout in LAYOUTS {
        for round in 0..120 {
            let n = 4 + dice.below(7);
            let count = 1 + dice.below(3) * dice.below(2);
            let boards: Vec<_> =
                (0..count).map(|_| dice.rows(n, round % if n < 9 { 3 } else { 2 })).collect();
            let base = dice.below(2);
            let fill =
                |text: &str| text.replace('N', &n.to_string()).replace('K', &count.to_string());
            let between = ["\n\n", "\n\nAnother solution:\n"][dice.below(2)];
            // Nothing but an empty line can part a number from a column of numbers.
            let gap = if layout.name == "column" { "\n" } else { "" };
            let text = [
                fill(ABOVE[dice.below(ABOVE.len())]),
                join(boards.iter().map(|rows| (layout.print)(rows, base)), between),
                fill(BELOW[dice.below(BELOW.len())]),
            ]
            .join(gap);
            // That is how we write a board of 1x1 beside others, so it gets a note instead.
            if layout.name == "matrix" && text.split("\n\n").any(|paragraph| paragraph == "1") {
                continue;
            }
            let expected: Vec<_> = boards.iter().map(|rows| placement(rows)).collect();
            match read(Reader::new(), &text) {
                Ok(found) if found == expected => {}
                Ok(_) => wrong.entry(layout.name).or_insert_with(Vec::new).push(text),
                Err(error) => {
                    refused.entry(layout.name).or_insert_with(Vec::new).push((text, error))
                }
            }
        }
    }
    assert!(wrong.is_empty(), "misread: {wrong:#?}");
    refused.retain(|_, texts| texts.len() > 30);
    assert!(refused.is_empty(), "refused too often: {refused:#?}");
}

#[test]
fn no_table_has_its_other_numbers_read_as_queens() {
    let mut dice = Dice(TestRng::from_seed(RngAlgorithm::ChaCha, &[20; 32]));
    for round in 0..90 {
        let n = 6 + dice.below(3);
        let boards: Vec<_> = (0..2 + dice.below(3)).map(|_| dice.rows(n, 2)).collect();
        let heading = join(0..n, ",");
        let line = |(at, rows): (usize, &Vec<_>)| match (round % 3, join(rows, ",")) {
            (0, list) if at % 2 == 0 => format!("{heading}\n{list}"),
            (1, list) => format!("{at},{list}"),
            (2, list) => format!("{list},0"),
            (_, list) => list,
        };
        let text = join(boards.iter().enumerate().map(line), "\n");
        let expected = boards.iter().map(|rows| placement(rows)).collect();
        assert_eq!(read(Reader::new(), &text), Ok(expected), "{text}");
    }
}

#[test]
fn every_layout_alone_is_read() {
    let boards: [&[usize]; 3] =
        [&[2, 5, 1, 4, 0, 3], &[2, 4, 7, 3, 0, 6, 1, 5], &[4, 0, 6, 3, 4, 5, 6]];
    let mut wrong = Vec::new();
    for (layout, rows, base) in
        LAYOUTS.iter().flat_map(|layout| boards.map(|rows| (layout, rows, rows.len() % 4 / 2)))
    {
        let text = (layout.print)(rows, base);
        for reader in [Reader::new(), Reader::new().size(Size::square(rows.len() as u32).unwrap())]
        {
            let found = read(reader, &text);
            wrong.extend((found != Ok(vec![placement(rows)])).then(|| (layout.name, found.err())));
        }
    }
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn a_long_file_is_read_a_window_at_a_time() {
    let mut dice = Dice(TestRng::from_seed(RngAlgorithm::ChaCha, &[19; 32]));
    let boards: Vec<_> = (0..1200).map(|_| dice.rows(7, 1)).collect();
    let expected: Vec<_> = boards.iter().map(|rows| placement(rows)).collect();
    for name in
        ["spaces", "Python", "flat pairs", "flat matrix", "dots", "matrix", "weights", "CSV value"]
    {
        let print = LAYOUTS.iter().find(|layout| layout.name == name).unwrap().print;
        for between in ["\n", "\n\n"] {
            let text = join(boards.iter().map(|rows| print(rows, 1)), between);
            for reader in [Reader::new(), Reader::new().size(expected[0].size())] {
                let found = read(reader, &text);
                assert!(
                    found.as_ref() == Ok(&expected),
                    "{name} {between:?} {:?}",
                    found.map(|boards| boards.len())
                );
            }
            let damaged = text + "\n\n1 3 0 9";
            assert_eq!(
                Reader::new().boards(&damaged).position(|board| board.is_err()),
                Some(1200),
                "{name}"
            );
        }
    }
}

#[test]
fn of_two_meanings_the_likelier_is_taken_or_both_are_named() {
    let reading = Reader::new().board("2 1 4 2 1 3 3 4").unwrap();
    assert_eq!(
        reading.notes()[0].to_string(),
        "the text was read as pairs end to end on 4x4 (`pairs`), because that is more likely than lists of rows on 8x8 (`list`)"
    );
    let header = "0,1,2,3\n1,3,0,2";
    let pairs = "0 1 2 3 3 2 1 0";
    for text in [header, pairs] {
        let error = Reader::new().board(text).unwrap_err();
        assert_eq!(error.option(), Some(ReaderOption::Form));
        assert!(error.to_string().contains("(`list`)"), "{error}");
    }
    let told = |form, text| read(Reader::new().form(form).base(Base::Zero), text);
    let boards = |all: &[&[usize]]| Ok(all.iter().map(|rows| placement(rows)).collect());
    assert_eq!(told(Form::List, header), boards(&[&[0, 1, 2, 3], &[1, 3, 0, 2]]));
    assert_eq!(told(Form::Table, header), boards(&[&[1, 3, 0, 2]]));
    assert_eq!(told(Form::List, pairs), boards(&[&[0, 1, 2, 3, 3, 2, 1, 0]]));
    assert_eq!(told(Form::Pairs, pairs), boards(&[&[1, 0, 3, 2]]));
    assert_eq!(told(Form::List, "0 1\n1 1"), boards(&[&[0, 1], &[1, 1]]));
    assert_eq!(told(Form::Grid, "0 1 1 0"), boards(&[&[1, 0]]));
    assert_eq!(told(Form::Grid, "0 7\n9 0"), boards(&[&[1, 0]]));
    assert_eq!(told(Form::Json, "{\"q\": [1, 0]}"), boards(&[&[1, 0]]));
    assert_eq!(
        told(Form::Fen, "a1 b2"),
        Err("line 1: expected the form `fen`, found `a1 b2`".into())
    );
}
