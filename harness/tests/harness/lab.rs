//! The lab's server, as its page and others meet it. `browser/` drives the page itself.
#![cfg(feature = "lab")]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::common::Lab;

struct Server {
    process: Child,
    host: String,
}

impl Server {
    fn start(lab: &Lab, folder: &str) -> Self {
        let mut command = lab.command(&format!("lab {folder} --port 0 --no-open"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port = url.strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/');
        Self { process, host: format!("127.0.0.1:{port}") }
    }

    fn send(&self, target: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(45))).unwrap();
        let headers = headers.replace("HOST", &self.host);
        let length = body.len();
        let request = format!("{target} HTTP/1.0\r\n{headers}\r\nContent-Length: {length}\r\n\r\n");
        stream.write_all((request + body).as_bytes()).unwrap();
        stream
    }

    /// The status and the body.
    fn fetch(&self, target: &str, headers: &str, body: &str) -> (u16, String) {
        let mut response = String::new();
        self.send(target, headers, body).read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    /// The answer, or the refusal.
    fn ask(&self, name: &str, question: Value) -> Result<Value, Value> {
        match self.fetch(&format!("POST /api/{name}"), "Host: HOST", &question.to_string()) {
            (200, body) => Ok(serde_json::from_str(&body).unwrap()),
            (_, body) => Err(serde_json::from_str(&body).unwrap()),
        }
    }

    /// The refusal of a form, which must have `cause` in its words.
    #[track_caller]
    fn refused(&self, name: &str, flags: Value, cause: &str) -> Value {
        let refusal = self.ask(name, json!({"flags": flags})).unwrap_err();
        assert!(refusal["cause"].to_string().contains(cause), "{name} {flags}: {refusal}");
        refusal
    }

    fn run(&self, flags: Value) -> Value {
        let mut look = self.ask("begin", json!({"id": "a", "flags": flags})).unwrap();
        while look["complete"] == false {
            look = self.ask("advance", json!({"id": "a"})).unwrap();
        }
        look
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

#[test]
fn only_its_own_page_is_answered() {
    let server = Server::start(&Lab::new(), "");
    for (target, headers, status) in [
        ("POST /api/setup", "Host: HOST\r\nOrigin: http://HOST", 200),
        ("GET /", "Host: HOST\r\nSec-Fetch-Site: cross-site", 200),
        ("GET /", "Host: example.com", 403),
        ("GET /", "Host: localhost:1", 403),
        ("POST /api/setup", "Host: HOST\r\nOrigin: http://example.com", 403),
        ("POST /api/setup", "Host: HOST\r\nOrigin: null", 403),
        ("GET /files/folder/summary.csv", "Host: HOST\r\nSec-Fetch-Site: same-site", 403),
        ("GET /api/setup", "Host: HOST", 404),
        ("GET /lab/page/../../lib.rs", "Host: HOST", 404),
    ] {
        let body = if status == 200 && target.starts_with("POST") { "{}" } else { "" };
        assert_eq!(server.fetch(target, headers, body).0, status, "{target} {headers}");
    }
}

#[test]
fn no_file_is_read_or_written() {
    let lab = Lab::new();
    lab.write("board", "[1, 3, 0, 2]");
    let instance = "letting n = 4\nletting blocks = [[1, 1]]";
    lab.write("one.param", instance);
    let server = Server::start(&lab, "");
    for (name, field, contents, file) in [
        ("check", "board", "[1, 3, 0, 2]", "board"),
        ("solve", "start", "[1, 3, 0, 2]", "board"),
        ("solve", "fixed", "a1", "board"),
        ("solve", "blocked", "a1", "board"),
        ("solve", "instance", instance, "one.param"),
        ("begin", "start", "[1, 3, 0, 2]", "board"),
        ("begin", "fixed", "a1", "board"),
        ("begin", "blocked", "a1", "board"),
    ] {
        let size = if name == "begin" { "sizes" } else { "size" };
        let flags = |text: &str| json!({size: "4", field: text});
        server.ask(name, json!({"flags": flags(contents)})).unwrap();
        let refusal = server.refused(name, flags(file), "Type or paste one in its place");
        assert_eq!(refusal["field"], field);
        server.refused(name, flags(lab.path(file).to_str().unwrap()), "Type or paste one");
        // On the command line, this is standard input.
        server.ask(name, json!({"flags": flags("-")})).unwrap_err();
    }
    server.refused("begin", json!({"instances": "one.param"}), "no file can be read here");
    server.refused(
        "begin",
        json!({"instances": {"a": {"file": "one.param"}}}),
        "expected a string",
    );
    for field in ["out", "output", "file"] {
        for name in ["solve", "begin"] {
            server.refused(name, json!({field: "written"}), "unknown field");
        }
    }
    server.run(json!({"sizes": "6", "trials": "10"}));
    assert_eq!(fs::read_dir(lab.path("")).unwrap().count(), 2);
}

#[test]
fn a_refusal_says_which_field_is_at_fault() {
    let server = Server::start(&Lab::new(), "");
    for (name, flags, field, cause) in [
        ("solve", json!({"size": "8", "max-steps": "many"}), "max-steps", "not a whole number"),
        ("solve", json!({"size": "1001"}), "size", "up to 1,000 rows"),
        ("solve", json!({"size": "8", "queens": "9"}), "queens", "9"),
        ("solve", json!({"size": "8", "algorithm": "stepest"}), "algorithm", "did you mean"),
        ("check", json!({"board": "[1, 99, x]"}), "board", "x"),
        ("begin", json!({"set": "population=9"}), "set", "no listed algorithm"),
        ("begin", json!({"set": "sideways=abc"}), "set", "not a whole number"),
    ] {
        let refusal = server.refused(name, flags, cause);
        assert_eq!(refusal["field"], field);
    }
    let flags = json!({"size": "8", "algorithm": "tabu:tenure=2:patience=x:restarts=y"});
    server.refused("solve", flags, "`patience`: `x`");
}

#[test]
fn messages_come_in_pieces_so_that_the_page_can_name_their_fields() {
    let server = Server::start(&Lab::new(), "");
    let has_mention = |message: &Value, field, value| {
        message.as_array().unwrap().contains(&json!({"field": field, "value": value}))
    };
    let refusal = server.refused("solve", json!({}), "size is missing");
    assert!(has_mention(&refusal["cause"], "size", "8"), "{refusal}");
    let checked = server.ask("check", json!({"flags": {"board": "a1 c2 on 4x4"}})).unwrap();
    assert!(has_mention(&checked["sentence"], "queens", "2"), "{checked}");
    let flags = json!({"size": "8", "algorithm": "tabu", "seed": "1", "max-steps": "1"});
    let solved = server.ask("solve", json!({"flags": flags})).unwrap();
    assert!(has_mention(&solved["notes"][0], "max-steps", "1"), "{}", solved["notes"]);
    let look =
        server.run(json!({"sizes": "8", "algorithms": "tabu", "trials": "9", "max-steps": "1"}));
    assert!(has_mention(&look["notes"][0], "max-steps", "1"), "{}", look["notes"]);
}

#[test]
fn requests_are_bounded() {
    let server = Server::start(&Lab::new(), "");
    for (name, flags, cause) in [
        ("solve", json!({"size": "1001"}), "up to 1,000 rows"),
        ("solve", json!({"instance": "letting n = 1001"}), "up to 1,000 rows"),
        ("solve", json!({"size": "30", "all": "true"}), "cannot run on"),
        // The lab starts no program, not even a built-in one.
        ("solve", json!({"size": "8", "algorithm": "cadical"}), "unknown algorithm"),
        ("begin", json!({"sizes": "8", "algorithms": "glpk"}), "unknown algorithm"),
        ("begin", json!({"sizes": "1000", "boards": "true"}), "no room"),
        ("begin", json!({"sizes": "1000", "history": "true"}), "no room"),
        ("check", json!({"board": "a1 on 99999999x99999999"}), "up to 1,000 rows"),
        ("begin", json!({"sizes": "1001", "algorithms": "swap-repair"}), "up to 1,000 rows"),
        (
            "begin",
            json!({"sizes": "4..600", "algorithms": "steepest,stochastic"}),
            "up to 1,000 combinations",
        ),
        // The count comes first, as making any combination would refuse these squares.
        (
            "begin",
            json!({"sizes": "4..600", "algorithms": "steepest,stochastic", "fixed": "a1 a2"}),
            "up to 1,000 combinations of a setting and a problem, but this sweep has 1,194",
        ),
    ] {
        server.refused(name, flags, cause);
    }
    assert_eq!(server.fetch("POST /api/check", "Host: HOST", &" ".repeat((1 << 20) + 1)).0, 413);
    for flags in [json!({"trials": "1e12"}), json!({"precision": "0.00001"})] {
        let huge = server.ask("begin", json!({"flags": flags})).unwrap();
        assert_eq!(huge["files"], json!(["summary.csv", "distributions.csv", "report.html"]));
    }
}

#[test]
fn answers_are_bounded() {
    let server = Server::start(&Lab::new(), "");
    let flags = json!({"size": "60", "algorithm": "random-restart", "seed": "1", "max-steps": "5000", "trace": "full"});
    let run = &server.ask("solve", json!({"flags": flags})).unwrap()["printed"];
    assert!(run["trace"].as_array().unwrap().len() <= 1000 && run["trace_omitted"] != 0);

    let check = |board: String| {
        server.ask("check", json!({"flags": {"board": board, "successors": "true"}})).unwrap()
    };
    let many = check("[1, 3, 0, 2]\n".repeat(100));
    assert_eq!(many["boards"], 100);
    assert_eq!(many["printed"]["successors"].as_array().unwrap().len(), 4);
    let large = check(format!("{:?}", Vec::from_iter(0..1000)));
    assert_eq!(large["printed"]["successors"], Value::Null);
}

#[test]
fn work_is_dropped_when_its_page_has_gone() {
    let server = Server::start(&Lab::new(), "");
    let endless = json!({"flags": {"size": "100", "algorithm": "backtracking"}}).to_string();
    // Enough to take every thread, so that nothing else is answered until they end.
    let pages: Vec<_> =
        (0..8).map(|_| server.send("POST /api/solve", "Host: HOST", &endless)).collect();
    thread::sleep(Duration::from_millis(200));
    drop(pages);
    assert!(server.ask("setup", json!({})).is_ok());
}

#[test]
fn planning_is_dropped_when_its_page_has_gone() {
    let server = Server::start(&Lab::new(), "");
    let flags = json!({"sizes": "1000", "algorithms": "steepest", "random-diagonals": "1..1000"});
    let huge = json!({"flags": flags}).to_string();
    let pages: Vec<_> =
        (0..8).map(|_| server.send("POST /api/begin", "Host: HOST", &huge)).collect();
    thread::sleep(Duration::from_millis(200));
    drop(pages);
    assert!(server.ask("setup", json!({})).is_ok());
}

#[test]
fn a_sweep_can_be_read_while_a_long_trial_runs() {
    let server = Server::start(&Lab::new(), "");
    let flags = json!({"sizes": "100", "algorithms": "backtracking", "max-steps": "1e18"});
    server.ask("begin", json!({"id": "a", "flags": flags})).unwrap();
    let _pages: Vec<_> =
        (0..8).map(|_| server.send("POST /api/advance", "Host: HOST", r#"{"id":"a"}"#)).collect();
    thread::sleep(Duration::from_millis(200));
    assert_eq!(server.ask("look", json!({"id": "a"})).unwrap()["complete"], false);
    assert_eq!(server.fetch("GET /files/a/summary.csv", "Host: HOST", "").0, 200);
}

#[test]
fn a_download_can_first_ask_whether_its_sweep_is_still_held() {
    let server = Server::start(&Lab::new(), "");
    let refusal = server.ask("require-sweep", json!({"id": "a"})).unwrap_err();
    assert!(refusal["cause"].to_string().contains("Run the experiment again"), "{refusal}");
    server.run(json!({"sizes": "4", "algorithms": "steepest", "trials": "1"}));
    assert_eq!(server.ask("require-sweep", json!({"id": "a"})), Ok(Value::Null));
}

#[test]
fn stalled_downloads_delay_nothing_else() {
    let server = Server::start(&Lab::new(), "");
    // The file is larger than what a connection holds for a reader that has stopped.
    server.run(json!({"sizes": "4", "algorithms": "steepest", "trials": "150000"}));
    let download = "GET /files/a/trials.csv";
    let mut stalled: Vec<_> = (0..9).map(|_| server.send(download, "Host: HOST", "")).collect();
    for stream in &mut stalled {
        stream.read_exact(&mut [0; 1000]).unwrap();
    }
    assert_eq!(server.ask("advance", json!({"id": "a"})).unwrap()["complete"], true);
    assert_eq!(server.fetch(download, "Host: HOST", "").1.lines().count(), 150_001);
}

#[test]
fn a_sweep_in_rounds_has_the_files_of_the_command() {
    let lab = Lab::new();
    let server = Server::start(&lab, "");
    let flags = "--algorithms random-best,backtracking --sizes 5,6 --sideways 0,3 --trials 700";
    lab.ok(&format!("sweep {flags} --theory --out run"));
    let words: Vec<_> = flags.split(' ').chain(["--theory", "true"]).collect();
    let look = server.run(words.chunks(2).map(|pair| (&pair[0][2..], pair[1])).collect());

    fs::create_dir(lab.path("saved")).unwrap();
    for name in look["files"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()) {
        let (_, text) = server.fetch(&format!("GET /files/a/{name}"), "Host: HOST", "");
        lab.write(&format!("saved/{name}"), text);
    }
    let mut expected = lab.results("run");
    expected.retain(|name, _| name.ends_with(".csv"));
    assert_eq!(lab.results("saved"), expected);
    assert!(lab.read("saved/report.html").contains("Findings"));
}

#[test]
fn every_bar_leads_to_its_own_trials_with_rows_or_without() {
    let lab = Lab::new();
    let sweep = "sweep --algorithms random-best:restarts=9:sideways=40 --sizes 6 --trials 100";
    lab.ok(&format!("{sweep} --out rows"));
    lab.ok(&format!("{sweep} --out none --summary-only"));
    let servers = ["rows", "none"].map(|folder| Server::start(&lab, folder));
    let rows = lab.csv("rows/trials.csv");
    let look = servers[0].ask("look", json!({"id": "folder"})).unwrap();
    let charts = look["charts"].as_array().unwrap();
    assert_eq!(charts.len(), 2);
    for bar in charts.iter().flat_map(|chart| chart["bars"].as_array().unwrap()) {
        let bin = &bar["bin"];
        let range = bin["least"].as_u64().unwrap()..=bin["most"].as_u64().unwrap();
        let own = rows.iter().filter(|row| {
            range.contains(&row[bin["measure"].as_str().unwrap()].parse().unwrap())
                && bin["solved"] == (row["stop"] == "solved")
        });
        let own: Vec<_> = own.collect();
        assert_eq!(bar["trials"], own.len());
        for server in &servers {
            let last = json!({"id": "folder", "bin": bin, "skip": own.len() - 1});
            assert_eq!(
                server.ask("trial", last).unwrap()["flags"]["seed"],
                own[own.len() - 1]["seed"]
            );
        }
    }
}

#[test]
fn trials_on_instances_replay_without_their_files() {
    let lab = Lab::new();
    lab.write("starts", "[0,1,2,3,4,5]\n[0,0,0,0,0,0]\n[5,0,1,1,2,2]");
    lab.write(
        "one.param",
        "letting n = 7\nletting blocks = [[1, 1], [2, 5]]\nletting init = [[0, 1]]",
    );
    let problems =
        ["--start starts", "--instances one.param", "-n 9 --random-diagonals 4", "-n 8 --fixed b4"];
    for (index, problem) in problems.iter().enumerate() {
        let sweep = format!("sweep --algorithms random-best:sideways=n {problem} --trials 5");
        lab.ok(&format!("{sweep} --out {index}"));
        lab.ok(&format!("{sweep} --out {index}-bare --summary-only"));
    }
    for name in ["starts", "one.param"] {
        fs::remove_file(lab.path(name)).unwrap();
    }
    for index in 0..problems.len() {
        for server in ["", "-bare"].map(|kind| Server::start(&lab, &format!("{index}{kind}"))) {
            for (skip, row) in lab.csv(&format!("{index}/trials.csv")).iter().enumerate() {
                let trial = server.ask("trial", json!({"id": "folder", "skip": skip})).unwrap();
                let run =
                    &server.ask("solve", json!({"flags": trial["flags"]})).unwrap()["printed"];
                for key in ["seed", "steps", "evaluations", "cost"] {
                    assert_eq!(run[key].to_string(), row[key], "{key} of {trial}");
                }
            }
        }
    }
}

#[test]
fn a_bad_folder_or_a_taken_port_is_refused() {
    let lab = Lab::new();
    lab.refused("lab nowhere --no-open", "nowhere");
    let server = Server::start(&lab, "");
    let port = server.host.split_once(':').unwrap().1;
    lab.refused(&format!("lab --port {port} --no-open"), "--port 0");
}
