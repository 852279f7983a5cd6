//! Decides which column holds what, from its name and from some of its values.
//!
//! The boards are found first, because they are the easiest to recognise, and because they can
//! confirm a size, a claim or a cost whose name says nothing.

mod contents;

use std::collections::BTreeMap;

use nqueens_board::Size;
use nqueens_text::show::{excerpt, first_few};
use nqueens_text::{Result, parse, refuse};

use super::boards::own_size;
use super::names::{self, ColumnChoices, Role, Suitability};
use super::table::Table;
use super::values;
use crate::kind::Kind;
use crate::tally::FinalBoard;

/// A column of text with more different values than this does not name algorithms.
const MOST_ALGORITHMS: usize = 12;
/// A column with a name such as `algorithm` is believed up to this many. Beyond it, the values are
/// more likely to name single trials.
const MOST_NAMED_ALGORITHMS: usize = 120;

/// The columns that an audit reads.
pub(super) struct Columns {
    /// Only the algorithm can have several, such as a method and its variant.
    by_role: BTreeMap<Role, Vec<usize>>,
    pub(super) time: Option<TimeColumn>,
    /// Whether some steps have no three decimals, so that `1,000` among them is a thousand.
    pub(super) has_whole_steps: bool,
    pub(super) warnings: Vec<String>,
}

/// A column of times, whose name gives their unit.
#[derive(Clone, Copy)]
pub(super) struct TimeColumn {
    column: usize,
    seconds_per_unit: f64,
}

impl TimeColumn {
    fn find(table: &Table) -> Option<Self> {
        for (column, name) in table.names.iter().enumerate() {
            if let Some(seconds_per_unit) = names::unit_of_time(name) {
                return Some(Self { column, seconds_per_unit });
            }
        }
        None
    }

    pub(super) fn seconds(self, table: &Table, row: usize) -> Option<f64> {
        Some(self.seconds_per_unit * values::real(table.value(row, self.column))?)
    }
}

impl Columns {
    pub(super) fn find(table: &Table, choices: &ColumnChoices, size: Option<Size>) -> Result<Self> {
        let time = TimeColumn::find(table);
        let columns =
            Self { by_role: BTreeMap::new(), time, has_whole_steps: false, warnings: Vec::new() };
        let mut finder =
            Finder { table, rows: table.some_rows(), size, columns, boards: Vec::new() };
        for (role, name) in &choices.0 {
            finder.columns.by_role.insert(*role, chosen(table, name)?);
        }
        finder.find_sweeps_columns()?;
        finder.find(Role::Board)?;
        finder.find(Role::Size)?;
        finder.read_boards();
        for role in [Role::Solved, Role::Cost, Role::Steps, Role::Restarts] {
            finder.find(role)?;
        }
        if let Some(steps) = finder.columns.of(Role::Steps) {
            let has_whole_steps = !finder.filled_values(steps).all(values::may_have_three_decimals);
            finder.columns.has_whole_steps = has_whole_steps;
        }
        finder.find_algorithm();
        finder.require_outcome()?;
        finder.warn_of_unused();
        Ok(finder.columns)
    }

    pub(super) fn of(&self, role: Role) -> Option<usize> {
        self.all_of(role).first().copied()
    }

    pub(super) fn all_of(&self, role: Role) -> &[usize] {
        self.by_role.get(&role).map_or(&[], Vec::as_slice)
    }

    /// The name of each role that has a column, and the name of that column.
    pub(super) fn described(&self, table: &Table) -> Vec<(&'static str, String)> {
        let mut described = Vec::new();
        for (role, columns) in self.by_role.iter().filter(|(_, columns)| !columns.is_empty()) {
            let names: Vec<_> =
                columns.iter().map(|&column| excerpt(&table.names[column])).collect();
            described.push((role.name(), names.join(", ")));
        }
        described
    }

    /// Whether the steps come from a column with a name such as `states`.
    pub(super) fn steps_may_be_evaluations(&self, table: &Table) -> bool {
        let suitability = |column: usize| names::suitability(Role::Steps, &table.names[column]);
        self.of(Role::Steps).and_then(suitability) == Some(Suitability::Possible)
    }
}

/// The column that the user called `name`. `none` stands for no column.
fn chosen(table: &Table, name: &str) -> Result<Vec<usize>> {
    let normalise = nqueens_text::names::normalise;
    let exact = table.names.iter().position(|known| known == name);
    let alike = || table.names.iter().position(|known| normalise(known) == normalise(name));
    let numbered =
        || name.parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < table.names.len());
    match exact.or_else(alike).or_else(numbered) {
        Some(column) => Ok(vec![column]),
        None if name.eq_ignore_ascii_case("none") => Ok(Vec::new()),
        None => refuse!(
            "--column names `{}`, but there is no such column. The columns are {}",
            excerpt(name),
            listed(table, 0..table.names.len())
        ),
    }
}

fn require_classic_rules(table: &Table, column: usize) -> Result<()> {
    for row in 0..table.rows() {
        let value = table.value(row, column);
        // Nearly every row says "classic", and to see that is quicker than to parse it.
        if value != "classic"
            && parse::rules(value).is_ok_and(|rules| rules.forbids_three_in_line())
        {
            refuse!(
                "the audit takes only the classic rules, but these trials have the rules {}",
                excerpt(value)
            );
        }
    }
    Ok(())
}

fn listed(table: &Table, columns: impl IntoIterator<Item = usize>) -> String {
    const MOST_LISTED: usize = 20;
    let names: Vec<_> =
        columns.into_iter().take(MOST_LISTED).map(|column| table.quoted_name(column)).collect();
    names.join(", ")
}

/// The search for the columns, while it is under way.
struct Finder<'a> {
    table: &'a Table,
    /// The rows that are looked at.
    rows: Vec<usize>,
    size: Option<Size>,
    columns: Columns,
    /// The full boards among those rows.
    boards: Vec<(usize, FinalBoard)>,
}

impl Finder<'_> {
    fn unused(&self) -> impl Iterator<Item = usize> {
        let is_used = |column: &usize| {
            self.table.parts_of_boards.contains(column)
                || self.columns.by_role.values().flatten().any(|used| used == column)
        };
        (0..self.table.names.len()).filter(move |column| !is_used(column))
    }

    /// A sweep's own file has the whole setting in `config`, and the whole size in `board_size`.
    fn find_sweeps_columns(&mut self) -> Result<()> {
        let named =
            |name: &str| self.table.names.iter().position(|known| known.eq_ignore_ascii_case(name));
        if let Some(rules) = named("rules") {
            require_classic_rules(self.table, rules)?;
        }
        if let Some(size) = named("board_size") {
            self.columns.by_role.entry(Role::Size).or_insert(vec![size]);
        }
        let Some(config) = named("config") else { return Ok(()) };
        let names_instance = |name: &&String| *name == "instance" || name.starts_with("random_");
        if let Some(name) = self.table.names.iter().find(names_instance) {
            refuse!(
                "the audit takes only trials on an empty board, but the column `{}` says that \
                 these were not. Run the sweep without fixed queens or blocked squares",
                excerpt(name)
            );
        }
        if !self.holds(config, |value| own_size(value).is_some()) {
            self.columns.by_role.entry(Role::Algorithm).or_insert(vec![config]);
        }
        Ok(())
    }

    /// Gives `role` the column whose name suits it best, among those that hold the right things.
    fn find(&mut self, role: Role) -> Result<()> {
        if self.columns.by_role.contains_key(&role) {
            return Ok(());
        }
        // `None` is a name that says nothing, and it ranks last.
        let mut ranked: BTreeMap<(bool, Option<Suitability>), Vec<usize>> = BTreeMap::new();
        for column in self.unused() {
            let name = &self.table.names[column];
            let suitability = names::suitability(role, name);
            let suits = match suitability {
                // A fault in such a column is an error, which names its line.
                Some(Suitability::Exact) if !matches!(role, Role::Cost | Role::Size) => true,
                Some(_) => self.may_hold(role, column),
                None => !names::is_excluded(role, name) && self.surely_holds(role, column),
            };
            if suits {
                ranked.entry((suitability.is_none(), suitability)).or_default().push(column);
            }
        }
        let Some((_, best)) = ranked.pop_first() else { return Ok(()) };
        if best.iter().all(|&column| self.are_equal(column, best[0])) {
            self.columns.by_role.insert(role, vec![best[0]]);
            return Ok(());
        }
        let doubt = format!(
            "more than one column may hold `{role}`: {}. Choose one with --column, as in \
             `{role}={}`",
            listed(self.table, best.iter().copied()),
            excerpt(&self.table.names[best[0]]),
            role = role.name(),
        );
        // The audit can do without the counts, and without the cost if another column says how a
        // trial ended.
        let is_needed = match role {
            Role::Steps | Role::Restarts => false,
            Role::Cost => self.columns.of(Role::Solved).is_none(),
            _ => true,
        };
        if is_needed {
            refuse!("{doubt}");
        }
        self.columns
            .warnings
            .push(format!("The audit did not test `{}`, because {doubt}.", role.name()));
        Ok(())
    }

    /// Trials of different algorithms must never be pooled, so every column that tells them apart
    /// counts.
    fn find_algorithm(&mut self) {
        if self.columns.by_role.contains_key(&Role::Algorithm) {
            return;
        }
        let tells_apart = |&column: &usize| {
            let name = &self.table.names[column];
            let is_parameter = self.is_varied_parameter(column);
            let names_algorithms = || {
                let values = self.distinct_values(column);
                values.len() <= MOST_ALGORITHMS
                    && values.iter().any(|value| Kind::named(value) != Kind::Unknown)
                    && !names::is_excluded(Role::Algorithm, name)
            };
            let is_named = names::is_name_of(Role::Algorithm, name)
                && self.distinct_values(column).len() <= MOST_NAMED_ALGORITHMS;
            is_named || is_parameter || names_algorithms()
        };
        let columns = self.unused().filter(tells_apart).collect();
        self.columns.by_role.insert(Role::Algorithm, columns);
    }

    fn require_outcome(&self) -> Result<()> {
        if [Role::Solved, Role::Cost, Role::Board]
            .into_iter()
            .any(|role| self.columns.of(role).is_some())
        {
            return Ok(());
        }
        let is_rate = |name: &String| {
            names::words(name).iter().any(|word| word == "rate" || word.starts_with("percent"))
        };
        if self.table.names.iter().any(is_rate) {
            refuse!(
                "this file has success rates, but the audit needs a row for each trial. Save each \
                 trial, or audit one rate with --rate and --runs"
            );
        }
        let may_say = |&column: &usize| {
            let values = self.distinct_values(column);
            values.len() <= MOST_ALGORITHMS && (values.contains("0") || values.len() == 2)
        };
        let mut candidates: Vec<usize> = self.unused().filter(may_say).collect();
        if candidates.is_empty() {
            candidates = (0..self.table.names.len()).collect();
        }
        refuse!(
            "it is not clear which column says how a trial ended. It may be among {}. Name it \
             with --column. Write `solved=NAME` if it holds yes or no, `cost=NAME` if it holds \
             the last cost, or `board=NAME` if it holds the last board",
            listed(self.table, candidates)
        )
    }

    /// Steps or boards may be under a name that says nothing, and so may the algorithm.
    fn warn_of_unused(&mut self) {
        let mut warnings = Vec::new();
        let is_from_a_sweep = self.table.names.iter().any(|name| name == "config");
        let unused = self.unused().filter(|&column| {
            !is_from_a_sweep && !names::is_excluded(Role::Steps, &self.table.names[column])
        });
        let mut counts = Vec::new();
        for column in unused {
            let values = self.distinct_values(column);
            let repeats = 2 * values.len() <= self.rows.len();
            if self.holds(column, |value| values::count(value).is_ok())
                && repeats
                && values.len() > 1
            {
                counts.push(self.table.quoted_name(column));
            }
            let is_text = values.iter().all(|value| !values::is_data(value));
            if is_text && repeats && (2..=MOST_ALGORITHMS).contains(&values.len()) {
                warnings.push(format!(
                    "If the column {} names the algorithm of each trial, give it the role \
                     `algorithm` with --column.",
                    self.table.quoted_name(column)
                ));
            }
        }
        if !self.columns.by_role.contains_key(&Role::Steps)
            && !counts.is_empty()
            && self.columns.warnings.is_empty()
        {
            warnings.push(format!(
                "The audit found no steps. If they are in {}, give that column the role `steps` \
                 with --column.",
                first_few(&counts)
            ));
        }
        self.columns.warnings.extend(warnings);
    }
}

pub(super) fn size_in(value: &str) -> Option<Size> {
    parse::size(values::without_decimals(value)).ok()
}
