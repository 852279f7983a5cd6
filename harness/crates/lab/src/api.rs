//! What the page can ask, and the answers that it gets.

use std::cell::RefCell;
use std::fmt;
use std::io::{self, Write};

use nqueens_commands::Context;
use nqueens_commands::algorithms::{AlgorithmsRequest, Entry, algorithms};
use nqueens_commands::check::{CheckRequest, Findings, check};
use nqueens_commands::solve::{SolveRequest, Solved, solve};
use nqueens_plan::Ceiling;
use nqueens_player::{TraceLength, write_page};
use nqueens_registry::Registry;
use nqueens_search::Cancel;
use nqueens_sweep::Update;
use nqueens_tables::recorded::Recorded;
use nqueens_text::{Error, Result, refuse};
use serde::Serialize;

use crate::message::{Message, Refusal};
use crate::platform::Platform;
use crate::question::Question;
use crate::sweeps::Sweeps;

/// The lab holds everything in memory, and a page cannot show more than this anyway.
const CEILING: Ceiling = Ceiling { name: "the lab", side: 1_000, combinations: 1_000 };

/// The algorithms and the sweeps that a page can explore.
pub struct Lab {
    registry: Registry,
    folder: Option<Folder>,
    sweeps: Sweeps,
}

/// The sweep in a folder that the caller has chosen.
pub struct Folder {
    /// What the page calls it.
    pub name: String,
    /// Reads what it holds now. A sweep may run there again while the lab is open.
    pub read: Box<dyn Fn() -> Result<Recorded> + Send + Sync>,
}

/// What the page needs before it can draw its forms.
#[derive(Serialize)]
struct Setup<'a> {
    algorithms: Vec<Entry>,
    folder: Option<&'a str>,
}

/// The findings on the first board of a text, which is the one that the page shows.
#[derive(Serialize)]
struct CheckAnswer<'a> {
    /// As `check --format json` prints it.
    printed: &'a Findings,
    sentence: Message,
    /// How many boards the text has.
    boards: u64,
    notes: Vec<Message>,
}

#[derive(Serialize)]
struct SolveAnswer<'a> {
    /// As `solve --trace=thin --format json` prints it.
    printed: Solved<'a>,
    notes: Vec<Message>,
}

/// Collects the notes and warnings of a command.
#[derive(Default)]
struct Notes(RefCell<Vec<Message>>);

impl Notes {
    fn hear(&self, update: Update<'_>) {
        if let Update::Note(note) | Update::Warning(note) = update {
            self.0.borrow_mut().push(Message::new(note));
        }
    }

    fn take(&self) -> Vec<Message> {
        self.0.take()
    }
}

impl Lab {
    /// A lab for these algorithms, on this platform, and for the sweep in a folder.
    pub fn new(registry: Registry, platform: Platform, folder: Option<Folder>) -> Result<Self> {
        let lab = Self { registry, folder, sweeps: Sweeps::new(platform) };
        lab.read_folder()?;
        Ok(lab)
    }

    fn read_folder(&self) -> Result<()> {
        if let Some(folder) = &self.folder {
            self.sweeps.hold_folder((folder.read)()?);
        }
        Ok(())
    }

    /// Answers the question called `name`. Both `body` and the answer are JSON.
    pub fn answer(&self, name: &str, body: &[u8], cancel: &Cancel) -> Result<String, Refusal> {
        let question: Question = serde_json::from_slice(body).map_err(Refusal::new)?;
        Ok(self.dispatch(name, &question, cancel)?)
    }

    /// What writes the file called `name`, of the sweep `id` as it is now.
    pub fn file(
        &self,
        id: &str,
        name: &str,
    ) -> Result<impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()> + use<>, Refusal> {
        Ok(self.sweeps.snapshot(id)?.file(name)?)
    }

    /// The questions about a sweep are these:
    ///
    /// - `begin` plans it, and `advance` runs its trials for a moment.
    /// - `look` gives its results so far. `settle` first waits for trials that were told to stop,
    ///   and `reopen` first reads the folder again.
    /// - `require-sweep` only fails if the lab does not hold the sweep any more.
    /// - `trial` finds a trial for the player.
    fn dispatch(&self, name: &str, question: &Question, cancel: &Cancel) -> Result<String> {
        let notes = Notes::default();
        let listener = |update: Update<'_>| notes.hear(update);
        let context =
            Context { registry: &self.registry, cancel, ceiling: CEILING, listener: &listener };
        let Question { id, combination, bin, skip, .. } = question;
        let look = || json(&self.sweeps.snapshot(id)?.look(question)?);

        match name {
            "setup" => {
                let algorithms = algorithms(&AlgorithmsRequest::default(), context)?;
                let folder = self.folder.as_ref().map(|folder| folder.name.as_str());
                json(&Setup { algorithms, folder })
            }
            "check" => check_first_board(&question.request()?, context, &notes),
            "solve" => {
                let printed = solve_for_player(question.request()?, context)?;
                json(&SolveAnswer { printed, notes: notes.take() })
            }
            "page" => json(&saved_page(question.requests()?, context)?),
            "begin" => {
                let rounds = self.sweeps.begin(question.request()?, context)?;
                self.sweeps.hold(id, rounds, notes.take());
                look()
            }
            "advance" => {
                self.sweeps.advance(id, cancel)?;
                look()
            }
            "look" => look(),
            "require-sweep" => {
                self.sweeps.snapshot(id)?;
                json(&())
            }
            "settle" => {
                self.sweeps.let_stop(id, cancel)?;
                look()
            }
            "reopen" => {
                self.read_folder()?;
                look()
            }
            "trial" => {
                json(&self.sweeps.snapshot(id)?.trial(*combination, *bin, *skip, context)?)
            }
            _ => refuse!("the lab has no such question"),
        }
    }
}

impl fmt::Debug for Lab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lab").field("folder", &self.folder).finish_non_exhaustive()
    }
}

impl fmt::Debug for Folder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Folder").field("name", &self.name).finish_non_exhaustive()
    }
}

fn solve_for_player(request: SolveRequest, context: Context<'_>) -> Result<Solved<'_>> {
    solve(&SolveRequest { trace: Some(TraceLength::Thin), ..request }, context)
}

/// A page that plays these searches without the lab.
fn saved_page(requests: Vec<SolveRequest>, context: Context<'_>) -> Result<String> {
    let mut searches = Vec::new();
    for request in requests {
        searches.push(solve_for_player(request, context)?);
    }
    let mut page = Vec::new();
    write_page(&mut page, &searches).map_err(|cause| Error::io("write the page", cause))?;
    Ok(String::from_utf8_lossy(&page).into_owned())
}

fn check_first_board(
    request: &CheckRequest,
    context: Context<'_>,
    notes: &Notes,
) -> Result<String> {
    // On the command line the board is not a flag, so `check` does not name it in its errors.
    let checked = check(request, context).map_err(|error| error.in_field("board"))?;
    let Some(first) = checked.findings().next() else {
        refuse!("there is no board. Type or paste one")
    };
    json(&CheckAnswer {
        printed: &first,
        sentence: Message::new(first.sentence()),
        boards: checked.boards,
        notes: notes.take(),
    })
}

fn json(answer: &impl Serialize) -> Result<String> {
    serde_json::to_string(answer).map_err(|cause| Error::io("write the answer", cause.into()))
}
