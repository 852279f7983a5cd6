//! `harness lab`.

use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use clap::Args;
use nqueens_lab::{Folder, Lab, Platform};
use nqueens_registry::Registry;
use nqueens_store::input;
use nqueens_text::{Error, Result, json, parse};
use serde_json::json;

use super::console::{Console, say};
use super::flags;
use super::output::{Ending, Format, OutputArgs};
use crate::host;

/// The lab uses the same port each time if it can, so that bookmarks keep working.
const USUAL_PORT: u16 = 8892;

/// Explore boards, searches and sweeps in your browser
#[derive(Debug, Args)]
#[command(after_help = "\
Only this computer can open the page. Press Ctrl-C to stop the lab. It does not write any files.

Examples:
  harness lab
  harness sweep --out demo && harness lab demo")]
pub(super) struct LabArgs {
    /// Open the results of the sweep in this folder
    #[arg(value_name = "DIR", value_parser = flags::path_parser())]
    folder: Option<PathBuf>,
    /// Serve the page on this port. With 0, any free port is used [default: 8892 if it is free]
    #[arg(long, value_name = "P", value_parser = parse_port, allow_negative_numbers = true)]
    port: Option<u16>,
    /// Only print the address, and do not open a browser
    #[arg(long)]
    no_open: bool,
    /// Print the address as text or as JSON
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
}

impl LabArgs {
    pub(super) fn run(self, registry: &Registry) -> Result<Ending> {
        let folder = self.folder.clone().map(|path| Folder {
            name: path.display().to_string(),
            read: Box::new(move || input::recorded(&path)),
        });
        let lab = Lab::new(registry.clone(), Platform::server(host::machine()), folder)?;
        let listener = self.listen()?;
        let address = listener.local_addr().map_err(|cause| Error::io("listen", cause))?;
        let url = format!("http://{address}/");

        let console = Console::interruptible(registry, "requests");
        <OutputArgs>::default().write(|out| match self.format {
            Format::Text => writeln!(out, "{url}"),
            Format::Json => json::write(out, &json!({"url": url})),
        })?;
        if !self.no_open && open::that_detached(&url).is_err() {
            say("note", "no browser could be opened; paste the address into one");
        }
        say("note", "the lab is running; press Ctrl-C to stop it");
        nqueens_lab::serve(listener, lab, console.context().cancel)
            .map_err(|cause| Error::io("serve the lab", cause))?;
        Ok(Ending::Interrupted)
    }

    fn listen(&self) -> Result<TcpListener> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        match self.port {
            None => {
                bind(USUAL_PORT).or_else(|_| bind(0)).map_err(|cause| Error::io("listen", cause))
            }
            Some(port) => bind(port).map_err(|cause| {
                Error::input(format!(
                    "cannot use port {port}: {cause}; to use any free port, give --port 0"
                ))
            }),
        }
    }
}

fn parse_port(text: &str) -> Result<u16> {
    Ok(parse::whole(text, 0..=u16::MAX.into())? as u16)
}
