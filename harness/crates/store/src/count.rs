//! A count's checkpoints, and the files of its shards.
//!
//! A count can take days, so it saves its state in a checkpoint. The checkpoints of its shards, or
//! the JSON that they printed, can then be added up.

mod checkpoint;
mod merge;
mod shard_file;

pub use checkpoint::CheckpointFile;
pub use merge::{TOTAL, files_among, merge, save_total};
