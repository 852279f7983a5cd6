//! The charts and tables as files of their own.

use std::fs;
use std::path::{Path, PathBuf};

use super::Report;
use crate::error::{OnFile, Result};
use crate::store;

const FOLDER: &str = "report";

impl Report<'_> {
    /// Writes every export, removes those of an earlier report, and returns the paths.
    pub(crate) fn export(&self, sweep: &Path) -> Result<Vec<PathBuf>> {
        let folder = sweep.join(FOLDER);
        fs::create_dir_all(&folder).on_file("create the folder", &folder)?;
        let mut written = Vec::new();
        for section in &self.sections {
            let figures = section.figures.iter().map(|it| (&*it.name, "svg", it.to_svg()));
            let tables = section.tables.iter().flat_map(|table| {
                [(table.name, "md", table.to_markdown()), (table.name, "tex", table.to_latex())]
            });
            for (name, extension, text) in figures.chain(tables) {
                let path = folder.join(format!("{}.{extension}", slug(name)));
                store::replace(&path, text + &signature(&path))?;
                written.push(path);
            }
        }
        for entry in fs::read_dir(&folder).on_file("read", &folder)? {
            let path = entry.on_file("read", &folder)?.path();
            if !written.contains(&path) && is_export(&path) {
                store::remove(&path)?;
            }
        }
        Ok(written)
    }
}

/// Names hold parameters' keys, which come from the files.
fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").chars().take(120).collect()
}

/// An export's last line. It holds the file's name, so a renamed copy is the user's own.
fn signature(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let text = format!("{name}, written by harness report");
    if name.ends_with(".tex") { format!("% {text}\n") } else { format!("<!-- {text} -->\n") }
}

fn is_export(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "svg" || it == "md" || it == "tex")
        && path.is_file()
        && fs::read(path).is_ok_and(|bytes| bytes.ends_with(signature(path).as_bytes()))
}
