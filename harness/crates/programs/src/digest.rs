//! A digest of a program, by which a folder notices that the program has changed.
//!
//! It covers the command, the input, and the code that the command names. Other files are left out,
//! because the program may write to them. A change that this misses, such as one in an imported
//! module, shows when the sweep runs a few saved trials again. An interpreter counts only by its
//! name, because each machine of a cluster has its own build, and an upgrade must not cost a
//! folder.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crc32fast::Hasher;

use crate::command::Invocation;

/// The extensions of files that an interpreter or a virtual machine runs.
const CODE: &[&str] = &[
    "bat", "c", "class", "clj", "cmd", "cpp", "cs", "dll", "exe", "exs", "go", "hs", "jar", "java",
    "jl", "js", "kts", "lisp", "lua", "m", "mjs", "ml", "mzn", "php", "pl", "ps1", "py", "pyz",
    "r", "rb", "rkt", "scala", "scm", "sh", "swift", "tcl", "ts",
];

/// Programs that only run the user's code, without any version in their names.
const INTERPRETERS: &[&str] = &[
    "bash",
    "bun",
    "cargo",
    "clojure",
    "cmd",
    "conda",
    "dash",
    "deno",
    "docker",
    "dotnet",
    "elixir",
    "env",
    "go",
    "guile",
    "java",
    "julia",
    "kotlin",
    "lua",
    "luajit",
    "matlab",
    "minizinc",
    "mono",
    "nice",
    "node",
    "npx",
    "ocaml",
    "octave",
    "perl",
    "php",
    "powershell",
    "pwsh",
    "py",
    "pypy",
    "python",
    "racket",
    "rscript",
    "ruby",
    "runghc",
    "sbcl",
    "scala",
    "sh",
    "swift",
    "swipl",
    "taskset",
    "tclsh",
    "timeout",
    "uv",
    "wine",
    "zsh",
];

/// Java's options that are followed by a list of folders and archives.
const CLASS_PATH_OPTIONS: [&str; 3] = ["-cp", "-classpath", "--class-path"];

/// The digest of a command whose placeholders stand for themselves. Files count by their contents
/// and not by their paths, so a copy of the program on another machine is the same program.
/// A bare name at the start of the command is looked for in the folders of `search_path`.
pub(crate) fn digest(invocation: &Invocation, search_path: &OsStr) -> String {
    let mut hasher = Hasher::new();
    let program = &invocation.words[0];
    match interpreter_name(program) {
        Some(name) => add_word(&mut hasher, name, &[]),
        None => add_word(&mut hasher, program, executable(program, search_path).as_slice()),
    }

    let mut class_path = vec![PathBuf::from(".")];
    for (before, word) in invocation.words.iter().zip(&invocation.words[1..]) {
        if CLASS_PATH_OPTIONS.contains(&before.as_str()) {
            class_path = env::split_paths(word).collect();
            let archives: Vec<_> =
                class_path.iter().filter(|entry| is_code(entry)).cloned().collect();
            // A folder of classes counts later, when an argument names one of them.
            if !archives.is_empty() {
                add_word(&mut hasher, word, &archives);
            }
        } else if before == "-m" {
            let python_module = PathBuf::from(word.replace('.', "/") + ".py");
            add_word(&mut hasher, word, &[python_module]);
        } else if is_code(Path::new(word)) {
            add_word(&mut hasher, word, &[PathBuf::from(word)]);
        } else {
            add_word(&mut hasher, word, &classes_beside(word, &class_path));
        }
    }
    hasher.update(invocation.input.as_bytes());
    format!("{:08x}", hasher.finalize())
}

/// Adds the contents of the `files` that `word` stands for, or the word itself if none can be read.
fn add_word(hasher: &mut Hasher, word: &str, files: &[PathBuf]) {
    let contents: Vec<_> = files.iter().filter_map(|file| fs::read(file).ok()).collect();
    if contents.is_empty() {
        hasher.update(word.as_bytes());
    }
    for content in &contents {
        hasher.update(content);
    }
    hasher.update(b"\0");
}

/// The interpreter that `word` names, if it names one. `/usr/bin/python3.12` is `python`.
fn interpreter_name(word: &str) -> Option<&'static str> {
    let file_name = Path::new(word).file_name()?.to_str()?.to_ascii_lowercase();
    let is_in_version = |character: char| character.is_ascii_digit() || character == '.';
    let name = file_name.trim_end_matches(".exe").trim_end_matches(is_in_version);
    INTERPRETERS.iter().copied().find(|&known| known == name)
}

/// The file that runs when `word` begins a command, and the `PATH` is `search_path`.
pub(crate) fn executable(word: &str, search_path: &OsStr) -> Option<PathBuf> {
    let mut places = vec![PathBuf::from(word)];
    if !word.contains(std::path::is_separator) {
        places = env::split_paths(search_path).map(|folder| folder.join(word)).collect();
    }
    for place in places {
        let mut with_suffix = place.clone().into_os_string();
        with_suffix.push(env::consts::EXE_SUFFIX);
        for file in [PathBuf::from(with_suffix), place] {
            if is_executable(&file) {
                return Some(file);
            }
        }
    }
    None
}

fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    if nix::unistd::access(path, nix::unistd::AccessFlags::X_OK).is_err() {
        return false;
    }
    path.is_file()
}

fn is_code(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    path.is_file() && CODE.iter().any(|code| extension.eq_ignore_ascii_case(code))
}

/// If `word` names a Java class, the classes of its package, with that one first.
fn classes_beside(word: &str, class_path: &[PathBuf]) -> Vec<PathBuf> {
    let file = word.replace('.', "/") + ".class";
    let mut candidates = class_path.iter().map(|folder| folder.join(&file));
    let Some(main) = candidates.find(|path| path.is_file()) else { return Vec::new() };
    let mut classes = Vec::new();
    if let Some(package) = main.parent()
        && let Ok(entries) = fs::read_dir(package)
    {
        classes.extend(entries.flatten().map(|entry| entry.path()));
    }
    classes.retain(|path| path.extension().is_some_and(|extension| extension == "class"));
    classes.sort();
    classes.insert(0, main);
    classes
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The digest of the command `name`, which is found in a new folder and holds `code`.
    fn installed(name: &str, code: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(format!("{name}{}", env::consts::EXE_SUFFIX));
        fs::write(&file, code).unwrap();
        #[cfg(unix)]
        fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        let invocation = Invocation { words: vec![name.to_owned()], input: String::new() };
        digest(&invocation, folder.path().as_os_str())
    }

    #[test]
    fn an_executable_on_the_path_counts_by_its_contents() {
        assert_eq!(installed("queens", "old"), installed("queens", "old"));
        assert_ne!(installed("queens", "old"), installed("queens", "new"));
    }

    #[test]
    fn an_interpreter_counts_by_its_name() {
        assert_eq!(installed("python3.12", "old"), installed("python3", "new"));
        assert_ne!(installed("python3", "old"), installed("pypy3", "old"));
    }
}
