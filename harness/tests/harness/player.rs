//! What a trace tells, and the pictures and pages that are made of it.

use nqueens_player::player_page;
use serde_json::{Value, json};

use crate::common::Lab;

const TEXTBOOK: &str = "--start 45634565 --algorithm steepest --seed 1 --trace";

fn trace(flags: &str) -> Vec<Value> {
    let result = Lab::new().json(&format!("solve {flags} --trace=full"));
    result["trace"].as_array().unwrap().clone()
}

fn sentence(state: &Value) -> &str {
    state["sentence"].as_str().unwrap()
}

/// The JSON that a page plays.
fn played(page: &str) -> Value {
    let json = page.split_once(r#"id="run">"#).unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str(json).unwrap()
}

#[test]
fn each_step_of_a_hill_climber_has_a_sentence() {
    let states = trace("--start 45634565 --algorithm steepest --seed 1");
    assert_eq!(
        sentence(&states[0]),
        "Better: move the queen in column 1 from row 5 to row 2. The cost goes down from 17 to 12."
    );
    assert_eq!(sentence(&states[7]), "Solved: no two queens attack each other.");

    let states = trace("-n 8 --algorithm steepest:sideways=3:restarts=1 --seed 2");
    assert_eq!(states[6]["sideways"], json!({"count": 3, "limit": 3}));
    assert!(sentence(&states[6]).starts_with("Sideways move 3 of 3: "));
    assert_eq!([&states[7]["kind"], &states[7]["stop"]], ["restart", "sideways-limit"]);
    assert!(sentence(&states[7]).contains("used up. Restart: "));
}

#[test]
fn a_move_has_the_same_words_everywhere() {
    let lab = Lab::new();
    for (board, words) in [
        ("[3,3,0,2]", "move the queen in column 0 from row 3 to row 1"),
        ("'Q..\n.Q.' -n 2x3", "move the queen in row 1 from column 1 to column 2"),
    ] {
        let solve = format!("solve --start {board} --algorithm steepest --trace");
        for command in [
            format!("check {board}"),
            format!("check {board} --format json"),
            format!("{solve} --format json"),
            format!("{solve} --format html"),
            solve.clone(),
        ] {
            assert!(lab.run(&command).stdout.contains(words), "{command}");
        }
        let sheet = lab.ok(&format!("{solve} --notation svg")).stdout;
        let captions = sheet.lines().filter(|line| line.starts_with("<text"));
        let texts: String = captions.filter_map(|line| line.split(['>', '<']).nth(2)).collect();
        assert!(texts.contains(words), "{texts}");
    }
}

#[test]
fn a_picture_numbers_its_rows_and_columns_from_zero() {
    let picture = Lab::new().run("check 'Q..\n..Q' -n 2x3 --notation svg").stdout;
    let texts = picture.split("<text ").skip(1);
    let labels: Vec<_> = texts.filter_map(|text| text.split(['>', '<']).nth(1)).collect();
    assert_eq!(labels, ["0", "1", "0", "1", "2"]);
}

#[test]
fn a_stuck_search_has_the_words_of_both_commands() {
    for (board, words) in [("4213", "a plateau"), ("83742516", "a strict local minimum")] {
        let state = &trace(&format!("--start {board} --algorithm steepest"))[0];
        assert_eq!(state["terrain"], Lab::new().json(&format!("check {board}"))["verdict"]);
        assert!(sentence(state).ends_with(&format!("This is {words}.")));
        assert_eq!(state["next"], "local-minimum");
    }
}

#[test]
fn a_search_is_stuck_by_its_own_moves() {
    for flags in ["--set moves=swap", "--fixed b4 --blocked 'a1 c3'"] {
        let states = trace(&format!(
            "-n 12 --algorithm steepest:restarts=200:sideways=1 {flags} --seed 1 --rules no-three-in-line"
        ));
        // A hill climber with a sideways move left stops only where every move raises the cost.
        let stuck: Vec<_> =
            states.iter().filter(|state| state["stop"] == "local-minimum").collect();
        assert!(
            !stuck.is_empty()
                && stuck.iter().all(|state| state["terrain"] == "strict-local-minimum")
        );
    }
    let cut_off = trace("-n 9 --algorithm tabu:cutoff=1:restarts=1 --seed 1");
    assert!(sentence(&cut_off[1]).starts_with("Cut off: "));
}

#[test]
fn annealing_tells_its_temperature_and_chance() {
    let states = trace("-n 8 --algorithm annealing --seed 3");
    let uphill = states.iter().find(|state| state["kind"] == "uphill").unwrap();
    let [rise, chance, temperature] =
        ["rise", "chance", "temperature"].map(|key| uphill["proposal"][key].as_f64().unwrap());
    assert!((chance - (-rise / temperature).exp()).abs() < 1e-9);
    let ending = "up from 2 to 3. At temperature 0.245, the chance of this move was 1.68%.";
    assert!(sentence(uphill).ends_with(ending));
}

#[test]
fn every_algorithms_steps_are_called_what_they_are() {
    for algorithm in Lab::new().json("algorithms").as_array().unwrap() {
        let name = algorithm["name"].as_str().unwrap();
        let states = trace(&format!("-n 6 --algorithm {name} --seed 2 --max-steps 200"));
        for pair in states.windows(2) {
            let [cost, missing] = ["cost", "missing"]
                .map(|key| pair[1][key].as_i64().unwrap_or(0) - pair[0][key].as_i64().unwrap_or(0));
            let is_true = match pair[0]["kind"].as_str().unwrap() {
                "downhill" => cost < 0,
                "sideways" => cost == 0 && pair[0]["board"] != pair[1]["board"],
                "uphill" => cost > 0,
                "stay" | "refused" => pair[0]["board"] == pair[1]["board"],
                "generation" => pair[1]["mean_cost"].as_f64() >= pair[1]["cost"].as_f64(),
                "place" => missing == -1,
                "backtrack" => missing >= 0,
                kind => kind == "restart",
            };
            assert!(is_true, "{name}: {}\n{}", pair[0], pair[1]);
        }
    }
}

#[test]
fn a_long_page_is_thinned_and_stays_small() {
    let lab = Lab::new();
    let solve = "solve -n 60 --algorithm random-restart --seed 1 --max-steps 5000";
    let page = lab.run(&format!("{solve} --trace --format html")).stdout;
    let thin = played(&page);
    let full = lab.json(&format!("{solve} --trace=full"));
    let kept = thin["trace"].as_array().unwrap();
    let all = full["trace"].as_array().unwrap();
    assert!(page.len() < 250_000 && kept.len() < all.len() / 4);
    assert_eq!(thin["trace_omitted"], all.len() - kept.len());
    assert!(kept.iter().all(|state| *state == all[state["index"].as_u64().unwrap() as usize]));
    assert_eq!([&kept[..60], &kept[kept.len() - 60..]], [&all[..60], &all[all.len() - 60..]]);
    assert_eq!(played(&player_page(&full.to_string()).unwrap()), thin);
    assert_eq!(played(&lab.run(&format!("{solve} --trace=full --format html")).stdout), full);
}

#[test]
fn text_cannot_leave_its_place_in_a_page() {
    let mut result = Lab::new().json(&format!("solve {TEXTBOOK}"));
    result["config"] = json!("</script><b>");
    assert_eq!(played(&player_page(&result.to_string()).unwrap()), result);
    assert!(player_page("{}").is_err());
}

#[test]
fn a_picture_has_the_textbooks_successors() {
    let picture = Lab::new().run("check 45634565 --successors --notation svg").stdout;
    assert_eq!(picture.matches(r#"class="best""#).count(), 8);
    assert_eq!(picture.matches(r#"font-weight="bold">12<"#).count(), 8);
    assert!(picture.contains(r#"<text x="50" y="64">18<"#) && !picture.contains("<pattern"));
}

#[test]
fn a_sheet_has_a_frame_for_each_state_and_reads_back() {
    let lab = Lab::new();
    lab.ok(&format!("solve {TEXTBOOK} --notation svg --output sheet.svg"));
    let boards = |list: &Value| -> Vec<Value> {
        list.as_array().unwrap().iter().map(|state| state["board"].clone()).collect()
    };
    let states = &lab.json(&format!("solve {TEXTBOOK}"))["trace"];
    assert_eq!(boards(&lab.json("check sheet.svg")), boards(states));
    assert_eq!(lab.read("sheet.svg").matches(r#"class="arrow""#).count(), 7);

    let long = "solve -n 8 --algorithm backtracking --fixed h1 --blocked 'a8 b6' --notation svg";
    let sheet = lab.ok(&format!("{long} --trace")).stdout;
    let frames = sheet.matches("<desc").count();
    assert_eq!(sheet.matches(r#"class="fixed""#).count(), frames);
    assert_eq!(sheet.matches(r#"class="blocked""#).count(), 2 * frames);
    let sheet = lab.ok("solve -n 8 --algorithm backtracking --notation svg --trace").stdout;
    assert!(sheet.contains(&format!("This shows {} of the ", sheet.matches("<desc").count())));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let lab = Lab::new();
    lab.refused("solve -n 8 --format html", "add --trace");
    lab.refused("solve -n 8 --format html --trace --trials 2", "leave out --trials");
    lab.refused("solve -n 300 --notation svg --trace", "at most 256 queens");
    lab.refused("count -n 8 --format html", "text, json");
}
