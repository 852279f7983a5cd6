"""The lab's Search view."""

import re

import nqueens as nq
import pytest
from lab_page import saved_by
from playwright.sync_api import expect


def readout(place, name):
    return place.locator(f".readouts div:has(dt:text-is('{name}')) dd")


def test_one_click_sets_a_search_moving(lab, harness):
    requests = []
    lab.page.on("request", lambda request: requests.append(request.url))
    lab.open()
    lab.press("Play")
    expect(lab.page.get_by_role("slider")).not_to_have_attribute("aria-valuenow", "0")
    replay = harness(lab.command(), as_json=True)
    expect(lab.shown(".lane header")).to_contain_text(f"Solved after {replay['steps']} steps")
    costs = [state["cost"] for state in replay["trace"]]
    assert [state.cost for state in lab.python_result().trace] == costs
    assert all(request.startswith((lab.url, "blob:", "data:")) for request in requests)


def test_the_first_click_after_an_edit_acts(lab):
    lab.open()
    lab.type("seed", "x")
    expect(lab.shown(".error")).to_be_visible()
    lab.type("seed", "7")
    expect(lab.shown(".command")).to_contain_text("--seed 7 ")
    lab.press("Step")
    expect(readout(lab.shown(".lane"), "step")).to_have_text("1")
    lab.page.keyboard.press("Space")
    expect(lab.button("Pause")).to_be_visible()


def test_space_plays_after_a_click_on_any_button(lab):
    lab.open("search?algorithm=annealing&size=20")
    lab.press("Try another seed")
    expect(lab.button("Pause")).to_be_visible()
    seed = lab.shown("[name=seed]").input_value()
    lab.page.keyboard.press("Space")
    expect(lab.button("Play")).to_be_visible()
    expect(lab.shown("[name=seed]")).to_have_value(seed)


def test_a_slow_search_says_so_and_stops(lab):
    lab.open("search?algorithm=backtracking&size=100&max-steps=1e18")
    expect(lab.page.get_by_text("Searching…")).to_be_visible()
    lab.press("Stop")
    expect(lab.shown(".blank")).to_contain_text("You stopped the search")
    expect(lab.page.get_by_text("Searching…")).to_be_hidden()
    lab.type("size", "6")
    expect(lab.shown(".lane header")).to_contain_text("Solved")


def test_the_form_is_the_registrys_and_the_address_holds_it(lab):
    lab.open()
    algorithms = nq.algorithms()
    options = lab.shown("[name=algorithm] optgroup option")
    expect(options.first).to_be_attached()
    titles = options.evaluate_all("options => options.map(option => [option.value, option.text])")
    assert len(titles) > 20
    assert all(algorithms[name]["title"] == title for name, title in titles)

    lab.field("algorithm").select_option(label="Genetic algorithm")
    fields = lab.shown(".parameters[data-algorithm=genetic] .field")
    expect(fields).to_have_count(len(algorithms["genetic"]["parameters"]))
    expect(fields.first).to_contain_text(re.compile("Population.*boards", re.IGNORECASE))
    lab.type("population", "30")
    expect(lab.shown(".lane header code")).to_have_text("genetic:population=30")
    expect(lab.shown(".words")).to_contain_text("A step is one generation")
    lab.page.reload()
    expect(lab.shown("[name=population]")).to_have_value("30")
    lab.page.go_back()
    expect(lab.shown(".lane header code")).to_have_text("genetic")


def test_a_parameter_outlasts_another_seed_and_another_algorithm(lab):
    lab.open("search?algorithm=hill-climbing:sideways=100&size=8")
    lab.type("seed", "5")
    expect(lab.shown(".command")).to_contain_text("random-best:sideways=100 -n 8 --seed 5")
    for algorithm, config in [("tabu", "tabu"), ("stochastic", "stochastic:sideways=100")]:
        lab.field("algorithm").select_option(algorithm)
        expect(lab.shown(".lane header code")).to_have_text(config)


def test_the_step_is_in_the_address_and_in_a_saved_pages(lab, tmp_path):
    lab.open("search?algorithm=steepest&size=8&seed=28&rival=")
    page = lab.page
    expect(lab.shown(".queen")).to_have_count(8)
    name, contents = saved_by(lab.button("Save the search as a page"))
    (tmp_path / name).write_bytes(contents)
    for address in [page.url, (tmp_path / name).as_uri()]:
        page.goto(address)
        lab.press("Step")
        page.keyboard.press("ArrowRight")
        page.reload()
        expect(readout(page, "step")).to_have_text("2")


def test_the_player_ends_on_the_count_of_its_command(lab, harness):
    lab.open("search?algorithm=steepest&size=8&seed=28")
    lab.press("To the end")
    assert harness(lab.command(), as_json=True)["evaluations"] == 225
    expect(readout(lab.shown(".lane"), "evaluations")).to_have_text("225")


def test_a_start_gives_way_to_an_algorithm_that_takes_none(lab):
    lab.open("board")
    lab.press("Search from here")
    lab.field("algorithm").select_option("csp")
    expect(lab.shown(".notes")).to_contain_text("csp cannot begin from the given board")
    expect(lab.shown(".lane header")).to_contain_text("Solved")
    lab.page.go_back()
    expect(lab.shown(".lane header code")).to_have_text("steepest")
    lab.field("start").fill("")
    expect(lab.shown(".command")).to_have_text(re.compile("steepest -n 8 --seed 1 --trace$"))
    expect(lab.shown(".error")).to_have_count(0)


@pytest.mark.parametrize("problem", ["", "&random-blocked=5"])
def test_a_race_has_one_start_and_no_notice(lab, problem):
    lab.open(f"search?algorithm=steepest&size=8&seed=5&rival=annealing{problem}")
    expect(lab.shown(".lane h2")).to_have_text(
        ["Steepest-ascent hill climbing", "Simulated annealing"]
    )
    first, second = (
        lane.locator(".queen").evaluate_all("queens => queens.map(queen => queen.style.translate)")
        for lane in lab.shown(".lane").all()
    )
    assert first == second
    expect(lab.shown(".notes li")).to_have_count(0)


def test_a_race_says_why_its_starts_differ_and_names_both_searches(lab):
    lab.open("search?algorithm=steepest&size=8&seed=5&rival=genetic")
    expect(lab.shown(".notes")).to_contain_text("For genetic, that board is one of a population")
    lab.field("rival").select_option("backtracking")
    expect(lab.shown(".notes")).to_contain_text("cannot begin from the same board")
    lab.open("search?algorithm=steepest&size=8&rival=steepest:sideways=5")
    expect(lab.shown(".curve .key span")).to_have_text(
        ["cost of steepest", "cost of steepest:sideways=5"]
    )
    lab.open("search?algorithm=steepest:restarts=1&size=8&rival=stochastic:restarts=x")
    expect(lab.shown("[aria-invalid]")).to_have_value("x")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("sideways", "many", "many is not a whole number"),
        ("size", "0", "0 is too small"),
        ("seed", "<img src=x>", "<img src=x> is not a whole number"),
        ("start", "[1,99,x]", "x"),
        ("start", "boards.txt", "boards.txt is not a board. Type or paste one in its place."),
        ("max-steps", "many", "many is not a whole number"),
        ("queens", "9", "9 queens"),
        ("random-fixed", "99", "“Random fixed queens” = 99 with 8 queens on 8x8"),
    ],
)
def test_bad_input_is_explained_under_its_field(lab, name, text, message):
    lab.open()
    expect(lab.shown(".sentence")).to_be_visible()
    lab.type(name, text)
    for _ in ["as typed", "after a reload"]:
        error = lab.shown(f".field:has([name={name}]) + .error")
        expect(error).to_contain_text(message)
        expect(error).not_to_contain_text(re.compile(r"--|-n\b|command|file"))
        lab.page.reload()


def test_on_a_phone_the_search_is_in_view_while_a_field_changes(phone):
    phone.open()
    expect(phone.button("Play")).to_be_in_viewport(ratio=1)
    phone.type("seed", "7")
    expect(phone.shown(".command")).to_contain_text("--seed 7 ")
    board = phone.shown("rect.light").bounding_box()
    assert 0 <= board["y"] < phone.shown(".drawer").bounding_box()["y"] - board["height"]


def test_a_finger_on_the_curve_changes_the_step_unless_it_scrolls(touchscreen):
    lab = touchscreen
    # In a window of this height, the curve is in view before and after the swipe.
    lab.page.set_viewport_size({"width": 390, "height": 1100})
    lab.open("search?algorithm=steepest&size=8&seed=28")
    curve = lab.page.get_by_role("slider")
    last_step = int(curve.get_attribute("aria-valuemax"))

    def point_of(step, lower=0):
        box = curve.bounding_box()
        return box["x"] + box["width"] * step / last_step, box["y"] + box["height"] / 2 + lower

    lab.touch([point_of(1)])
    expect(curve).to_have_attribute("aria-valuenow", "1")
    expect(lab.page).to_have_url(re.compile("step=1"))
    lab.swipe_up(*point_of(2))
    expect(curve).to_have_attribute("aria-valuenow", "1")
    # The finger drags to the right. Then it slips down, and returns to where it began.
    lab.touch([point_of(2)], [point_of(2.8)], [point_of(2.8, lower=40)], [point_of(2, lower=40)])
    expect(curve).to_have_attribute("aria-valuenow", "2")
    expect(lab.page).to_have_url(re.compile("step=2"))
    lab.touch(*([point_of(0.2, lower), point_of(1, lower)] for lower in [0, 2, 4]))
    expect(curve).to_have_attribute("aria-valuenow", "2")


def test_a_search_is_set_up_and_played_by_keys_alone(lab):
    lab.open()
    expect(lab.shown(".sentence")).to_be_visible()
    for _ in range(20):
        lab.page.keyboard.press("Tab")
        if lab.shown("[name=size]:focus").count():
            break
    lab.page.keyboard.type("12")
    lab.page.keyboard.press("Enter")
    expect(lab.shown(".queen")).to_have_count(12)
    expect(lab.page.get_by_role("slider")).not_to_have_attribute("aria-valuenow", "0")
