"""The player's page, in a file and in a notebook, and the pictures in CairoSVG."""

import io
import re

import cairosvg
import nqueens as nq
import pytest
from PIL import Image
from playwright.sync_api import expect

TEXTBOOK = "--start 45634565 --algorithm steepest --seed 1"
COSTS = """texts => Object.fromEntries(texts.map(text => [
    ["y", "x"].map(axis => Math.floor(text.getAttribute(axis) / 100)).join(),
    +text.textContent]))"""


@pytest.fixture
def play(page, harness, tmp_path):
    """Opens the page of a search, with no network, and gives its JSON."""

    def open_page(flags):
        harness(f"solve {flags} --trace --format html --output search.html")
        page.context.set_offline(True)
        page.goto((tmp_path / "search.html").as_uri())
        return harness(f"solve {flags} --trace=thin", as_json=True)

    return open_page


def test_buttons_keys_and_the_curve_move_through_a_search(page, play):
    page.clock.install()
    trace = play(TEXTBOOK)["trace"]
    sentence = page.locator(".sentence")
    for key, index in [("ArrowRight", 1), ("End", 7), ("ArrowLeft", 6), ("Home", 0)]:
        page.keyboard.press(key)
        expect(sentence).to_have_text(trace[index]["sentence"])
    for name, index in [("Step", 1), ("To the end", 7), ("Back", 6)]:
        page.get_by_role("button", name=name).click()
        expect(sentence).to_have_text(trace[index]["sentence"])

    curve = page.get_by_role("slider")
    curve.click(position={"x": curve.bounding_box()["width"] * 3 / 7, "y": 10})
    expect(sentence).to_have_text(trace[3]["sentence"])
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.clock.run_for(10_000)
    expect(sentence).to_have_text("Solved: no two queens attack each other.")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


@pytest.mark.parametrize(
    ("board", "flags"),
    [
        ("45634565", ""),
        ("[0,0,2,4,1,6,3]", "--rules no-three-in-line"),
        ("'[(0,1),(1,2),(2,1)]'", "-n 3x7"),
        ("[5,4,5]", "-n 6x3"),
    ],
)
def test_move_costs_are_those_of_check(page, play, harness, board, flags):
    play(f"--start {board} {flags} --algorithm min-conflicts --seed 1")
    table = harness(f"check {board} {flags} --successors", as_json=True)["successors"]
    costs = {
        f"{row},{column}": cost
        for row, line in enumerate(table)
        for column, cost in enumerate(line)
        if cost is not None
    }
    assert page.locator("text.cost").evaluate_all(COSTS) == costs
    expect(page.locator("text.lowest")).to_have_count([*costs.values()].count(min(costs.values())))


@pytest.mark.parametrize("moves", ["shift", "swap"])
@pytest.mark.parametrize("size", ["9", "7x10"])
def test_the_lowest_cost_is_where_a_constrained_hill_climber_goes(page, play, moves, size):
    problem = f"-n {size} --fixed b4 --blocked 'a1 c3 g7' --rules no-three-in-line"
    trace = play(f"{problem} --algorithm steepest:moves={moves} --seed 1")["trace"]
    assert len(trace) > 1
    expect(page.locator(".key")).to_contain_text([re.compile("blocked.*fixed")])
    for state in trace[1:]:
        expect(page.locator("text.lowest").first).to_have_text(str(state["cost"]))
        page.keyboard.press("ArrowRight")


@pytest.mark.parametrize("name", nq.algorithms())
def test_every_algorithm_plays_to_its_end(page, play, name):
    trace = play(f"-n 6 --algorithm {name} --seed 2 --max-steps 40")["trace"]
    shown = page.evaluate(
        """count => Array.from({ length: count }, () => {
            const sentence = document.querySelector(".sentence").textContent;
            const queens = document.querySelectorAll(".queen").length;
            document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
            return [sentence, queens];
        })""",
        len(trace),
    )
    assert shown == [[state["sentence"], 6 - state.get("missing", 0)] for state in trace]


def test_rows_and_columns_are_numbered_as_the_sentences_number_them(page, play):
    play("-n 3x5 --algorithm steepest --seed 1")
    expect(page.locator(".labels text")).to_have_text([*"012", *"01234"])


def test_a_population_shows_its_mean(page, play):
    trace = play("-n 8 --algorithm genetic --seed 1")["trace"]
    page.keyboard.press("ArrowRight")
    mean = page.locator(".readouts div", has_text="mean cost").locator("dd").inner_text()
    assert float(mean) == pytest.approx(trace[1]["mean_cost"], abs=0.006)
    expect(page.locator(".played polyline")).to_have_count(2)


@pytest.mark.parametrize("size", ["8", "6x9"])
def test_the_final_population_shows_each_distinct_board(page, play, size):
    trial = play(f"-n {size} --algorithm genetic --seed 1")
    distinct = trial["final_population_distinct"]
    summary = page.locator(".population summary")
    expect(summary).to_contain_text(f"{len(trial['final_population'])} boards, {distinct} distinct")
    summary.click()
    expect(page.locator(".population li")).to_have_count(distinct)
    expect(page.locator(".population .queen")).to_have_count(distinct * trial["n"])


def test_a_hill_climber_shows_its_better_neighbours(page, play):
    trace = play("-n 8 --algorithm steepest --seed 1")["trace"]
    readout = page.locator(".readouts div", has_text="better neighbours").locator("dd")
    expect(readout).to_have_text(str(trace[0]["better_neighbours"]))


@pytest.mark.parametrize(("name", "fact"), [("backtracking", "open"), ("tabu", "tabu")])
def test_open_and_tabu_squares_are_marked(page, play, name, fact):
    squares = play(f"-n 10 --algorithm {name} --seed 4")["trace"][1][fact]
    page.keyboard.press("ArrowRight")
    corners = re.findall(r"M(\d+) (\d+)", page.locator(f"g > .{fact}").get_attribute("d"))
    assert [[int(y) // 100, int(x) // 100] for x, y in corners] == squares


def test_a_long_trace_says_that_it_leaves_out_states(page, play):
    trial = play("-n 60 --algorithm random-restart --seed 1 --max-steps 5000")
    expect(page.locator(".thinned")).to_contain_text(f"shows only {len(trial['trace'])} of")


def test_a_notebook_plays_a_function_of_your_own(page):
    @nq.solver
    def scripted(trial):
        for board in [0, 3, 0, 0], [0, 0, 0, 0], [1, 3, 0, 2]:
            trial.step(board)
        return board

    page.set_content(nq.solve(algorithm=scripted, start=[0, 3, 0, 2], trace=True)._repr_html_())
    frame = page.frame_locator("iframe")
    for sentence in [
        "Worse: move the queen in column 3 from row 2 to row 0. The cost goes up from 1 to 3.",
        "Worse: move the queen in column 1 from row 3 to row 0. The cost goes up from 3 to 6.",
        "Better: move several queens. The cost goes down from 6 to 0.",
    ]:
        expect(frame.locator(".sentence")).to_have_text(sentence)
        frame.get_by_role("button", name="Step").click()


def test_squares_are_crisp_in_cairosvg(harness):
    picture = harness("check '[1,3,0,2]' --notation svg").stdout
    image = Image.open(io.BytesIO(cairosvg.svg2png(picture.encode(), output_width=500)))
    # Just either side of the edge between the first two squares.
    light, dark = (image.convert("RGB").getpixel((x, 100)) for x in (149, 150))
    assert (light, dark) == ((0xF2, 0xE8, 0xD5), (0xD9, 0xC5, 0xA3))
