"""What the lab's views share: their words, their layout, and a server that may go away."""

import re

import pytest
from lab_page import Lab
from playwright.sync_api import expect

EXPERIMENT = "experiment?algorithms=random-best:restarts=2,tabu&sizes=6,8&trials=50"
LOST = "The lab is not answering"


@pytest.mark.parametrize(
    ("view", "selector", "words"),
    [
        ("search?size=8&algorithm=tabu&max-steps=1", ".notes", "(“Maximum steps” = 1) ran out"),
        ("search?size=8", ".notes", "another algorithm, set “Algorithm”"),
        ("search?size=8&algorithm=steepest:sideways=99", ".notes", "the parameter order=random"),
        ("search?size=1001", ".error", "choose a smaller board"),
        ("board?board=a1 c2 on 4x4", ".sentence", "“Queens” = 2 if you meant that many"),
        (
            "experiment?algorithms=tabu&sizes=8&trials=9&max-steps=1",
            ".notes",
            "“Maximum steps” = 1",
        ),
    ],
)
def test_a_message_calls_a_field_by_its_label(lab, view, selector, words):
    lab.open(view)
    expect(lab.shown(selector)).to_contain_text(words)
    expect(lab.shown(selector)).not_to_contain_text(re.compile(r"--|harness|command|file"))


@pytest.mark.parametrize("view", ["board", "search?size=8&rival=genetic", EXPERIMENT])
def test_a_narrow_dark_window_holds_each_view_and_no_help_hides_in_a_tooltip(lab, view):
    lab.page.set_viewport_size({"width": 360, "height": 700})
    lab.open(view)
    expect(lab.shown(":is(.queen, .drawing svg)").first).to_be_visible()
    root = lab.page.locator("html")
    assert root.evaluate("root => root.scrollWidth <= root.clientWidth")
    expect(lab.page.locator("[title]")).to_have_count(0)
    lab.press("Switch between light and dark")
    expect(lab.page.locator("body")).to_have_css("background-color", "rgb(21, 24, 28)")


def test_a_folder_is_explored_by_keys_and_left_as_it_was(page, serve, harness, tmp_path):
    folder = tmp_path / "<b>run"
    harness("sweep --algorithms stochastic,annealing --sizes 6 --trials 200 --out '<b>run'")
    files = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    lab = Lab(page, serve(folder.name)[0])
    lab.open()
    expect(lab.shown("h2").first).to_have_text("<b>run")
    page.get_by_role("radio").first.press("ArrowDown")
    expect(lab.shown(".picker p")).to_contain_text("annealing on 6x6")
    page.reload()
    lab.shown(".bars rect").first.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(lab.shown(".lane h2")).to_have_text("Simulated annealing")
    assert files == {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_reload_shows_what_has_run_in_the_folder_since(page, serve, harness):
    sweep = "sweep --algorithms stochastic --sizes 6 --out run --trials"
    harness(f"{sweep} 20")
    lab = Lab(page, serve("run")[0])
    lab.open()
    expect(lab.shown(".status")).to_have_text("20 trials")
    harness(f"{sweep} 50")
    page.reload()
    expect(lab.shown(".status")).to_have_text("50 trials")


def test_a_lost_server_is_said_plainly(page, serve):
    url, process = serve()
    lab = Lab(page, url)
    lab.open()
    expect(lab.shown(".sentence")).to_be_visible()
    expect(page.get_by_text(LOST)).to_be_hidden()
    process.terminate()
    process.wait()
    lab.type("seed", "7")
    expect(page.get_by_text(LOST)).to_be_visible()
    serve(port=url.rstrip("/").rpartition(":")[2])
    lab.press("Try again")
    expect(lab.shown(".command")).to_contain_text("--seed 7")


def test_the_server_keeps_a_stopped_sweep_over_a_reload(page, serve):
    lab = Lab(page, serve()[0])
    lab.open("experiment?algorithms=random-best&sizes=6&trials=1e13")
    status = lab.shown(".status")
    expect(status).to_have_text(re.compile("Running: [1-9]"))
    lab.press("Stop")
    page.reload()
    expect(status).to_have_text(re.compile("Stopped: [1-9]"))


def test_a_server_lost_while_the_page_loads_fails_no_script(page, serve):
    lab = Lab(page, serve()[0])
    lab.page.route("**/api/setup", lambda route: route.abort())
    lab.open()
    expect(lab.page.get_by_text(LOST)).to_be_visible()
    lab.page.unroute("**/api/setup")
    lab.press("Try again")
    expect(lab.shown(".sentence")).to_be_visible()


@pytest.mark.parametrize("button", ["The summary (CSV)", "Continue"])
def test_a_lost_server_leaves_the_results_and_says_why_nothing_happens(page, serve, button):
    url, process = serve()
    lab = Lab(page, url)
    lab.open("experiment?algorithms=random-best&sizes=6&trials=1e13")
    expect(lab.shown(".status")).to_have_text(re.compile("Running: [1-9]"))
    with page.expect_response("**/api/settle"):
        lab.press("Stop")
    process.terminate()
    process.wait()
    lab.press(button)
    expect(page.get_by_text(LOST)).to_be_in_viewport()
    expect(page.locator("#lost")).to_contain_text("an experiment will have to run again")
    expect(lab.shown(".status")).to_contain_text("Stopped")
    expect(lab.shown("[data-name=steps-distribution]")).to_be_visible()
