//! Files as programs and spreadsheets write them.

use serde_json::{Value, json};

use super::{Auditor, audit, read, verdict};

/// The verdict, without the names of the columns.
fn findings(audit: &Auditor, text: &str) -> Value {
    let (_, mut json) = verdict(audit, text);
    json["columns"].take();
    json
}

/// The name and the trials of each group.
fn groups(text: &str) -> Vec<(String, Value, Value)> {
    let audit = audit(4).sideways(0);
    let group = |trials| {
        let json = serde_json::to_value(audit.audit.run(&trials).unwrap()).unwrap();
        (trials.name(false), json["n"].clone(), json["trials"].clone())
    };
    read(text, None, json!(null)).unwrap().into_iter().map(group).collect()
}

#[test]
fn every_spelling_of_a_table_gets_the_same_verdict() {
    let audit = audit(4).sideways(0);
    let plain = findings(&audit, "solved,steps,board\ntrue,2,1 3 0 2\nfalse,1,\n");
    assert_eq!((&plain["trials"], &plain["verified"]), (&json!(2), &json!(1)));
    for text in [
        "\u{feff}Success;STEPS;Board\r\nYes;2,0;[1, 3, 0, 2]\r\n;;\r\nNo;1;\r\n",
        "Solved, by me\n\nrun\tboard\tsolved\tsteps\n1\t(2, 4, 1, 3)\t1\t2\n2\tNone\t0\t1",
        ",solved,steps,board\n0,True,2.0,\"[1 3 0 2]\"\n\n1,False,1.0,[]\n",
        "solved, steps, board\r1.0, 2, 1302.0\rsolved, steps, board\r0.0, 1",
        "solved,steps,board,n\nT,2,\"[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]\",4\nF,1",
        "initialState,finalState,numMoves,status\n[0, 0, 0, 0],[1, 3, 0, 2],2,success\n[0, 1, 0, 0],,1,local_minimum",
        "sep=;\nBest solution;Final H;Iterations;max_steps\n[1, 3, 0, 2];0;2;99\n;1;1;99",
        "lauf,brett,gut,moves\n1,\"[1, 3, 0, 2]\",true,2\n2,,false,1",
        "result,fitness,steps\n1 3 0 2,6,2\n,5,1",
        "solved,steps,board,cost\n1,2,1 3 0 2,25\n0,1,,13",
        "solved,steps,q0,q1,q2,q3\n1,2,1,3,0,2\n0,1,,,,",
        "queen_1;queen_2;queen_3;queen_4;solved;steps\n2.0;4.0;1.0;3.0;1;2\n;;;;0;1",
        "solved,steps,start[0],start[1],start[2],start[3],0,1,2,3\n1,2,0,0,2,3,1,3,0,2\n0,1,3,3,3,1",
        "| solved | steps | board |\n|---|--:|---|\n| yes | 2 | 1 3 0 2 |\n| no | 1 | |",
        "# solved,steps,board\n1.000e+00,2.000e+00,1302\n0.000e+00,1.000e+00,\n# done, 2 trials",
        r#"[{"solved": true, "steps": 2, "board": [1, 3, 0, 2], "note": "\" NaN", "x": -Infinity},
            {"solved": false, "steps": 1, "board": NaN}]"#,
        r#"{"columns": ["solved", "steps", "board"], "index": [0, 1], "data": [[true, 2, [1, 3, 0, 2]], [false, 1, null]]}"#,
        r#"[{"solved": true, "steps": 2, "board": [1, 3, 0, 2]}, {"steps": 1, "solved": false}]"#,
        "{\"h\": 0, \"out\": {\"moves\": 2, \"state\": [1, 3, 0, 2]}}\n{\"h\": 1, \"out\": {\"moves\": 1}}\n",
        r#"{"solved": 1, "runs": [{"success": true, "steps": 2, "board": [1, 3, 0, 2], "log": [{"h": 3}]},
            {"success": false, "steps": 1, "board": null, "log": []}]}"#,
        r#"{"solved": {"0": true, "1": false}, "steps": {"0": 2, "1": 1}, "board": {"0": [1, 3, 0, 2], "1": null}}"#,
    ] {
        assert_eq!(findings(&audit, text), plain, "{text}");
    }
}

#[test]
fn algorithms_and_sizes_are_never_pooled() {
    let group = |name: &str, n: u32, trials: u32| (name.to_owned(), json!(n), json!(trials));
    let expected = [group("HC", 4, 2), group("HC", 5, 1), group("SA", 4, 1)];
    for text in [
        "algorithm_name,env_n,size,H\nHC,7,5,0\nSA,7,4,0\nHC,8,4,1\nHC,9,4,0",
        "wer,Queens,solved\nHC,4,1\nHC,4,0\nHC,5,1\nSA,4,1",
        r#"{"HC": {"n=4": [{"solved": true}, {"solved": false}], "n=5": [{"solved": true}]}, "SA": {"4": [{"solved": true}]}}"#,
        r#"[{"method": "HC", "n": 4, "trials": [{"cost": 0}, {"cost": 1}]}, {"method": "HC", "n": 5, "trials": [{"cost": 0}]},
            {"method": "SA", "n": 4, "trials": [{"cost": 0}]}]"#,
    ] {
        assert_eq!(groups(text), expected, "{text}");
    }
    let boards = "[1, 3, 0, 2]\n[0, 2, 4, 1, 3]\n[2, 0, 3, 1]\n[1, 3, 0, 2, 4]";
    assert_eq!(groups(boards), [group("trials", 4, 2), group("trials", 5, 2)]);
    let limits = "n,max_sideways,solved\n4,0,1\n4,10,1";
    assert_eq!(groups(limits), [group("max_sideways=0", 4, 1), group("max_sideways=10", 4, 1)]);
}

#[test]
fn trials_with_different_limits_are_never_pooled() {
    let names = |text: &str| Vec::from_iter(groups(text).into_iter().map(|(name, ..)| name));
    let limits = "4,0,1\n4,10,0\n".repeat(10);
    for setting in ["sideways", "max_restarts", "step_limit"] {
        let expected = [format!("{setting}=0"), format!("{setting}=10")];
        assert_eq!(names(&format!("n,{setting},solved\n{limits}")), expected);
    }
    // These are the sideways moves that each trial made.
    assert_eq!(names(&format!("n,sideways,solved\n{limits}4,0,1")), ["trials"]);

    let trials =
        read(&format!("n,max_restarts,solved\n{}", "4,0,0\n4,9,1\n".repeat(50)), None, json!(null));
    let never_restarts = audit(4).audit.run(&trials.unwrap()[0]).unwrap();
    assert!(!never_restarts.is_consistent(), "{never_restarts}");

    assert_eq!(names(&format!("n,steps_with_restarts,solved\n{limits}")), ["trials"]);
    let mut annealer = read("n,max_steps,solved\n4,10,0\n4,99,1", None, json!(null)).unwrap();
    annealer[0].source = Some("annealing.csv".to_owned());
    let json = serde_json::to_value(audit(4).audit.run(&annealer[0]).unwrap()).unwrap();
    assert_eq!(json["verdict"], "not-compared");
}

#[test]
fn boards_of_several_sizes_may_have_a_column_for_each_queen() {
    let text = "q0,q1,q2,q3,q4\n1,3,0,2,\n0,2,4,1,3\n2,0,3,1,\n1,3,0,2,4";
    let group = |n: u32| ("trials".to_owned(), json!(n), json!(2));
    assert_eq!(groups(text), [group(4), group(5)]);
    assert_eq!(groups("[[1,3,0,2], [0,2,4,1,3],\n[2,0,3,1], [1,3,0,2,4]]"), [group(4), group(5)]);

    let (_, json) = verdict(&audit(4), "solved,x1,x2,x3,x4\n1,1,3,0,2\n1,0,1,2,3");
    assert_eq!((&json["columns"]["board"], &json["false_claims"]), (&json!("x1..x4"), &json!([2])));
    let (_, json) = verdict(&audit(4), "solved,h0,h1,h2,h3\n1,4,2,3,0\n1,3,2,3,0");
    assert!(json["columns"]["board"].is_null());
}

#[test]
fn a_row_of_totals_is_no_trial() {
    let (text, json) = verdict(&audit(4), "run,h,time_ms\n1,0,2\n2,1,4\nTotal,1,6\nAverage:,0.5,3");
    assert_eq!((&json["trials"], &json["seconds"]), (&json!(2), &json!(0.003)));
    assert!(text.contains("left out the totals and means (line 4"), "{text}");
}

#[test]
fn boards_are_verified_from_the_base_of_the_whole_column() {
    let csv =
        "A title\nsolved,board\n\nyes,2413\nyes,1302\nno,3142\nyes,1234\nyes,3142\nyes,\nyes,2 4";
    let (text, json) = verdict(&audit(4).sideways(0), csv);
    assert_eq!(json["false_claims"], json!([2, 4, 7]));
    assert_eq!((&json["unclaimed_solutions"], &json["consistent"]), (&json!([3]), &json!(false)));
    assert!(text.contains("6 solved, 2 verified, 3 false, 1 with no board to verify"), "{text}");
    assert!(text.contains("There is 1 missed solution, in row 3."), "{text}");
}

#[test]
fn every_stated_cost_is_verified_in_its_own_unit() {
    let audit = audit(4).sideways(0);
    let with_costs = |[first, second, third]: [i32; 3]| {
        verdict(&audit, &format!("board,cost\n1 3 0 2,{first}\n3 1 0 2,{second}\n0 1 2 3,{third}"))
            .1
    };
    for right in [[0, 1, 6], [0, 2, 12], [6, 5, 0], [0, -1, -6], [0, 2, 4], [0, 1, 3]] {
        let json = with_costs(right);
        assert_eq!((&json["wrong_costs"], &json["verified"]), (&json!([]), &json!(1)), "{right:?}");
    }
    let json = with_costs([0, 1, 5]);
    assert_eq!((&json["wrong_costs"], &json["verdict"]), (&json!([3]), &json!("wrong-costs")));
    assert_eq!(verdict(&audit, "solved,h\n1,0\n1,2\n0,1").1["false_claims"], json!([2]));
}

#[test]
fn a_board_that_was_taken_for_a_number_gets_its_zero_back() {
    assert_eq!(verdict(&audit(5).sideways(0), "solved,board\n1,2413.0").1["verified"], 1);
}

#[test]
fn steps_may_be_given_for_the_successes_alone() {
    let (_, json) = verdict(&audit(4).sideways(0), "solved,steps\n1,2\n0,\n0,NA\n1,3");
    assert_eq!(json["observed"], json!({ "success_rate": 0.5, "steps_success_mean": 2.5 }));
}

#[test]
fn a_spreadsheet_may_group_the_thousands() {
    for sign in [",", ".", "\u{a0}"] {
        let (_, json) = verdict(
            &audit(4),
            &format!("```\nalgorithm;solved;steps\nSA;1;1{sign}000\nsa;1;2{sign}500\n```"),
        );
        assert_eq!(json["observed"]["steps_success_mean"], 1750.0, "{sign}");
    }
}

#[test]
fn the_user_settles_a_doubt_about_a_column() {
    let text = "one,two\n1 3 0 2,0 0 1 2\n2 0 3 1,1 1 0 3";
    let error = read(text, None, json!(null)).unwrap_err().to_string();
    assert!(error.contains("may hold `board`: `one`, `two`. Choose one with --column"), "{error}");
    let trials = read(text, None, json!(["board=ONE"])).unwrap();
    let json = serde_json::to_value(audit(4).audit.run(&trials[0]).unwrap()).unwrap();
    assert_eq!((&json["verified"], &json["columns"]), (&json!(2), &json!({"board": "one"})));

    let (text, _) = verdict(&audit(4), "solved,moves,iterations\n1,2,3");
    assert!(text.contains("`moves`, `iterations`"), "{text}");
}

#[test]
fn bad_input_gets_its_line_its_cause_and_a_fix() {
    for (csv, message) in [
        ("", "there are no trials in the file"),
        ("solved,steps\n", "there are no trials in the file"),
        ("solved,success\n1,0", "more than one column may hold `solved`: `solved`, `success`"),
        ("run,end\n1,0\n2,2\n3,1", "It may be among `end`. Name it with --column"),
        ("n,success_rate\n4,0.3", "audit one rate with --rate"),
        ("solved\r\n1\r\n\r\nmaybe", "line 4: `solved`: `maybe` is neither yes nor no. Write"),
        ("solved,steps\n,3", "line 2: `solved`: the value is missing"),
        ("solved,steps\n1,2.5", "line 2: `steps`: `2.5` is not a whole number"),
        ("solved,steps\n1,1.000", "line 2: `steps`: `1.000` is not a whole number"),
        ("solved,steps\n1,1e30", "too large; the limit is"),
        ("solved,steps\n1,\n1,2", "line 2: `steps` is missing"),
        ("h,steps\n0,1\n,2", "line 3: the cost is missing"),
        (
            "solved,board\n1,1, 3, 0, 2",
            "line 2: this row has more values than there are column names",
        ),
        ("solved,note\n0,\"a\n0,b\n0,c", "line 2: a quote is never closed"),
        ("solved,board\n1,1302\n1,done", "line 3: `done` cannot be read as a board"),
        ("solved,board\n1,0 2 4 1 3", "there are no trials on 4x4, only on 5x5"),
        ("config,random_fixed,solved\ntabu,2,1", "the column `random_fixed` says that these were"),
        ("solved,n\n1,5", "there are no trials on 4x4, only on 5x5"),
        ("[{\"solved\": true},\n{\"solved\": tru}]", "this JSON cannot be read"),
        ("[{\"solved\": true}, {\"solved\": 7}]", "trial 2: `solved`: `7` is neither yes nor no"),
    ] {
        let error = read(csv, Some(audit(4).size), json!(null)).expect_err(csv);
        assert!(error.to_string().contains(message), "{csv}\n{error}");
    }
}
