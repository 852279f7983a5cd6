//! Puts the contents of the files that a user names in place of their names.
//!
//! A request holds no path, so a front end that may read files calls this before it builds one.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use nqueens_board::{Reader, ReaderOption};
use nqueens_plan::experiment::{Experiment, MAX_BYTES, read_experiment_file};
use nqueens_text::boards::Text;
use nqueens_text::fields::Fields;
use nqueens_text::show::excerpt;
use nqueens_text::{Error, OnFile, Result, refuse, value};
use serde_json::{Map, Value};

use crate::{files, input};

/// The fields whose text is either some boards or the name of a file of them.
const BOARDS: [&str; 4] = ["board", "start", "fixed", "blocked"];
const INSTANCE: &str = "instance";
const INSTANCES: &str = "instances";
const STANDARD_INPUT: &str = "-";

/// The `path` with a leading `~` as the home folder. A shell leaves the `~` of `--out=~/runs` as it
/// is, and no shell sees the one in an experiment file.
pub fn with_home_folder(path: impl AsRef<Path>) -> PathBuf {
    let path = path.as_ref();
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(inside), Some(home)) => home.join(inside),
        _ => path.to_owned(),
    }
}

/// Reads files, and remembers which, so that no output replaces one of them.
#[derive(Debug, Default)]
pub struct NamedFiles {
    paths: Vec<PathBuf>,
}

impl NamedFiles {
    /// The files that have been read. Standard input is `-`.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// Reads the files that the `fields` of a command name, from the working folder.
    pub fn read_into(&mut self, fields: &mut Fields) -> Result<()> {
        for field in BOARDS {
            fields.replace(field, |given| match given {
                Value::String(argument) => self.file_or_boards(argument).map(Value::from),
                boards => Ok(boards),
            })?;
        }
        fields.replace(INSTANCE, |path| self.file(value::text(path)?.as_ref()).map(Value::from))?;
        fields.replace(INSTANCES, |paths| self.instances(paths, Path::new("")))
    }

    /// The experiment of these `given` fields, with those of an experiment `file` that they do not
    /// replace.
    pub fn experiment(&mut self, mut given: Fields, file: Option<&Path>) -> Result<Experiment> {
        self.read_into(&mut given)?;
        let Some(path) = file else { return Experiment::from_fields(given, None) };
        let text = self.text_within(path, MAX_BYTES)?;
        let mut stated = read_experiment_file(&path.display().to_string(), &text.text)?;

        let folder = path.parent().unwrap_or(Path::new(""));
        for field in BOARDS.into_iter().filter(|field| !given.has(field)) {
            stated.replace(field, |given| match given {
                Value::String(text) => self.beside(folder, Text::new(text)).map(Value::from),
                boards => Ok(boards),
            })?;
        }
        if !given.has(INSTANCES) {
            stated.replace(INSTANCES, |paths| self.instances(paths, folder))?;
        }
        Experiment::from_fields(given, Some(stated))
    }

    /// The text of a file, or of standard input for `-`.
    pub fn file_or_input(&mut self, path: &Path) -> Result<Text> {
        if path != Path::new(STANDARD_INPUT) {
            return self.file(path);
        }
        self.paths.push(path.to_owned());
        let name = Path::new("standard input");
        decoded(input::read_stream(io::stdin(), name, Reader::MAX_BYTES as u64)?, name)
    }

    /// The text of each file of a class. One that cannot be read does not stop the others: its text
    /// is empty, and `if_unreadable` has the reason.
    pub fn each(&mut self, paths: impl IntoIterator<Item: AsRef<Path>>) -> Vec<Text> {
        let mut texts = Vec::new();
        for path in paths {
            let path = path.as_ref();
            texts.push(self.file_or_input(path).unwrap_or_else(|error| Text {
                text: String::new(),
                file: Some(path.display().to_string()),
                if_unreadable: Some(error.to_string()),
            }));
        }
        texts
    }

    fn file(&mut self, path: &Path) -> Result<Text> {
        self.text_within(path, Reader::MAX_BYTES as u64)
    }

    fn text_within(&mut self, path: &Path, max_bytes: u64) -> Result<Text> {
        self.paths.push(path.to_owned());
        decoded(input::read(path, max_bytes)?, path)
    }

    /// On the command line, a file of that name wins over the argument itself.
    fn file_or_boards(&mut self, argument: String) -> Result<Text> {
        let path = with_home_folder(&argument);
        if path.is_dir() {
            let refusal = format!("{argument} is a folder. Name a file, or give a board");
            // `.` and `..` would pass for empty boards. Another folder's name may be a square, as
            // `a1` is.
            if path.file_name().is_none() {
                return Err(Error::input(refusal));
            }
            return Ok(Text { if_unreadable: Some(refusal), ..Text::new(argument) });
        }
        if argument == STANDARD_INPUT || path.exists() {
            return self.file_or_input(&path);
        }
        let text = Text::new(argument);
        let if_unreadable = text.is_like_a_path().then(|| no_such_file(&text.text));
        Ok(Text { if_unreadable, ..text })
    }

    /// An experiment must mean the same in every folder. So the text alone decides whether it is
    /// the name of a file, and such a file is looked for only beside the experiment.
    fn beside(&mut self, folder: &Path, text: Text) -> Result<Text> {
        let path = folder.join(with_home_folder(&text.text));
        if has_the_form_of_a_path(&text.text) || !can_be_read(&text.text) && path.is_file() {
            return self.file(&path);
        }
        let if_unreadable = text.is_like_a_path().then(|| no_such_file(&path.to_string_lossy()));
        Ok(Text { if_unreadable, ..text })
    }

    /// The name and the text of each `.param` file among the `given` paths, which are in `folder`.
    fn instances(&mut self, given: Value, folder: &Path) -> Result<Value> {
        let listed = match given {
            Value::Object(_) => return Ok(given),
            Value::Array(items) => items,
            single => vec![single],
        };
        let mut paths = Vec::new();
        for item in listed {
            paths.extend(paths_in(&value::text(item)?, folder));
        }
        let paths = instance_files(&paths)?;
        let mut instances = Map::new();
        for (name, path) in short_names(&paths).zip(&paths) {
            instances.insert(name, self.file(path)?.into());
        }
        Ok(instances.into())
    }
}

fn decoded(bytes: Vec<u8>, name: &Path) -> Result<Text> {
    let name = name.display().to_string();
    let text = nqueens_board::decode(&bytes).map_err(|cause| Error::input(cause).at(&name))?;
    // Most files are their own text, and one of 128 MiB is worth not copying.
    let text = match text {
        std::borrow::Cow::Borrowed(text) if text.len() == bytes.len() => {
            String::from_utf8(bytes).map_err(Error::input)?
        }
        text => text.into_owned(),
    };
    Ok(Text { file: Some(name), ..Text::new(text) })
}

fn no_such_file(name: &str) -> String {
    format!("there is no file `{}`. Check the path, or give a board", excerpt(name))
}

/// Whether `text` is like `./a2` or `b1.txt`, of which the reader might still make a square.
fn has_the_form_of_a_path(text: &str) -> bool {
    if text.contains('\n') {
        return false;
    }
    let after_dots = text.strip_prefix("./").or(text.strip_prefix("../"));
    if after_dots.is_some_and(has_letters_of_a_name) {
        return true;
    }
    let Some((_, extension)) = text.rsplit_once('.') else { return false };
    extension.len() > 1
        && extension.chars().all(|letter| letter.is_ascii_alphabetic())
        && has_letters_of_a_name(extension)
}

/// Whether `text` has a letter other than those that stand for squares in a grid, as in `..Q.` or
/// `x.xx`.
fn has_letters_of_a_name(text: &str) -> bool {
    text.contains(|letter: char| letter.is_alphabetic() && !"qxoQXO".contains(letter))
}

/// Whether `text` has boards or squares, on a board of some size.
fn can_be_read(text: &str) -> bool {
    match Reader::new().squares(text) {
        Ok(_) => true,
        Err(error) => error.option().is_some_and(|setting| setting != ReaderOption::Form),
    }
}

/// Commas separate paths, unless they are part of the one path that `text` is.
fn paths_in(text: &str, folder: &Path) -> Vec<PathBuf> {
    let whole = folder.join(with_home_folder(text));
    let parts = text.split(',').map(str::trim).filter(|part| !part.is_empty());
    let parts: Vec<_> = parts.map(|part| folder.join(with_home_folder(part))).collect();
    let is_one_path = whole.exists() || !parts.iter().any(|part| part.exists());
    if is_one_path && !parts.is_empty() { vec![whole] } else { parts }
}

/// Each of `paths` that is a file, and the `.param` files of each that is a folder.
fn instance_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    if paths.is_empty() {
        refuse!("the list is empty. Give at least one file or folder");
    }
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            files.extend(param_files(path)?);
        } else {
            files.push(path.clone());
        }
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(files::resolved(file)));
    let bytes: u64 = files.iter().flat_map(fs::metadata).map(|file| file.len()).sum();
    if bytes > MAX_BYTES {
        refuse!("the files are too large. The limit is {} MiB in all", MAX_BYTES >> 20);
    }
    Ok(files)
}

fn param_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).on_file("read", folder)? {
        let entry = entry.on_file("read", folder)?;
        let path = entry.path();
        // Editors and macOS leave hidden files with the same ending.
        let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
        if !is_hidden && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("param"))
        {
            files.push(path);
        }
    }
    if files.is_empty() {
        refuse!("{} has no .param files. Name a folder that has some", folder.display());
    }
    files.sort();
    Ok(files)
}

/// Each file's own name, or its path where another has the same name.
fn short_names(paths: &[PathBuf]) -> impl Iterator<Item = String> {
    let mut uses = HashMap::new();
    for path in paths {
        *uses.entry(path.file_name()).or_insert(0) += 1;
    }
    paths.iter().map(move |path| {
        let own = path.file_name().filter(|&name| uses[&Some(name)] == 1);
        own.unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
    })
}
