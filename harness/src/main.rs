//! The `harness` command.

fn main() -> std::process::ExitCode {
    nqueens_harness::run_command_line(&nqueens_harness::Registry::standard())
}
