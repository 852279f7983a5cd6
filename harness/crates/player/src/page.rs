//! The player as one HTML file, which works offline.
//!
//! The lab serves the same scripts as separate modules, so they are kept as they were written and
//! are joined only here.

use std::collections::BTreeMap;
use std::io::{self, Write};

use nqueens_text::{Error, Result};
use nqueens_web::{Asset, SHARED, assets, one_script, one_style};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use crate::thinner::{Thinner, boards_in_page};

/// The player's style sheet, and its modules, each after those that it imports.
pub const ASSETS: &[Asset] = assets!("player":
    "player.css",
    "costs.js",
    "picture.js",
    "board.js",
    "curve.js",
    "population.js",
    "lane.js",
    "player.js",
    "alone.js",
);

/// A page that plays the search in `json`, which `solve --trace --format json` printed. It works
/// offline, and a long trace is thinned.
pub fn player_page(json: &str) -> Result<String> {
    match thinned(json) {
        Ok(json) => Ok(page(&json)),
        Err(cause) => {
            Err(Error::input(format!("this is not the JSON of a traced search: {cause}")))
        }
    }
}

/// Writes a page that plays every state of a traced `search`. Two searches in a list are played
/// side by side.
pub fn write_page(out: &mut dyn Write, search: &impl Serialize) -> io::Result<()> {
    out.write_all(page(&serde_json::to_string(search)?).as_bytes())
}

fn page(json: &str) -> String {
    // Without a `<`, no text in the JSON can end its script element.
    let json = json.replace('<', "\\u003c");
    let assets = [SHARED, ASSETS];
    format!(
        include_str!("../page/page.html"),
        style = one_style(&assets),
        json = json,
        script = one_script(&assets),
    )
}

/// The members of a search that thinning needs. Each state is only copied, so it is left as text.
#[derive(Deserialize)]
struct TracedSearch<'a> {
    n: u32,
    #[serde(borrow)]
    trace: Vec<&'a RawValue>,
    trace_omitted: u64,
    #[serde(borrow)]
    final_population: Option<Vec<&'a RawValue>>,
}

/// The same search, with only as many states and final boards as a page may hold.
fn thinned(json: &str) -> serde_json::Result<String> {
    let TracedSearch { n, trace, trace_omitted, final_population } = serde_json::from_str(json)?;
    let mut thinner = Thinner::for_player(n);
    let mut kept: Vec<_> = trace.into_iter().filter_map(|state| thinner.push(state)).collect();
    let omitted = to_raw_value(&trace_omitted.saturating_add(thinner.omitted()))?;
    kept.extend(thinner.into_rest());
    let kept = to_raw_value(&kept)?;

    let best_boards = final_population.map(|mut boards| {
        boards.truncate(boards_in_page(n));
        to_raw_value(&boards)
    });
    let best_boards = best_boards.transpose()?;

    let mut members: BTreeMap<&str, &RawValue> = serde_json::from_str(json)?;
    members.extend([("trace", &*kept), ("trace_omitted", &*omitted)]);
    members.extend(best_boards.as_deref().map(|boards| ("final_population", boards)));
    serde_json::to_string(&members)
}
