//! Gives every queen a row of its own that is not blocked in its column.
//!
//! This is a bipartite matching of queens with rows, found by augmenting paths. A queen on a
//! blocked square takes the row of another queen. That one takes the row of a third, and so on,
//! until one takes a row that nobody needs. The search is breadth-first, so few queens move.

/// Rearranges `rows` so that each of the first `queens` places has a row that it `allows`. The
/// later places hold the spare rows. Returns false if there is no such arrangement.
pub(super) fn assign_rows(
    rows: &mut [u32],
    queens: usize,
    allows: impl Fn(usize, u32) -> bool,
) -> bool {
    let needs_its_row = |rows: &[u32], place: usize| place < queens && allows(place, rows[place]);
    for queen in 0..queens {
        if needs_its_row(rows, queen) {
            continue;
        }
        let mut unseen: Vec<usize> = (0..rows.len()).collect();
        let mut reached = vec![Link { place: queen, wanted_by: 0 }];
        let mut next = 0;
        while next == 0 || needs_its_row(rows, reached[next].place) {
            // Go on to every new place whose row this queen could take.
            let taker = reached[next].place;
            let wanted = unseen.extract_if(.., |place| allows(taker, rows[*place]));
            reached.extend(wanted.map(|place| Link { place, wanted_by: next }));
            next += 1;
            if next == reached.len() {
                return false;
            }
        }
        pass_rows_back(rows, &reached, next);
    }
    true
}

/// A place that the search has reached.
#[derive(Clone, Copy)]
struct Link {
    place: usize,
    /// The index of the link whose queen would take this place's row.
    wanted_by: usize,
}

/// Follows the path from the `last` link back to the first, and gives each queen the row that it
/// wants. The last place gets the row that the first queen gave up.
fn pass_rows_back(rows: &mut [u32], links: &[Link], last: usize) {
    let last_place = links[last].place;
    let mut free_row = rows[last_place];
    let mut link = last;
    while link != 0 {
        link = links[link].wanted_by;
        std::mem::swap(&mut rows[links[link].place], &mut free_row);
    }
    if last_place != links[0].place {
        rows[last_place] = free_row;
    }
}
