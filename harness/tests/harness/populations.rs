//! The parameters of genetic search that choose survivors, and the final population of `solve`.

use std::collections::BTreeSet;

use nqueens_board::{Board, Rules};
use nqueens_player::player_page;
use serde_json::from_value;

use crate::common::Lab;

#[test]
fn the_final_population_is_listed_and_counted() {
    let lab = Lab::new();
    for (algorithm, size) in
        [("genetic", 16), ("local-beam:width=5", 5), ("memetic:population=40", 40)]
    {
        let solve = format!("solve -n 10 --algorithm {algorithm} --seed 2 --trace");
        let result = lab.json(&solve);
        let boards: Vec<Vec<u32>> = from_value(result["final_population"].clone()).unwrap();
        let cost = |rows: &Vec<u32>| Board::new(rows.clone()).unwrap().view().cost(Rules::Classic);
        let costs: Vec<u64> = boards.iter().map(cost).collect();
        let distinct = boards.iter().collect::<BTreeSet<_>>().len();
        let solutions = costs.iter().filter(|&&cost| cost == 0).count();
        assert!(boards.len() == size && costs.is_sorted() && solutions > 0);
        assert_eq!(result["final_population_costs"], serde_json::json!(costs));
        assert_eq!(result["final_population_distinct"], distinct);
        assert_eq!(result["final_population_solutions"], solutions);

        let trace = result["trace"].as_array().unwrap();
        assert!(trace.iter().all(|state| state["mean_cost"].is_f64()));
        assert_eq!(
            trace[trace.len() - 1]["mean_cost"],
            costs.iter().sum::<u64>() as f64 / size as f64
        );

        let text = lab.ok(&solve).stdout;
        assert!(
            text.contains(&format!("{size} boards, {distinct} distinct, {solutions} solution"))
        );
        assert!(text.contains(&format!("     0  {:?}\n", boards[0])), "{text}");
    }
    assert!(
        lab.json("solve -n 8 --algorithm annealing --seed 1").get("final_population").is_none()
    );
}

#[test]
fn a_page_for_a_notebook_keeps_only_the_best_of_a_large_population() {
    let solve = "solve -n 100 --algorithm genetic:population=900:generations=1 --seed 1 --trace";
    let result = Lab::new().json(solve);
    let page = player_page(&result.to_string()).unwrap();
    let has_board = |place: usize| page.contains(&result["final_population"][place].to_string());
    assert!(has_board(0) && has_board(199) && !has_board(899));
}

#[test]
fn the_elite_and_the_children_can_be_shares() {
    let lab = Lab::new();
    let solve = "solve -n 30 --seed 1 --algorithm genetic:population=50:generations=4";
    for (values, children) in
        [("elite=10%", 45), ("elite=0%", 50), ("survivors=best:children=20%", 10)]
    {
        assert_eq!(lab.json(&format!("{solve}:{values}"))["evaluations"], 50 + 4 * children);
    }
    lab.refused(&format!("{solve}:elite=100%"), "below `population`");
    lab.refused(&format!("{solve}:survivors=steady:children=51"), "at most `population`");
    lab.refused(&format!("{solve}:selection=best-two:tournament-size=1"), "at least 2");
}
