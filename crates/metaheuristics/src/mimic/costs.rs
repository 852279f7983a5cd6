//! Counts the costs of many boards at once, with one board in each lane of a vector.

/// The boards that are counted together, which is the bytes in an AVX2 vector.
pub(super) const LANES: usize = 32;

/// The largest board, on which a row still fits in a signed byte. This code compares every pair of
/// queens, so on a larger board it would also be slower than counting the queens on each line.
pub(super) const MAX_SIDE: u32 = 127;

/// The attacking pairs of each board, given the rows of the boards' queens, column by column.
#[inline(always)]
pub(super) fn attacking_pairs(columns: &[[i8; LANES]]) -> [u16; LANES] {
    let mut pairs = [0; LANES];
    for (column, rows) in columns.iter().enumerate() {
        let mut attackers = [0_u8; LANES];
        let mut distance = [0_i8; LANES];
        for others in &columns[column + 1..] {
            for lane in 0..LANES {
                distance[lane] += 1;
                let rise = (rows[lane] - others[lane]).abs();
                attackers[lane] += u8::from((rise == 0) | (rise == distance[lane]));
            }
        }
        // Without `black_box`, the compiler merges the two loops, and then handles only a few lanes
        // at a time.
        let attackers = std::hint::black_box(attackers);
        for lane in 0..LANES {
            pairs[lane] += u16::from(attackers[lane]);
        }
    }
    pairs
}
