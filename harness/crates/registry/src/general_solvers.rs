//! How the general solvers are introduced.
//!
//! Their commands are in `nqueens-programs`. Their titles are here, because a report is also made
//! where no program can be started, as in a web browser.

use crate::introduction::Introduction;

const CADICAL: Introduction = Introduction {
    title: "The SAT solver CaDiCaL",
    family: "General solvers",
    description: "It writes the problem as a logical formula, and gives that to the SAT solver \
                  CaDiCaL.",
    step: Introduction::UNKNOWN_STEP,
    usual: &["encoding"],
};

const KISSAT: Introduction = Introduction {
    title: "The SAT solver Kissat",
    description: "It writes the problem as a logical formula, and gives that to the SAT solver \
                  Kissat.",
    ..CADICAL
};

const MINISAT: Introduction = Introduction {
    title: "The SAT solver MiniSat",
    description: "It writes the problem as a logical formula, and gives that to the SAT solver \
                  MiniSat.",
    ..CADICAL
};

const MINIZINC: Introduction = Introduction {
    title: "Constraint programming with MiniZinc",
    description: "It writes the problem as constraints, and MiniZinc gives them to a solver such \
                  as Gecode.",
    usual: &["solver", "encoding"],
    ..CADICAL
};

const GLPK: Introduction = Introduction {
    title: "Integer programming with GLPK",
    description: "It writes the problem as sums of variables that are 0 or 1, and gives them to \
                  GLPK.",
    usual: &[],
    ..CADICAL
};

impl Introduction {
    /// The introduction of the built-in general solver with this `name`, if there is one.
    pub fn of_general_solver(name: &str) -> Option<Self> {
        match name {
            "cadical" => Some(CADICAL),
            "kissat" => Some(KISSAT),
            "minisat" => Some(MINISAT),
            "minizinc" => Some(MINIZINC),
            "glpk" => Some(GLPK),
            _ => None,
        }
    }
}
