//! `harness report`, and the files of a report in a sweep's folder. What a report says is tested in
//! its own crate.

use std::fs;

use nqueens_stats::{Effort, Interval, Moments};
use serde_json::{Value, json};

use crate::common::Lab;

const TIES: &str = "sweep --algorithms steepest,random-best --sizes 6,8 --sideways 0,100 \
                    --trials 400 --curves --out run";

fn exports(lab: &Lab) -> Vec<String> {
    let files = fs::read_dir(lab.path("run/report")).unwrap();
    let mut names: Vec<_> =
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn sweep_and_export(lab: &Lab, flags: &str) {
    lab.ok(&format!("sweep {flags} --out run --overwrite"));
    lab.ok("report run");
}

fn edit_summary(lab: &Lab, edit: impl FnOnce(&mut Value)) {
    let mut summary = serde_json::from_str(&lab.read("run/summary.json")).unwrap();
    edit(&mut summary);
    lab.write("run/summary.json", summary.to_string());
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in {:.3000}", text);
    }
}

fn without_timings(page: &str) -> String {
    let mut page = page.to_owned();
    for tag in ["figure", "th", "td", "span"] {
        let open = format!("<{tag} class=\"timing\">");
        let close = format!("</{tag}>");
        while let Some(start) = page.find(&open) {
            page.replace_range(start..start + page[start..].find(&close).unwrap(), "");
        }
    }
    page
}

#[test]
fn the_page_is_rebuilt_from_the_files_alone() {
    let lab = Lab::new();
    lab.ok(&format!("{TIES} --summary-only"));
    let page = lab.read("run/report.html");
    assert_has(
        &page,
        &["harness sweep --algorithms steepest,random-best", "limit does not help", "Holm"],
    );
    // It loads nothing. Its one script, for the buttons that save, is in the page itself.
    assert!(!page.replace("href=\"#", "").contains("href=") && !page.contains("src="));
    assert!(!page.contains("\nimport ") && !page.contains("fetch("));
    fs::remove_dir_all(lab.path("run/state")).unwrap();
    fs::remove_file(lab.path("run/report.html")).unwrap();

    let files = lab.json("report run")["files"].as_array().unwrap().len();
    assert!(lab.read("run/report.html") == page);
    let expected = "best-settings.md best-settings.tex cost-by-evaluations.svg \
        evaluations-per-solution-by-n-and-sideways.svg evaluations-per-solution-by-n.svg \
        evaluations-per-solution-by-sideways.svg ranking.md ranking.svg ranking.tex \
        restart-advice.md restart-advice.tex results.md \
        results.tex solved-by-evaluations.svg solved-by-steps.svg steps-distribution.svg \
        steps-per-trial-by-n.svg success-rate-by-n-and-sideways.svg success-rate-by-n.svg \
        success-rate-by-sideways.svg time-best-settings.md time-best-settings.tex \
        time-per-solution-by-n.svg time-per-solution-by-sideways.svg time-ranking.md \
        time-ranking.svg time-ranking.tex";
    assert_eq!(exports(&lab).join(" "), expected);
    assert_eq!(files, exports(&lab).len() + 1);
    assert_has(&lab.read("run/report/best-settings.md"), &["| 8x8 | steepest | sideways | 0 |"]);
    assert_has(
        &lab.read("run/report/ranking.tex"),
        &["8x8 & 4 & steepest:sideways=100 &", "95\\%"],
    );
}

#[test]
fn only_timings_depend_on_the_threads() {
    let pages = [1, 3].map(|threads| {
        let lab = Lab::new();
        lab.ok(&format!("{TIES} --threads {threads}"));
        without_timings(&lab.read("run/report.html"))
    });
    assert!(pages[0] == pages[1]);
}

#[test]
fn stale_exports_go_and_the_users_files_stay() {
    let lab = Lab::new();
    sweep_and_export(&lab, "--algorithms random-restart --sizes 6 --trials 50");
    lab.write("run/report/mine.svg", lab.read("run/report/restarts-distribution.svg"));
    sweep_and_export(&lab, "--algorithms steepest --sizes 6 --trials 50");
    assert!(lab.path("run/report/mine.svg").exists());
    assert!(!lab.path("run/report/restarts-distribution.svg").exists());
}

#[test]
fn the_curves_are_drawn_whatever_became_of_their_csv() {
    let lab = Lab::new();
    lab.ok(TIES);
    let page = lab.read("run/report.html");
    let curves = lab.read("run/curves.csv");
    for edited in [Some(curves.replace(',', ";")), Some(String::new()), None] {
        match edited {
            Some(text) => lab.write("run/curves.csv", text),
            None => fs::remove_file(lab.path("run/curves.csv")).unwrap(),
        }
        assert!(!lab.ok("report run").stderr.contains("curves.csv"));
        assert!(lab.read("run/report.html") == page);
        assert!(lab.path("run/report/cost-by-evaluations.svg").exists());
    }
}

#[test]
fn an_edited_page_or_export_is_kept() {
    let lab = Lab::new();
    lab.ok(TIES);
    lab.ok("report run");
    let edit = |name: &str| {
        let edited = lab.read(name).replacen("steepest", "Steepest", 1);
        lab.write(name, &edited);
        edited
    };
    let edited = ["report.html", "report/ranking.tex", "report/success-rate-by-n.svg"]
        .map(|name| edit(&format!("run/{name}")));
    lab.ok("report run");
    assert_eq!(lab.read("run/report-kept-1.html"), edited[0]);
    assert_eq!(lab.read("run/report/ranking-kept-1.tex"), edited[1]);

    let stale = edit("run/report/success-rate-by-n.svg");
    sweep_and_export(&lab, "--algorithms steepest --sizes 6 --trials 50");
    assert_eq!(lab.read("run/report/success-rate-by-n-kept-2.svg"), stale);
    assert_eq!(exports(&lab).iter().filter(|name| name.contains("-kept-")).count(), 3);
}

#[test]
fn a_partial_sweep_says_so() {
    let lab = Lab::new();
    lab.ok(
        "sweep --algorithms steepest,backtracking --sizes 4..9 --trials 2 --curves --shard 1/5 \
         --out run",
    );
    assert_has(
        &lab.ok("report run/shard-1-of-5").stderr,
        &["partial results: shard 1/5 holds only"],
    );
    let page = lab.read("run/shard-1-of-5/report.html");
    assert_has(&page, &["sweep (partial)", "steepest†</td><td>0</td>", "have not run"]);
}

#[test]
fn damaged_files_are_refused_and_the_page_is_kept() {
    let lab = Lab::new();
    lab.refused("report run", "not a folder with a summary.json");
    lab.ok(TIES);
    let page = lab.read("run/report.html");
    let summary = lab.read("run/summary.json");
    let exact = json!({ "success_rate": 7.0, "steps_mean": 1.0, "restarts_mean": 0.0 });
    for (place, value) in [
        ("/cells", json!([])),
        ("/cells/0/n", json!("eight")),
        ("/cells/0/rules", json!("<i>")),
        ("/cells/0/board_size", json!("<i>")),
        ("/cells/0/trials_planned", json!(1)),
        ("/cells/0/exact", exact),
        ("/cells/0/tally/curve/0/solved", json!(u64::MAX)),
        ("/cells/0/tally/curve/0/ended/moments/count", json!(u64::MAX)),
        ("/cells/0/tally/curve/0/running/distribution", json!([])),
        ("/shard", json!({ "index": 0, "count": 0 })),
        ("/cells/0/tally/solved/evaluations/count", json!(u64::MAX)),
        ("/cells/0/tally/failed/steps_distribution", json!([])),
    ] {
        edit_summary(&lab, |summary| *summary.pointer_mut(place).unwrap() = value);
        lab.refused("report run", "summary.json is damaged");
        lab.write("run/summary.json", &summary);
    }
    assert!(lab.read("run/report.html") == page);
}

/// Splits real trials into many small samples. The exact rates and steps come from `harness
/// theory`. A trial evaluates its start, 56 boards for each step, and 56 more to find that it is
/// stuck.
#[test]
fn intervals_cover_the_exact_values() {
    const RATE: f64 = 0.146_637_74;
    let evaluations = |steps: f64| 1.0 + 56.0 * steps;
    let truth = evaluations(4.044_005) + evaluations(3.063_168 + 1.0) * (1.0 - RATE) / RATE;

    let lab = Lab::new();
    lab.ok("sweep --algorithms steepest --sizes 8 --trials 60000 --out run");
    let mut reader = csv::Reader::from_path(lab.path("run/trials.csv")).unwrap();
    #[derive(serde::Deserialize)]
    struct Trial {
        stop: String,
        evaluations: u64,
    }
    let trials: Vec<Trial> = reader.deserialize().map(Result::unwrap).collect();
    for size in [15, 100] {
        let mut rates = 0.0;
        let mut works = 0.0;
        for sample in trials.chunks(size) {
            let [solved, failed] = [true, false].map(|solved| {
                let trials = sample.iter().filter(|trial| (trial.stop == "solved") == solved);
                trials.map(|trial| trial.evaluations).collect::<Moments>()
            });
            rates +=
                f64::from(Interval::wilson(solved.count(), size as u64).unwrap().contains(RATE));
            works += f64::from(Effort::new(solved, failed).interval().unwrap().contains(truth));
        }
        let coverage = [rates, works].map(|hits| hits * size as f64 / trials.len() as f64);
        println!("samples of {size}: {coverage:?}");
        assert!(coverage.iter().all(|share| (0.92..0.98).contains(share)), "{size}: {coverage:?}");
    }
}
