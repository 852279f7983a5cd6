"""The models and the built-in names, with the real CaDiCaL, MiniSat, MiniZinc and GLPK."""

import csv
import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
HARNESS = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve() / "debug" / "harness"
SAT_ENCODINGS = ["pairwise", "sequential", "binary", "commander", "product"]
SOLVERS = ["cadical", "minisat", "minizinc", "minizinc:encoding=boolean", "glpk"]
PROBLEMS = [
    "-n 1",
    "-n 3",
    "-n 7",
    "-n 6x4",
    "-n 3x6",
    "-n 4 --queens 3",
    "-n 3x5 --queens 2 --fixed b2",
    "-n 4x3 --queens 2 --blocked 'a1 a2 a3 a4 b2'",
    "-n 7 --fixed b4",
    "-n 4x6 --blocked 'a1 b2 c4'",
    "-n 5 --blocked 'a1 a2 a3 a4 a5'",
    "--instance blocked.param",
    "-n 8 --rules no-three-in-line",
    "-n 3x7 --rules no-three-in-line --fixed a1",
    "-n 5 --queens 4 --rules no-three-in-line --fixed a1 --blocked c2",
]


@pytest.fixture(scope="module", autouse=True)
def built():
    subprocess.run(["cargo", "build", "--quiet", "--bin", "harness"], cwd=ROOT, check=True)


@pytest.fixture(autouse=True)
def in_a_scratch_folder(built, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("blocked.param").write_text("letting n = 5\nletting blocks = [[1,1], [2,4], [3,3]]\n")


def run(*command, text=None):
    return subprocess.run(command, input=text, capture_output=True, text=True, timeout=300)


def harness(line, status=0):
    ran = run(HARNESS, *shlex.split(line))
    assert ran.returncode == status, ran.stdout + ran.stderr
    return ran


def result(line):
    return json.loads(harness(f"{line} --format json").stdout)


def rows_of(path):
    with Path(path).open(newline="") as file:
        return list(csv.DictReader(file))


def solutions(problem):
    """Each is the sorted list of its queens' rows and columns."""
    boards = result(f"count --list {problem}")["boards"]
    return sorted(
        sorted((row, column) for column, row in enumerate(board) if row is not None)
        for board in boards
    )


def all_by_cadical(exported):
    """Each board that it finds is then forbidden, until there is none."""
    squares = {
        variable: (row, column)
        for row, variables in enumerate(exported["squares"])
        for column, variable in enumerate(variables)
    }
    _, clauses = re.split(r"^p cnf.*\n", exported["model"], flags=re.MULTILINE)
    boards = []
    while True:
        header = f"p cnf {exported['variables']} {exported['constraints'] + len(boards)}\n"
        ran = run("cadical", "-q", "--strict", text=header + clauses)
        if ran.returncode == 20:
            return sorted(boards)
        assert ran.returncode == 10, ran.stderr
        literals = [int(word) for word in re.findall(r"-?\d+", ran.stdout)]
        boards.append(sorted(squares[literal] for literal in literals if literal in squares))
        opposite = [-literal for literal in literals if abs(literal) in squares]
        clauses += " ".join(map(str, opposite)) + " 0\n"


def all_by_minizinc(exported):
    Path("model.mzn").write_text(exported["model"])
    ran = run("minizinc", "--solver", "gecode", "--all-solutions", "--non-unique", "model.mzn")
    assert ran.stdout.endswith(("==========\n", "=====UNSATISFIABLE=====\n")), ran.stderr
    lists = re.findall(r"queens = (.*)", ran.stdout)
    return sorted(sorted(squares_in(r"\((\d+), (\d+)\)", queens)) for queens in lists)


def all_by_glpk(exported):
    model = exported["model"]
    boards = []
    while True:
        Path("model.lp").write_text(model)
        assert run("glpsol", "--lp", "model.lp", "--output", "answer").returncode == 0
        answer = Path("answer").read_text()
        if "INTEGER EMPTY" in answer:
            return sorted(boards)
        queens = squares_in(r"q_(\d+)_(\d+) +\* +1 ", answer)
        boards.append(sorted(queens))
        total = " + ".join(f"q_{row}_{column}" for row, column in queens)
        model = model.replace("Binary", f" not{len(boards)}: {total} <= {len(queens) - 1}\nBinary")


def squares_in(pattern, text):
    return [(int(row), int(column)) for row, column in re.findall(pattern, text)]


@pytest.mark.parametrize("order", ["", "--seed 5"])
@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_solutions_of_every_model_are_those_that_count_lists(problem, order):
    expected = solutions(problem)
    export = f"export {problem} {order} --to"
    for encoding in SAT_ENCODINGS:
        assert all_by_cadical(result(f"{export} dimacs --encoding {encoding}")) == expected
    for encoding in ["all-different", "boolean"]:
        assert all_by_minizinc(result(f"{export} minizinc --encoding {encoding}")) == expected
    assert all_by_glpk(result(f"{export} lp")) == expected


@pytest.mark.parametrize("problem", PROBLEMS)
def test_each_built_in_solver_gives_the_right_verdict(problem):
    stop = "solved" if solutions(problem) else "no-solution"
    ran = harness(f"sweep --algorithms {','.join(SOLVERS)} {problem} --trials 2 --out run")
    assert [trial["stop"] for trial in rows_of("run/trials.csv")] == [stop] * 2 * len(SOLVERS)
    assert "warning" not in ran.stderr and "note" not in ran.stderr


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_seed_repeats_a_trial_and_other_seeds_give_other_boards(solver):
    harness(f"sweep --algorithms {solver} -n 10 --trials 4 --boards --out run")
    trials = rows_of("run/trials.csv")
    assert len({trial["board"] for trial in trials}) > 1
    again = harness(f"solve --algorithm {solver} -n 10 --seed {trials[3]['seed']} --notation list")
    assert re.findall(r"\d+", trials[3]["board"]) == re.findall(
        r"\d+", re.search(r"\[.*\]", again.stdout)[0]
    )


def test_the_solvers_find_the_same_phase_transition_as_exact_search():
    plan = "-n 8 --random-diagonals 2,6,10 --trials 20"
    ran = harness(f"sweep --algorithms csp,cadical,minisat,glpk {plan} --out run")
    assert "contradiction" not in ran.stderr
    stops = {}
    for trial in rows_of("run/trials.csv"):
        stops.setdefault(trial["algorithm"], []).append(trial["stop"])
    assert set(stops["csp"]) == {"solved", "no-solution"}
    assert stops["cadical"] == stops["minisat"] == stops["glpk"] == stops["csp"]
    findings = harness("report run").stdout
    assert "For `cadical` on 8x8, the share of solvable instances falls" in findings
    assert "cadical" in Path("run/report/share-solvable-by-random-diagonals.svg").read_text()


def test_an_instance_with_one_solution_keeps_its_interval():
    assert len(solutions("-n 8 --fixed 'a1 b5'")) == 1
    ran = harness("sweep --algorithms cadical -n 8 --fixed 'a1 b5' --trials 30 --out run")
    assert "warning" not in ran.stderr
    assert rows_of("run/summary.csv")[0]["success_rate_low"]


def test_an_experiment_file_may_name_a_solver_and_its_folder_can_be_extended():
    Path("plan.toml").write_text(
        'algorithms = ["minisat"]\nsizes = [8]\nset = { encoding = ["binary", "product"] }\n'
    )
    harness("sweep plan.toml --trials 3 --out run")
    assert "continuing" in harness("sweep run/experiment.toml --trials 5 --out run").stderr
    assert [combination["successes"] for combination in rows_of("run/summary.csv")] == ["5", "5"]
    page = Path("run/report.html").read_text()
    assert "This command repeats the experiment" in page
    assert "The SAT solver MiniSat" in page


@pytest.mark.parametrize(
    "command",
    [
        "cadical {dimacs}",
        "minisat {dimacs} /dev/fd/1",
        "minizinc --statistics {minizinc}",
        # Never give glpsol /dev/stdout. It deletes its output first, and root may delete that link.
        "glpsol --lp {lp} -o {answer}",
        "glpsol --lp {lp} --write {answer}",
    ],
)
def test_any_solver_needs_only_a_command(command):
    harness(f"sweep --program 'mine={command}' -n 3,12 --trials 1 --out run")
    assert [trial["stop"] for trial in rows_of("run/trials.csv")] == ["no-solution", "solved"]


def test_a_solver_that_keeps_its_answer_to_itself_is_explained():
    ran = harness("solve -n 8 --program 'mine=minisat {dimacs}'", status=1)
    assert "gives no assignment" in ran.stderr


def test_a_solver_that_minizinc_lacks_is_refused_before_any_work():
    ran = harness("sweep --algorithms minizinc:solver=absent -n 8 --out run", status=2)
    assert "minizinc --solvers" in ran.stderr
    assert not Path("run").exists()


def test_a_trial_that_meets_its_limit_leaves_no_files(tmp_path, monkeypatch):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    ran = harness("solve -n 50 --algorithm minizinc:encoding=boolean --seed 1 --timeout 0.6s", 1)
    assert "timeout" in ran.stdout
    assert not list(temporary.iterdir())


def test_check_reads_the_answer_to_an_exported_model():
    for flags, solver, form in [
        ("dimacs --encoding sequential", ["cadical", "-q"], "--from sat"),
        ("minizinc", ["minizinc", "-"], ""),
    ]:
        answer = run(*solver, text=harness(f"export -n 8 --to {flags}").stdout).stdout
        Path("answer.txt").write_text(answer)
        harness(f"check answer.txt -n 8 {form}")
