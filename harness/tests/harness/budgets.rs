//! Budgets that grow with the board.

use crate::common::Lab;

#[test]
fn a_formula_gives_each_size_its_own_budget() {
    let lab = Lab::new();
    let sweep = "sweep --algorithms annealing --trials 3 --out out";
    lab.ok(&format!("{sweep} --sizes 20 --max-steps '2 * N'"));
    assert!(lab.read("out/experiment.toml").contains("max-steps = \"2n\""));
    assert_eq!(lab.results("out")["summary.json"]["format_version"], 3);

    // The folder keeps the formula, so it can grow by a size, but it takes no other budget.
    lab.ok("sweep out/experiment.toml --sizes 20,30 --out out");
    lab.refused(
        &format!("{sweep} --sizes 20,30 --max-steps 40"),
        "from --max-steps 2n to --max-steps 40",
    );
    let rows = lab.csv("out/trials.csv");
    let steps: Vec<_> = rows.iter().map(|row| row["steps"].as_str()).collect();
    assert_eq!(steps, ["40", "40", "40", "60", "60", "60"]);

    let solve = format!("solve --algorithm annealing -n 30 --seed {}", rows[5]["seed"]);
    let result = lab.json(&format!("{solve} --max-steps 2n"));
    assert_eq!(result, lab.json(&format!("{solve} --max-steps 60")));
    assert_eq!(result["cost"].to_string(), rows[5]["cost"]);
    assert_eq!(lab.json(&format!("{solve} --max-evaluations n^2/9"))["evaluations"], 100);
}

#[test]
fn a_bad_formula_is_refused_with_the_fix() {
    let lab = Lab::new();
    for command in ["solve -n 8", "sweep --sizes 100,8"] {
        lab.refused(&format!("{command} --max-steps n+1"), "write it like n, 2n");
        lab.refused(&format!("{command} --max-steps 10%"), "is not a whole number");
        lab.refused(&format!("{command} --max-evaluations n/10"), "n/10 is 0 for n = 8");
    }
    assert_eq!(lab.json("solve -n 8 --max-steps n^99")["solved"], true);
}
