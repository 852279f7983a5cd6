//! Boards as people write them.

use std::fs;

use nqueens_board::{Board, Placement, Reader};

fn board(rows: &[u32]) -> Placement {
    Board::new(rows.to_vec()).unwrap().into()
}

#[test]
fn every_sample_is_the_same_board() {
    let expected = board(&[2, 4, 7, 3, 0, 6, 1, 5]);
    let samples = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/boards")).unwrap();
    let texts: Vec<_> =
        samples.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert_eq!(texts.len(), 19);
    for text in texts {
        let variations = [
            text.clone(),
            text.trim_end().to_owned(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', "\n\n"),
            text.replace('\n', "  \n"),
            text.replace('Q', "q"),
            text.replace(',', ";"),
            text.replace(' ', "\u{a0}").replace("\u{a0}w\u{a0}", " w "),
            format!("\u{feff}{text}"),
            format!("My eight queens\n\n{text}\n\nFound in 12 steps\n"),
            format!("```\n{text}```"),
        ];
        for text in variations {
            let reading =
                Reader::new().board(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(reading.placement(), &expected, "{text}");
        }
    }
}
