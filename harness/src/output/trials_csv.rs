//! `trials.csv`: the row log in order, formatted on the workers.

use std::time::{Duration, Instant};

use nqueens_search::{Cancel, Seed, Stop};
use rayon::prelude::*;

use super::sheet::{self, Key, boolean};
use crate::error::Result;
use crate::files::TRIALS;
use crate::folder::{Block, Folder, Row, RowLog};
use crate::plan::Cell;
use crate::store::Draft;

const COLUMNS: [&str; 10] = [
    "trial",
    "seed",
    "solved",
    "stop",
    "steps",
    "restarts",
    "evaluations",
    "cost",
    "seconds",
    "solutions",
];
/// How long writing may go on after an interruption.
const GRACE: Duration = Duration::from_millis(500);

/// Roughly how long a cell's rows are.
pub(crate) fn bytes_per_row(cell: &Cell) -> usize {
    format!("{}{}{}{}", cell.config, cell.algorithm, cell.board_size, cell.rules).len() + 75
}

/// Returns false, and leaves no file, if it is cancelled with much still to write.
pub(crate) fn write(folder: &Folder, cancel: &Cancel) -> Result<bool> {
    let (state, plan) = (&folder.state, &folder.state.plan);
    let key = Key::new(&plan.terms.swept, plan.cells.iter());
    let mut blocks = state.cells().flat_map(|(cell, progress)| {
        folder
            .rows
            .blocks(cell.id(), progress.first()..progress.reach())
            .map(move |block| (cell, block))
    });
    let batch_trials =
        RowLog::BLOCK_ROWS * state.shard.count() * rayon::current_num_threads().min(16) as u64;

    let mut draft = Draft::new(&folder.path.join(TRIALS))?;
    let mut texts = vec![sheet::encode([key.header(COLUMNS)])];
    let mut cancelled_at = None;
    while !texts.is_empty() {
        if cancel.is_cancelled() && cancelled_at.get_or_insert_with(Instant::now).elapsed() > GRACE
        {
            return Ok(false);
        }
        let (mut batch, mut trials) = (Vec::new(), 0);
        while trials < batch_trials
            && let Some((cell, block)) = blocks.next()
        {
            trials += block.trials.end - block.trials.start;
            batch.push((cell, block));
        }
        // One batch goes to the disk while the next is formatted.
        let (written, formatted) = rayon::join(
            || texts.iter().try_for_each(|text| draft.write(text)),
            || {
                batch
                    .par_iter()
                    .map(|(cell, block)| format_block(folder, &key, cell, block))
                    .collect::<Result<_>>()
            },
        );
        texts = written.and(formatted)?;
    }
    draft.commit().map(|()| true)
}

fn format_block(folder: &Folder, key: &Key<'_>, cell: &Cell, block: &Block) -> Result<Vec<u8>> {
    let state = &folder.state;
    let mut prefix = sheet::encode([key.row(cell, [String::new()])]);
    prefix.pop();
    let seeds = Seed::new(state.plan.terms.seed).trials(&cell.problem()?);
    let mut bytes = folder.rows.read(block)?.into_iter();
    let rows = state.shard.share_len(block.trials.clone(), cell.id()) as usize;

    let mut text = Vec::with_capacity(rows * (prefix.len() + 80));
    for trial in state.shard.share(block.trials.clone(), cell.id()) {
        let Some(row) = Row::decode(&mut bytes) else { break };
        let Row([_, steps, restarts, evaluations, cost, solutions, nanoseconds]) = row;
        text.extend_from_slice(&prefix);
        for number in [trial, seeds(trial).get()] {
            push_number(&mut text, number, b',');
        }
        for word in [boolean(row.stop() == Stop::Solved), row.stop().name()] {
            text.extend_from_slice(word.as_bytes());
            text.push(b',');
        }
        for number in [steps, restarts, evaluations, cost] {
            push_number(&mut text, number, b',');
        }
        push_seconds(&mut text, nanoseconds);
        push_number(&mut text, solutions, b'\n');
    }
    Ok(text)
}

#[inline]
fn push_number(text: &mut Vec<u8>, number: u64, end: u8) {
    // Most numbers in a row are one digit, which is not worth a call to copy.
    if number < 10 {
        text.extend_from_slice(&[b'0' + number as u8, end]);
    } else {
        text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        text.push(end);
    }
}

#[inline]
fn push_seconds(text: &mut Vec<u8>, nanoseconds: u64) {
    const SECOND: u64 = 1_000_000_000;
    push_number(text, nanoseconds / SECOND, b'.');
    // Adding a second pads the fraction to nine digits, after a 1 that is left out.
    text.extend_from_slice(
        &itoa::Buffer::new().format(SECOND + nanoseconds % SECOND).as_bytes()[1..10],
    );
    text.push(b',');
}
