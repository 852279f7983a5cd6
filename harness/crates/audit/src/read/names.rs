//! What the name of a column says about it.
//!
//! A name is taken apart into words, so `best_state`, `bestState` and `Best State` are the same.

use nqueens_text::value::{self, FromValue};
use nqueens_text::{Result, names, refuse};
use serde_json::Value;

/// What a column can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Solved,
    Cost,
    Board,
    Steps,
    Restarts,
    Algorithm,
    Size,
}

/// How well a name suits a role, from the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Suitability {
    /// It is the role's own name.
    Exact,
    /// It has a word for the role, and says that the value is the last one.
    Final,
    /// It has a word for the role.
    Usual,
    /// It has a word that is also used for other things.
    Possible,
}

/// A column with one of these words is about the start, or is a parameter or a statistic.
const NOT_A_RESULT: &str = "start initial init inicial first max maximum limit mean avg average \
    std rate percent percentage history trace path param sideways population time seconds seed";
const FINAL: &str = "final last end ending best";
/// A column of yes and no with one of these words says the opposite of success, or something else.
const NOT_SUCCESS: &str =
    "not no un unsolved stuck fail failed failure timeout timed local error crashed allow use";

impl Role {
    pub(super) const ALL: [Self; 7] = [
        Self::Solved,
        Self::Cost,
        Self::Board,
        Self::Steps,
        Self::Restarts,
        Self::Algorithm,
        Self::Size,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Cost => "cost",
            Self::Board => "board",
            Self::Steps => "steps",
            Self::Restarts => "restarts",
            Self::Algorithm => "algorithm",
            Self::Size => "size",
        }
    }

    /// The usual words for it, and those that are only possible.
    fn words(self) -> [&'static str; 2] {
        match self {
            Self::Solved => [
                "solved success successful succeeded found exito éxito resuelto sucesso gelöst",
                "solution goal optimal valid status result outcome converged",
            ],
            Self::Cost => [
                "cost h conflict attack attacking collision clash threat heuristic objective \
                 energy costo coste custo conflicto",
                "fitness score value pair",
            ],
            Self::Board => [
                "board state solution queen position placement configuration tablero estado \
                 solucion solución",
                "result individual chromosome row",
            ],
            Self::Steps => [
                "step move iteration iter paso movimiento iteracion iteracione iteración passo \
                 schritte",
                "state estado evaluation evaluated eval node explored visited generation",
            ],
            Self::Restarts => ["restart reinicio", "attempt"],
            Self::Algorithm => [
                "algorithm algo alg method variant strategy solver approach technique algoritmo \
                 metodo método algorithme algorithmus",
                "",
            ],
            Self::Size => ["size n queen dimension reina rainha tamaño tamano", ""],
        }
    }
}

/// How well `name` suits `role`, if it does at all.
pub(super) fn suitability(role: Role, name: &str) -> Option<Suitability> {
    let words = words(name);
    let joined = words.join(" ");
    if joined == role.name() || (role == Role::Solved && joined == "success") {
        return Some(Suitability::Exact);
    }
    let [usual, possible] = role.words();
    if role == Role::Size {
        // `env_n` numbers the trials, and `tournament_size` is a parameter.
        let beside = "board num number of no count env environment problem grid key config params \
            parameters settings";
        let has_only_such_words =
            words.iter().all(|word| is_in(usual, word) || is_in(beside, word));
        return (has_only_such_words && has_any(&words, usual) && joined != "env n")
            .then_some(Suitability::Usual);
    }
    if is_excluded(role, name) || is_parameter(name) {
        None
    } else if has_any(&words, usual) {
        Some(if has_any(&words, FINAL) { Suitability::Final } else { Suitability::Usual })
    } else {
        has_any(&words, possible).then_some(Suitability::Possible)
    }
}

/// Whether `name` says that its column does not have this `role`, whatever it holds.
pub(super) fn is_excluded(role: Role, name: &str) -> bool {
    let words = words(name);
    has_any(&words, NOT_A_RESULT) || (role == Role::Solved && has_any(&words, NOT_SUCCESS))
}

pub(super) fn is_name_of(role: Role, name: &str) -> bool {
    suitability(role, name).is_some_and(|suitability| suitability < Suitability::Possible)
}

/// Whether `name` is short, and has a word for some role. A title may have such a word too.
pub(super) fn is_known(name: &str) -> bool {
    const MOST_WORDS: usize = 4;
    words(name).len() <= MOST_WORDS
        && !name
            .contains(|character: char| character.is_ascii_digit() || ",;\t|".contains(character))
        && Role::ALL.into_iter().any(|role| is_name_of(role, name))
}

/// Whether `name` says that it holds a parameter: a limit on steps, sideways moves or restarts.
pub(super) fn is_parameter(name: &str) -> bool {
    let words = words(name);
    // `with_restarts` is a parameter, but `steps_with_restarts` is a count.
    let is_limit = if has_any(&words, "step iteration iter") {
        has_any(&words, "max limit")
    } else {
        has_any(&words, "sideways restart") && has_any(&words, "max limit allow allowed use with")
    };
    is_limit && !has_any(&words, "hit reached exceeded")
}

pub(super) fn is_about_sideways(name: &str) -> bool {
    has_any(&words(name), "sideways")
}

/// The seconds in the unit of time that `name` has, if it has one.
pub(super) fn unit_of_time(name: &str) -> Option<f64> {
    let words = words(name);
    if has_any(&words, "per max limit timeout") {
        None
    } else if has_any(&words, "ms milli millisecond") {
        Some(1e-3)
    } else {
        (has_any(&words, "second sec") || words == ["time", "s"]).then_some(1.0)
    }
}

/// Whether `label` is what a program or a spreadsheet writes before a total or a mean.
pub(super) fn is_of_summary(label: &str) -> bool {
    let words = words(label);
    let statistics = "total sum average avg mean median summary rate";
    has_any(&words, statistics)
        && words.iter().all(|word| is_in(statistics, word) || is_in("success step run", word))
}

/// The words of a name, in lower case.
pub(crate) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for character in name.chars() {
        if character.is_uppercase() && follows_lower_case {
            spaced.push(' ');
        }
        follows_lower_case = character.is_lowercase();
        spaced.push(if character.is_alphabetic() { character } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

fn has_any(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_in(list, word))
}

/// Whether `word`, or its singular, is among the words of `list`.
fn is_in(list: &str, word: &str) -> bool {
    list.split(' ')
        .any(|known| word == known || (known.len() > 1 && word.strip_suffix('s') == Some(known)))
}

/// The columns that the user named, as `ROLE=NAME`.
#[derive(Clone, Debug, Default)]
pub struct ColumnChoices(pub(super) Vec<(Role, String)>);

impl ColumnChoices {
    fn add(&mut self, role: &str, name: &str) -> Result<()> {
        let role = names::find("role", role, Role::ALL.map(|role| (role.name(), role)))?;
        if self.0.iter().any(|&(earlier, _)| earlier == role) {
            refuse!("the role `{}` is given twice. Keep one", role.name());
        }
        self.0.push((role, name.trim().to_owned()));
        Ok(())
    }

    fn add_value(&mut self, value: Value) -> Result<()> {
        match value {
            Value::Null => Ok(()),
            Value::Array(items) => items.into_iter().try_for_each(|item| self.add_value(item)),
            Value::Object(table) => {
                table.into_iter().try_for_each(|(role, name)| self.add(&role, &value::text(name)?))
            }
            single => match value::text(single)?.split_once('=') {
                Some((role, name)) => self.add(role, name),
                None => {
                    refuse!("write the role and then the name of the column, as in solved=found")
                }
            },
        }
    }
}

/// It takes a table, `ROLE=NAME`, or a list of those.
impl FromValue for ColumnChoices {
    fn from_value(value: Value) -> Result<Self> {
        let mut choices = Self::default();
        choices.add_value(value)?;
        Ok(choices)
    }
}
