//! The tests of the `harness` command and of its library. They are one program, which is linked
//! once.

#[path = "../common/mod.rs"]
mod common;

mod algorithms;
mod approximate;
mod audit;
mod backtracks;
mod budgets;
mod check;
mod check_logs;
mod count;
mod durability;
mod general_solvers;
mod habits;
mod help;
mod instances;
mod lab;
mod library;
mod mlrose;
mod named_files;
mod neighbours;
mod player;
mod populations;
mod programs;
mod report;
mod solve;
mod space;
mod sweep;
mod theory;
mod tune;
