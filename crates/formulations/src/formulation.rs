//! The languages in which a problem can be written, and the encodings of each.

/// A language that general solvers read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    /// Clauses, for a SAT solver.
    Dimacs,
    /// A model for a constraint solver.
    MiniZinc,
    /// An integer program, in CPLEX's LP format.
    Lp,
}

/// A language, with one of its encodings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Formulation {
    /// Clauses, for a SAT solver.
    Dimacs(AtMostOne),
    /// A model for a constraint solver.
    MiniZinc(Variables),
    /// An integer program, in CPLEX's LP format.
    Lp,
}

/// How clauses say that at most one of the m squares of a line has a queen.
///
/// | Encoding | New variables | Clauses |
/// |---|---:|---:|
/// | Pairwise | 0 | m(m − 1)/2 |
/// | Sequential | m − 1 | 3m − 4 |
/// | Binary | about log₂ m | about m log₂ m |
/// | Commander | about m/2 | about 3.5m |
/// | Product | about 2√m | about 2m |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AtMostOne {
    /// A clause for each pair of squares, and no new variables.
    Pairwise,
    /// A chain of m − 1 variables, each of which says "a queen has been seen" (Sinz 2005).
    Sequential,
    /// About log₂ m variables, which spell the place of the queen (Frisch and others 2005).
    Binary,
    /// Each group of three squares has at most one queen, and a new variable that says whether it
    /// has one. At most one of those variables is true (Klieber and Kwon 2007).
    Commander,
    /// The squares form a grid, with a variable for each of its rows and columns (Chen 2010).
    Product,
}

/// The variables of a MiniZinc model. Neither model gives a search strategy, so each solver uses
/// its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variables {
    /// A number for each queen, with three `alldifferent` constraints.
    AllDifferent,
    /// A Boolean for each square, with a sum for each line.
    Boolean,
}

impl Language {
    /// Every language.
    pub const ALL: [Self; 3] = [Self::Dimacs, Self::MiniZinc, Self::Lp];

    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dimacs => "dimacs",
            Self::MiniZinc => "minizinc",
            Self::Lp => "lp",
        }
    }

    /// The usual extension of its files. Some solvers choose their reader by it.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Dimacs => "cnf",
            Self::MiniZinc => "mzn",
            Self::Lp => "lp",
        }
    }

    /// The encodings that it offers, by name. LP has only one, which needs no name.
    pub fn encodings(self) -> &'static [(&'static str, Formulation)] {
        match self {
            Self::Dimacs => &[
                ("pairwise", Formulation::Dimacs(AtMostOne::Pairwise)),
                ("sequential", Formulation::Dimacs(AtMostOne::Sequential)),
                ("binary", Formulation::Dimacs(AtMostOne::Binary)),
                ("commander", Formulation::Dimacs(AtMostOne::Commander)),
                ("product", Formulation::Dimacs(AtMostOne::Product)),
            ],
            Self::MiniZinc => &[
                ("all-different", Formulation::MiniZinc(Variables::AllDifferent)),
                ("boolean", Formulation::MiniZinc(Variables::Boolean)),
            ],
            Self::Lp => &[],
        }
    }

    /// The language with its default encoding.
    pub fn default_formulation(self) -> Formulation {
        match self {
            Self::Dimacs => Formulation::Dimacs(AtMostOne::Pairwise),
            Self::MiniZinc => Formulation::MiniZinc(Variables::AllDifferent),
            Self::Lp => Formulation::Lp,
        }
    }
}

impl Formulation {
    /// Its language.
    pub fn language(self) -> Language {
        match self {
            Self::Dimacs(_) => Language::Dimacs,
            Self::MiniZinc(_) => Language::MiniZinc,
            Self::Lp => Language::Lp,
        }
    }

    /// The name of its encoding, if its language has several.
    pub fn encoding_name(self) -> Option<&'static str> {
        let mut encodings = self.language().encodings().iter();
        encodings.find(|&&(_, formulation)| formulation == self).map(|&(name, _)| name)
    }
}
