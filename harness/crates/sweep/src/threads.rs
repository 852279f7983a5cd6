//! The worker threads of a command.
//!
//! Each command makes its own pool, so that `--threads` never changes the threads of a program that
//! uses this library.

use std::sync::mpsc;
use std::{io, panic, thread};

use nqueens_text::{Error, Result, refuse};
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// This is more than any one machine has cores. A larger number is surely a typing mistake.
pub const MAX_THREADS: usize = 4096;

/// A pool of `threads` workers, or of one for each core.
pub fn pool(threads: Option<usize>) -> Result<ThreadPool> {
    if threads.is_some_and(|threads| !(1..=MAX_THREADS).contains(&threads)) {
        refuse!("the number of threads must be from 1 to {MAX_THREADS}");
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    pool.map_err(cannot_start)
}

/// Does `work` with a pool whose only worker is the calling thread. A function in Python needs
/// that, because Ctrl-C and debuggers reach it only there.
pub fn with_calling_thread<T: Send>(
    work: impl FnOnce(&ThreadPool) -> Result<T> + Send,
) -> Result<T> {
    let (sender, workers) = mpsc::channel();
    let builder = ThreadPoolBuilder::new().num_threads(1);
    let builder = builder.spawn_handler(move |worker| {
        sender.send(worker).map_err(|_| io::ErrorKind::BrokenPipe.into())
    });
    let pool = builder.build().map_err(cannot_start)?;
    thread::scope(|scope| {
        let result = scope.spawn(move || work(&pool));
        // The worker ends when `work` has dropped the pool.
        for worker in workers.try_iter() {
            worker.run();
        }
        result.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

fn cannot_start(error: ThreadPoolBuildError) -> Error {
    Error::io("start that many threads", io::Error::other(error))
}
