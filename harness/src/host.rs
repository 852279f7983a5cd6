//! The parts of this computer that the commands need: its clocks and its description.
//!
//! `nqueens-commands` must compile to WebAssembly, so it cannot look these up itself.

use nqueens_report::Report;
use nqueens_search::Clocks;
use nqueens_store::Reporter;
use nqueens_sweep::machine::Machine;

/// The clocks of the system.
pub const CLOCKS: Clocks = Clocks::SYSTEM;

/// Makes the report for a sweep's folder.
pub(crate) const REPORTER: Reporter = Reporter {
    page: |summary| Report::new(summary).page(),
    exports: |summary| Report::new(summary).exports().collect(),
};

/// This computer, as results name it.
pub(crate) fn machine() -> Machine {
    Machine {
        os: std::env::consts::OS.to_owned(),
        architecture: std::env::consts::ARCH.to_owned(),
        processor: processor(),
        cores: std::thread::available_parallelism().ok().map(usize::from),
    }
}

/// The name of the processor. Only Linux has this file, so elsewhere it is unknown.
fn processor() -> Option<String> {
    let description = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = description.lines().find(|line| line.starts_with("model name"))?;
    let (_, name) = line.split_once(':')?;
    Some(name.trim().to_owned())
}
