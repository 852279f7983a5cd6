//! Counts the queens on each row and diagonal, so that the cost of a move takes three additions.

/// The queens on each line of a board that has one queen in each column.
pub(crate) struct Lines {
    columns: usize,
    pub(crate) rows: Vec<i32>,
    pub(crate) rising: Vec<i32>,
    pub(crate) falling: Vec<i32>,
    /// What a queen adds to its row and to its rising diagonal. It is 0 for a line that is ignored.
    row_weight: i32,
    rising_weight: i32,
}

impl Lines {
    /// The lines of a board that has this many `rows`. `queens` has the row of each column's queen.
    pub(crate) fn new(rows: u32, queens: &[u32]) -> Self {
        Self::seeing(true, true, rows, queens)
    }

    /// The same, for a program that may fail to see rows or rising diagonals.
    pub(crate) fn seeing(sees_rows: bool, sees_rising: bool, rows: u32, queens: &[u32]) -> Self {
        let diagonals = rows as usize + queens.len();
        let mut lines = Self {
            columns: queens.len(),
            rows: vec![0; rows as usize],
            rising: vec![0; diagonals],
            falling: vec![0; diagonals],
            row_weight: sees_rows.into(),
            rising_weight: sees_rising.into(),
        };
        for (column, &row) in queens.iter().enumerate() {
            lines.add(row, column);
        }
        lines
    }

    pub(crate) fn add(&mut self, row: u32, column: usize) {
        self.change(row as usize, column, 1);
    }

    pub(crate) fn remove(&mut self, row: u32, column: usize) {
        self.change(row as usize, column, -1);
    }

    fn change(&mut self, row: usize, column: usize, by: i32) {
        self.rows[row] += by * self.row_weight;
        self.rising[row + column] += by * self.rising_weight;
        self.falling[row + self.columns - column] += by;
    }

    /// The queens on the lines through a square.
    pub(crate) fn attacks_on(&self, row: u32, column: usize) -> i32 {
        let row = row as usize;
        self.rows[row] + self.rising[row + column] + self.falling[row + self.columns - column]
    }

    /// The other queens that attack the one on this square.
    pub(crate) fn attacks_on_queen(&self, row: u32, column: usize) -> i32 {
        self.attacks_on(row, column) - self.row_weight - self.rising_weight - 1
    }

    /// The pairs of queens that share a line.
    pub(crate) fn cost(&self) -> u64 {
        pairs(&self.rows) + pairs(&self.rising) + pairs(&self.falling)
    }
}

/// The pairs of queens that share one of these lines.
pub(crate) fn pairs(lines: &[i32]) -> u64 {
    lines.iter().map(|&queens| (i64::from(queens) * i64::from(queens - 1) / 2) as u64).sum()
}
