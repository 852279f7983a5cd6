//! `export`, and general solvers, as far as they can be tested with none installed.
//! scripts/test_general_solvers.py runs the real ones.

use crate::common::{Lab, Ran};

#[test]
fn export_numbers_the_squares_as_check_reads_them() {
    let lab = Lab::new();
    let model = lab.json("export -n 2x3 --fixed a2 --blocked c2 --to dimacs");
    assert_eq!(model["squares"].to_string(), "[[1,2,3],[4,5,6]]");
    let text = model["model"].as_str().unwrap();
    assert!(text.contains("p cnf 6 13\n1 0\n-3 0\n"), "{text}");
    assert_eq!(text, lab.ok("export -n 2x3 --fixed a2 --blocked c2 --to dimacs").stdout);
}

#[test]
fn export_refuses_what_it_cannot_write_and_leaves_no_file() {
    let lab = Lab::new();
    for (flags, cause) in [
        ("-n 8", "needs a language"),
        ("-n 8 --to dimax", "dimacs"),
        ("-n 8 --to minizinc --encoding product", "all-different"),
        ("-n 8 --to lp --encoding product", "only one encoding"),
        ("-n 8 --to lp --random-fixed 2", "Add --seed"),
        ("-n 1000000 --to dimacs", "too large"),
    ] {
        lab.refused(&format!("export {flags} --output model"), cause);
        assert!(!lab.path("model").exists());
    }
}

#[test]
fn a_solver_that_is_not_installed_is_refused_before_any_work() {
    let lab = Lab::new();
    for (name, advice) in [
        ("cadical", "apt install cadical"),
        ("kissat", "kissat/releases"),
        ("minisat", "apt install minisat"),
        ("minizinc", "apt install minizinc flatzinc"),
        ("glpk", "apt install glpk-utils"),
    ] {
        let mut sweep = lab.command(&format!("sweep --algorithms csp,{name} -n 8 --out run"));
        let ran = Ran::of(sweep.env("PATH", lab.path("")));
        assert!(ran.status == Some(2) && ran.stderr.contains(advice), "{ran:?}");
        assert!(!lab.path("run").exists());
    }
}

#[test]
fn each_built_in_solver_has_a_title() {
    let entries = Lab::new().json("algorithms cadical kissat minisat minizinc glpk");
    assert_eq!(entries.as_array().unwrap().len(), 5);
    for entry in entries.as_array().unwrap() {
        let title = entry["title"].as_str().unwrap().to_lowercase();
        assert!(title.ends_with(&format!(" {}", entry["name"].as_str().unwrap())), "{title}");
    }
}

#[cfg(unix)]
#[test]
fn a_users_program_does_not_get_the_title_of_the_built_in_one_with_its_name() {
    let lab = Lab::new();
    lab.ok(r#"sweep --program "cadical=sh -c 'echo UNSAT' {dimacs}" -n 3 --trials 2 --out run"#);
    let page = lab.read("run/report.html");
    assert!(page.contains("A general solver knows nothing about queens"));
    assert!(!page.contains("CaDiCaL"));
}

#[test]
fn an_experiment_cannot_choose_the_command_of_a_built_in_solver() {
    let lab = Lab::new();
    lab.write("path.toml", "algorithms = ['minizinc:solver=./mine.msc']");
    lab.refused("sweep path.toml", "`solver`");
    lab.write("command.toml", "algorithms = ['cadical']\nprogram = { cadical = 'mine {dimacs}' }");
    lab.refused("sweep command.toml", "never starts a program");
}

#[cfg(unix)]
const ALWAYS_UNSATISFIABLE: &str =
    r#"--program "liar=sh -c 'echo s UNSATISFIABLE; exit 20' {dimacs}""#;

#[cfg(unix)]
#[test]
fn a_claim_is_counted_and_a_verified_board_contradicts_it() {
    let lab = Lab::new();
    let sweep = format!("sweep {ALWAYS_UNSATISFIABLE} --algorithms csp --trials 3 --overwrite");
    let ran = lab.ok(&format!("{sweep} -n 3 --out true"));
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    assert_eq!(lab.csv("true/summary.csv")[1]["proved_unsolvable"], "3");

    let ran = lab.ok(&format!("{sweep} -n 8 --fixed a1 --out false"));
    assert!(ran.stderr.contains("no solution, but csp found one"), "{}", ran.stderr);
    let page = lab.read("false/report.html");
    assert!(page.contains("contradiction") && !page.contains("No solution exists"));
}

/// The program denies only one instance, and the other combination solves only some of them. So the
/// totals show nothing.
#[cfg(unix)]
#[test]
fn a_contradiction_on_one_random_instance_is_found_even_in_shards() {
    let lab = Lab::new();
    let plan = "-n 8 --random-blocked 3 --trials 12 --algorithms steepest:sideways=9";
    lab.ok(&format!("sweep {plan} --out first"));
    let trials = lab.csv("first/trials.csv");
    let seed_of = |stop: &str| &trials.iter().find(|trial| trial["stop"] == stop).unwrap()["seed"];

    for (stop, is_contradicted) in [("solved", true), ("sideways-limit", false)] {
        let seed = seed_of(stop);
        let script = format!("if [ $0 = {seed} ]; then echo UNSAT; fi");
        let program = format!(r#"--program 'liar=sh -c "{script}" {{seed}} {{dimacs}}'"#);
        for shard in ["0/2", "1/2"] {
            lab.ok(&format!("sweep {plan} {program} --summary-only --out {stop} --shard {shard}"));
        }
        let warnings = lab.ok(&format!("merge {stop} --out {stop}")).stderr;
        let evidence = format!("with seed {seed}, has no solution");
        assert_eq!(warnings.contains(&evidence), is_contradicted, "{warnings}");
        assert_eq!(warnings.contains("contradiction"), is_contradicted, "{warnings}");
    }
}

#[cfg(unix)]
#[test]
fn a_contradiction_is_found_in_a_sweep_that_gained_the_solver_later() {
    let lab = Lab::new();
    let sweep = "sweep -n 8 --random-blocked 3 --trials 4 --algorithms csp --out run";
    lab.ok(sweep);
    let warnings = lab.ok(&format!("{sweep} {ALWAYS_UNSATISFIABLE}")).stderr;
    assert!(warnings.contains("4 of 4 instances have no solution, but csp solved 4"), "{warnings}");
}

#[cfg(unix)]
#[test]
fn a_trials_model_is_the_one_that_export_writes_and_it_is_removed() {
    let lab = Lab::new();
    let problem = "-n 6x7 --random-blocked 5 --seed 42";
    // The user's program may have the name of a built-in one.
    let program = r#"--program 'cadical=sh -c "cp $0 seen; echo $0 > path; exit 1" {dimacs}'"#;
    let crash = lab.run(&format!("solve {problem} {program} --set encoding=product")).stderr;
    let exported = lab.ok(&format!("export {problem} --to dimacs --encoding product")).stdout;
    assert_eq!(lab.read("seen"), exported);
    assert!(!lab.path(lab.read("path").trim()).exists());

    let (_, repeat) = crash.split_once("    harness ").unwrap();
    lab.ok(repeat.split_once(" && ").unwrap().0);
    assert_eq!(lab.read("model.cnf"), exported);
}
