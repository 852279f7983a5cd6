//! Whatever is written reads back, and nothing makes the reader panic.

use nqueens_board::{Board, Notation, Placement, Reader, Size, Square, decode, read_instance};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(6);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Queens anywhere, or one in each column, mostly on the tiny boards where notations look alike.
fn placement() -> impl Strategy<Value = Placement> {
    let side = || prop_oneof![4 => 1..5_u32, 2 => 5..13_u32, 1 => 25..80_u32];
    let anywhere = (side(), side(), any::<bool>()).prop_flat_map(|(rows, columns, is_square)| {
        let size = Size::new(rows, if is_square { rows } else { columns }).unwrap();
        let square = (0..size.rows(), 0..size.columns()).prop_map(|(r, c)| Square::new(r, c));
        prop::collection::vec(square, 0..12).prop_map(move |mut squares| {
            squares.sort();
            squares.dedup();
            Placement::new(size, squares).unwrap()
        })
    });
    let by_column = side().prop_flat_map(|n| prop::collection::vec(0..n, n as usize));
    prop_oneof![anywhere, by_column.prop_map(|rows| Board::new(rows).unwrap().into())]
}

fn notation() -> impl Strategy<Value = Notation> {
    prop::sample::select(Notation::ALL)
}

fn read_every_way(text: &str) {
    let sized = Reader::new().size(Size::new(4, 4).unwrap()).queen_mark('x');
    for reader in [Reader::new(), sized] {
        let results: Vec<_> = reader.boards(text).collect();
        let (_, before_last) = results.split_last().expect("a board or an error");
        assert!(before_last.iter().all(Result::is_ok));
        if let Err(error) = reader.squares(text) {
            assert!(error.line().is_some_and(|line| line <= text.len() + 1));
        }
    }
    let _ = read_instance(text);
}

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "0", "1", "2", "3", "10", "4294967295", "99999999999", "-1", "1.", "Q", "q", "x", ".", "_", "-", "---", "♛", "é",
    " ", " ", "\t", "\n", "\n", "\r", ",", ";", "|", "[", "]", "(", ")", "{", "}", "\"", "'", "\\", "/", ":", "=", "#",
    "a1", "b", "null", "array", "word", " on ", "4x4", " w - ", "[1] ", "{\"board\":", "\"boards\":", "\"squares\":",
    "\"board_size\":", "<desc class=\"queens\">", "<", "letting n = ", "letting init = ", "\u{feff}",
];

proptest! {
    #![proptest_config(seeded(5_000))]

    #[test]
    fn every_notation_reads_back(placement in placement(), notation in notation()) {
        let text = placement.view().written(notation).to_string();
        let sized = Reader::new().size(placement.size());
        for reading in [Reader::new().board(&text), sized.board(&text), sized.squares(&text)] {
            prop_assert_eq!(reading.map(|reading| reading.into_placement()), Ok(placement.clone()), "{}", text);
        }
    }

    #[test]
    fn a_file_of_many_reads_back(boards in prop::collection::vec(placement(), 1..5), notation in notation()) {
        let texts: Vec<_> = boards.iter().map(|board| board.view().written(notation).to_string()).collect();
        let text = texts.join(if notation.is_one_line() { "\n" } else { "\n\n" });
        let read: Result<Vec<_>, _> = Reader::new().boards(&text).map(|result| result.map(|reading| reading.into_placement())).collect();
        prop_assert_eq!(read, Ok(boards), "{}", text);
    }

    #[test]
    fn no_text_causes_a_panic(parts in prop::collection::vec(prop::sample::select(FRAGMENTS), 0..24)) {
        read_every_way(&parts.concat());
    }

    #[test]
    fn no_damage_causes_a_panic(
        placement in placement(),
        notation in notation(),
        at in any::<prop::sample::Index>(),
        lost in 0..4_usize,
        fragment in prop::sample::select(FRAGMENTS),
    ) {
        let mut text = placement.view().written(notation).to_string();
        let at = at.index(text.len());
        text.replace_range(at..text.len().min(at + lost), fragment);
        read_every_way(&text);
    }

    #[test]
    fn no_bytes_cause_a_panic(bytes in prop::collection::vec(any::<u8>(), 0..24)) {
        if let Ok(text) = decode(&bytes) {
            read_every_way(&text);
        }
    }
}
