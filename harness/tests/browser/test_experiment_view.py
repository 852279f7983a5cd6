"""The lab's Experiment view."""

import csv
import io
import re

import pytest
from lab_page import saved_by
from PIL import Image
from playwright.sync_api import expect

SWEEP = "algorithms=random-best:restarts=2&sizes=6&set=sideways=0,5&trials=500&seed=1&theory=true"
ENDLESS = "algorithms=random-best&sizes=6&trials=1e13"
RUNNING = re.compile("Running: [1-9]")


def trials_run(lab):
    return int(lab.shown(".status").inner_text().split()[1].replace(",", ""))


def finish(lab):
    expect(lab.shown(".status")).to_contain_text("Finished")


def watch_a_bar(lab, measure):
    """Plays a trial of the chart's last bar, and gives the bar's label."""
    bar = lab.shown(f"[data-name={measure}-distribution] .bars rect").last
    label = bar.get_attribute("aria-label")
    bar.click()
    expect(lab.shown(".stage:not(.stale) .origin")).to_be_visible()
    return label


def test_the_first_experiment_leads_with_findings_and_a_comparison(lab, harness, tmp_path):
    lab.open("experiment")
    lab.tick("random-best", False)
    lab.tick("tabu")
    lab.type("trials", "20")
    lab.press("Run")
    finish(lab)
    expect(lab.shown(".findings")).to_contain_text("On 32x32, all 3 settings solved every trial.")
    # Every trial was solved, so the success rate would be a flat line.
    chart = lab.shown(".chart").first
    expect(chart).to_have_attribute("data-name", "evaluations-per-solution-by-n")
    expect(chart).to_contain_text(re.compile(r"random-restart\s+annealing\s+tabu"))
    expect(chart).to_be_in_viewport()
    lab.field("measure").select_option("time per solution")
    lab.page.reload()
    expect(chart).to_have_attribute("data-name", "time-per-solution-by-n")

    name, contents = saved_by(chart.get_by_role("button", name="SVG"))
    assert name == "time-per-solution-by-n.svg" and b"tabu" in contents
    _, contents = saved_by(chart.get_by_role("button", name="PNG"))
    assert Image.open(io.BytesIO(contents)).width == 2700

    harness(f"{lab.command()} --out run")
    summary = csv.DictReader((tmp_path / "run/summary.csv").read_text().splitlines())
    _, contents = saved_by(lab.button("Save the table"))
    table = csv.DictReader(contents.decode("utf-8-sig").splitlines())
    for shown, row in zip(table, summary, strict=True):
        expected = float(row["evaluations_per_solution"])
        assert float(shown["Evaluations per solution"]) == pytest.approx(expected, rel=0.01)


def test_an_experiment_leads_to_its_trials_and_files(lab, harness, tmp_path):
    lab.open(f"experiment?{SWEEP}")
    expect(lab.shown(".status")).to_have_text("Finished: 1,000 trials.")
    harness(f"{lab.command()} --out run")
    exact = lab.python_result().summary.exact_success_rate[1]
    expect(lab.shown("tbody tr").last).to_contain_text(f"({100 * exact:.1f})")
    expect(lab.shown("[data-name=success-rate-by-trials]")).to_contain_text("exact")
    _, histograms = saved_by(lab.button("The histograms (CSV)"))
    assert histograms == (tmp_path / "run/distributions.csv").read_bytes()

    lab.shown("tbody tr").last.click()
    chosen = lab.shown(".picker p")
    expect(chosen).to_contain_text("sideways=5")
    rows = [*csv.DictReader((tmp_path / "run/trials.csv").read_text().splitlines())][500:]
    for measure in ["steps", "restarts"]:
        label = watch_a_bar(lab, measure)
        row = rows[int(re.search(r"trial (\d+)", lab.shown(".origin").inner_text())[1])]
        replay = harness(lab.command(), as_json=True)
        assert [replay["seed"], replay[measure]] == [int(row["seed"]), int(row[measure])]
        assert f"{'solved' if replay['solved'] else 'failed'} after {replay[measure]} " in label
        lab.visit("Board")
        lab.visit("Search")
        lab.press("Back to the results")
        expect(chosen).to_contain_text("sideways=5")


def test_a_drawn_instance_plays_with_its_blocked_squares(lab, harness):
    lab.open("experiment?algorithms=csp&sizes=8&random-blocked=5,12&trials=50&combination=1")
    finish(lab)
    watch_a_bar(lab, "steps")
    blocked = harness(lab.command(), as_json=True)["blocked"]
    assert lab.shown("g > .blocked").get_attribute("d").count("M") == len(blocked) == 12


def test_a_second_click_on_stop_loses_nothing(lab):
    lab.open(f"experiment?{ENDLESS}")
    status = lab.shown(".status")
    expect(status).to_contain_text(re.compile(r"Time left: about [\d,]+ (day|year)s"))
    before = trials_run(lab)
    box = lab.button("Stop").bounding_box()
    for _ in range(2):
        lab.page.mouse.click(box["x"] + 20, box["y"] + 10, delay=80)
        lab.page.wait_for_timeout(120)
    expect(status).to_contain_text("Stopped")
    stopped = trials_run(lab)
    assert stopped >= before > 0
    lab.press("Continue")
    expect(status).to_have_text(re.compile(f"Running: (?!{stopped:,} )[1-9]"))
    assert trials_run(lab) > stopped


def test_stop_ends_a_long_trial_and_keeps_the_others(lab):
    lab.open("experiment?algorithms=stochastic,backtracking&sizes=100&trials=1&max-steps=1e18")
    expect(lab.shown(".status")).to_contain_text("Running")
    # The quick trial may not have had its turn yet. If so, the sweep goes on until it has.
    for _ in range(30):
        if lab.shown(".status").inner_text().startswith("Stopped: 1 of"):
            break
        lab.button(re.compile("Run|Continue")).click(force=True)
        lab.page.wait_for_timeout(1000)
        lab.press("Stop")
        lab.page.wait_for_timeout(1000)
    _, trials = saved_by(lab.button("Every trial (CSV)"))
    assert [row["algorithm"] for row in csv.DictReader(trials.decode().splitlines())] == [
        "stochastic"
    ]


def test_an_experiment_goes_on_behind_another_view_and_a_trial(lab):
    lab.open(f"experiment?{ENDLESS}")
    status = lab.page.locator(".toolbar .status")
    expect(status).to_have_text(RUNNING)
    for leave in [lambda: lab.visit("Board"), lambda: lab.press("Watch a trial")]:
        leave()
        expect(status).to_be_hidden()
        expect(status).not_to_have_text(status.text_content())
        lab.visit("Experiment")
        expect(status).to_have_text(RUNNING)


def test_the_command_and_the_button_follow_an_edit(lab):
    lab.open(f"experiment?{ENDLESS}")
    expect(lab.shown(".status")).to_have_text(RUNNING)
    lab.press("Stop")
    expect(lab.button("Continue")).to_be_visible()
    lab.type("trials", "1,000")
    expect(lab.shown(".command")).to_contain_text("--trials 1000")
    expect(lab.shown(".status")).to_contain_text("You have changed the experiment")
    lab.press("Run")
    expect(lab.shown(".status")).to_have_text("Finished: 1,000 trials.")


def test_a_refused_edit_leaves_the_sweep_going_and_a_reload_keeps_the_edit(lab):
    lab.open(f"experiment?{ENDLESS}")
    status = lab.shown(".status")
    expect(status).to_have_text(RUNNING)
    lab.type("sizes", "8x")
    lab.page.keyboard.press("Enter")
    expect(lab.shown("form .error")).to_contain_text("8x is not a size")
    expect(status).to_have_text(RUNNING)
    lab.type("sizes", "8 16")
    lab.page.reload()
    expect(lab.shown("[name=sizes]")).to_have_value("8,16")
    expect(status).to_have_text("Nothing has run yet.")


def test_the_chart_is_the_one_chosen_though_a_long_trial_is_running(lab):
    lab.open("experiment?algorithms=stochastic,backtracking&sizes=8,100&trials=1&max-steps=1e18")
    lab.field("measure").select_option("mean cost")
    expect(lab.shown(".picker + p").first).to_contain_text("cost of the best board")
    name, _ = saved_by(lab.button("The summary (CSV)"))
    assert name == "summary.csv"
    expect(lab.shown(".status")).to_contain_text("Running")


def test_a_parameter_belongs_to_its_algorithm_alone(lab):
    lab.open("experiment?algorithms=random-best&sizes=6&trials=9")
    finish(lab)
    lab.type("sideways", "0, 10, 100", within="[data-algorithm=random-best]")
    lab.tick("stochastic")
    lab.press("Run")
    expect(lab.shown("tbody tr")).to_have_count(4)
    assert len(lab.python_result().summary) == 4
    lab.tick("random-best", False)
    lab.press("Run")
    expect(lab.shown("tbody tr")).to_have_count(1)
    lab.tick("stochastic", False)
    lab.press("Run")
    expect(lab.shown("form .error")).to_have_text("Select at least one algorithm.")


def test_every_row_shows_and_says_if_it_is_cut_short_or_unfinished(lab):
    algorithms = "algorithms=random-restart,stochastic,tabu"
    lab.open(f"experiment?{algorithms}&sizes=6..10&trials=1e13&max-steps=3")
    expect(lab.shown("tbody tr")).to_have_count(15)
    expect(lab.shown("tbody tr").last).to_contain_text("tabu*†")
    expect(lab.shown(".caption")).to_contain_text(re.compile(r"mark \* means.*mark † means"))
    assert lab.shown(".table").evaluate("box => box.scrollHeight <= box.clientHeight")


@pytest.mark.parametrize(
    ("address", "message", "marked"),
    [
        ("algorithms=tabu&set=population=9", "no listed algorithm has population", []),
        ("algorithms=tabu:restarts=1,stochastic:restarts=abc", "unknown value abc", ["abc"]),
        ("algorithms=stochastic&set=sideways=1,abc", "abc is not a whole number", ["1,abc"]),
        ("algorithms=tabu&sizes=0", "0 is too small", ["0"]),
        ("algorithms=tabu,stochastic&sizes=4..600", "up to 1,000 combinations", []),
        # The page has no field of its own for this, but an address can hold it.
        ("algorithms=tabu&work-precision=x", "x is not a number", ["x"]),
    ],
)
def test_an_error_marks_its_cause(lab, address, message, marked):
    lab.open(f"experiment?{address}")
    expect(lab.shown("form .error")).to_contain_text(message, ignore_case=True)
    assert [field.input_value() for field in lab.shown("[aria-invalid]").all()] == marked


def test_charts_stay_live_under_the_focus(lab):
    lab.open(f"experiment?{ENDLESS}")
    expect(lab.shown(".status")).to_have_text(re.compile(r"Running: \d+,"))
    label = lab.page.evaluate(
        """() => {
            const bar = document.querySelector(".bars rect");
            bar.focus();
            return bar.ariaLabel;
        }"""
    )
    bar = lab.shown(".bars rect:focus")
    expect(bar).not_to_have_attribute("aria-label", label)
    expect(bar).to_have_attribute("aria-label", re.compile(f"{label.partition(' after')[2]}$"))
    expect(lab.shown(".readout").nth(1)).to_contain_text("Click it again to watch another")


def test_on_a_phone_the_chart_can_be_read_and_the_table_says_that_it_scrolls(phone):
    phone.open("experiment")
    phone.type("trials", "abc")
    phone.page.mouse.wheel(0, 900)
    phone.press("Run")
    error = phone.shown("form .error")
    expect(error).to_be_in_viewport()
    bar = phone.shown(".toolbar").bounding_box()
    assert error.bounding_box()["y"] > bar["y"] + bar["height"]
    phone.type("trials", "20")
    phone.press("Run")
    finish(phone)
    expect(phone.shown(".findings")).to_be_in_viewport()
    heights = phone.shown(".chart:visible text").evaluate_all(
        "texts => texts.map(text => 25 * Math.hypot(text.getScreenCTM().a, text.getScreenCTM().b))"
    )
    assert min(heights) >= 12
    expect(phone.shown(".scroll-hint")).to_contain_text("Scroll sideways")
