//! What one particle of a stage leaves of the board.

use super::Stage;
use crate::endgame::low_bits;
use crate::remainder::Remainder;

const WORD: usize = u64::BITS as usize;

impl Stage {
    /// Makes `survivor` what the particle in one `lane` left of `parent`, which must have been run
    /// last.
    #[inline(always)]
    pub(crate) fn extract(&mut self, parent: &Remainder, lane: usize, survivor: &mut Remainder) {
        survivor.needs_every_column = parent.needs_every_column;
        survivor.queens.clone_from(&parent.queens);
        let columns = self.drawn.iter().map(|row| parent.columns[usize::from(row[lane])]);
        survivor.queens.extend(columns);
        self.extract_lines(parent, lane, survivor);
        self.extract_squares(parent, lane, survivor);
    }

    /// Copies the corrected weights of the particle in one `lane`.
    pub(crate) fn copy_weights(&self, lane: usize, weights: &mut [f32]) {
        for (weight, line) in weights.iter_mut().zip(self.lines.iter()) {
            *weight = line.weight[lane];
        }
    }

    /// Keeps the lines that have an open square, and numbers them afresh.
    #[inline(always)]
    fn extract_lines(&mut self, parent: &Remainder, lane: usize, survivor: &mut Remainder) {
        // These loops write every item, and move on only past those that stay. A branch would be
        // mispredicted half of the time.
        let lines = &self.lines[..parent.weights.len()];
        survivor.weights.resize(lines.len(), 0.0);
        let weights = &mut survivor.weights[..];
        let mut kept = 0;
        for (line, new_number) in lines.iter().zip(self.new_numbers.iter_mut()) {
            let weight = line.weight[lane];
            weights[kept] = weight;
            *new_number = kept as u16;
            kept += usize::from(weight.to_bits() != 0);
        }
        survivor.weights.truncate(kept);

        survivor.columns.resize(parent.columns.len(), 0);
        let columns = &mut survivor.columns[..];
        let mut kept = 0;
        for (&column, line) in parent.columns.iter().zip(lines) {
            columns[kept] = column;
            kept += usize::from(line.weight[lane].to_bits() != 0);
        }
        survivor.columns.truncate(kept);
    }

    #[inline(always)]
    fn extract_squares(&mut self, parent: &Remainder, lane: usize, survivor: &mut Remainder) {
        let filled = self.drawn.len();
        let passed = parent.squares_in_first(filled);
        let squares = &parent.squares[passed..];
        let mut row_ends =
            parent.row_ends[filled..].iter().map(|&end| end as usize - passed).peekable();
        let new_numbers = &*self.new_numbers;
        survivor.squares.clear();
        survivor.row_ends.clear();

        let blocks = squares.chunks(WORD).zip(self.open_lanes.as_chunks::<WORD>().0);
        for (index, (block, open_lanes)) in blocks.enumerate() {
            let mut open = bits_of_lane(open_lanes, lane) & low_bits(block.len());
            let start = index * WORD;
            while let Some(end) = row_ends.next_if(|&end| end <= start + WORD) {
                let in_block = (open & low_bits(end - start)).count_ones();
                survivor.row_ends.push(survivor.squares.len() as u32 + in_block);
            }
            survivor.squares.extend((0..open.count_ones()).map(|_| {
                let [column, rising, falling] = block[open.trailing_zeros() as usize];
                open &= open - 1;
                let renumbered = |line: u16| new_numbers[usize::from(line)];
                [renumbered(column), renumbered(rising), renumbered(falling)]
            }));
        }
    }
}

/// Bit `lane` of each byte, gathered into a word.
#[inline(always)]
fn bits_of_lane(bytes: &[u8; WORD], lane: usize) -> u64 {
    const LOWEST_BITS: u64 = 0x0101_0101_0101_0101;
    /// Multiplying by this moves the lowest bit of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut word = 0;
    for (index, &eight) in bytes.as_chunks::<8>().0.iter().enumerate() {
        let bits = u64::from_le_bytes(eight) >> lane & LOWEST_BITS;
        word |= (bits.wrapping_mul(GATHER) >> 56) << (8 * index);
    }
    word
}
