"""The report as a browser lays it out."""

import io
import shutil

import pytest
from lab_page import saved_by
from PIL import Image
from playwright.sync_api import expect

LONG = (
    "genetic:crossover=uniform:crossover-rate=0.75:mutation-rate=0.125:population=24"
    ":tournament-size=3:generations=30:restarts=0"
)
SWEEPS = {
    "default": "--trials 300",
    "one combination": "--algorithms random-restart --sizes 8 --trials 300",
    "scaling": "--algorithms min-conflicts,swap-repair --sizes 16..2048:x2 --trials 5 --curves",
    "transition": "--algorithms backtracking --sizes 8..10 --random-diagonals 1..7 --trials 20",
    "unsolved": "--algorithms steepest,stochastic --sizes 20,21 --max-steps 3 --trials 20",
    "long names": f"--algorithms {LONG} --sizes 6..8 --set elite=0,1 --trials 9 --curves",
    "long rows": f"--algorithms {LONG},{LONG}:elite=2,steepest --sizes 6 --trials 9",
    "words": "--algorithms genetic:generations=9:restarts=0 --sizes 5..7 --trials 9 "
    "--set selection=tournament,roulette,rank --set mutation-rate=0.00001,0.0125,0.0175,0.5",
    "grid": "--algorithms random-best --sizes 4..27 --sideways 0..29 --trials 2",
}

# Each text of a chart that leaves the chart, and each pair of them that meet.
FAULTS = """() => [...document.querySelectorAll("svg")].flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll("text")]
        .map((text) => ({ words: text.textContent.trim(), box: text.getBoundingClientRect() }))
        .filter(({ words }) => words);
    const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const isInside = (box) => box.left >= frame.left && box.right <= frame.right
        && box.top >= frame.top && box.bottom <= frame.bottom;
    const symbols = [...svg.querySelectorAll("circle, polygon:not([opacity])")]
        .map((symbol) => symbol.getBoundingClientRect());
    return texts.flatMap(({ words, box }, index) => [
        ...(isInside(box) ? [] : [`${words} is clipped`]),
        ...(symbols.some((symbol) => meet(box, symbol)) ? [`${words} meets a symbol`] : []),
        ...texts.slice(0, index).filter((other) => meet(box, other.box))
            .map((other) => `${words} meets ${other.words}`),
    ]);
})"""
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("svg")]
    .filter((svg) => svg.checkVisibility())
    .map((svg) => svg.getAttribute("font-size") * svg.getScreenCTM().a))"""
OVERFLOWS = """(selector) => [...document.querySelectorAll(selector)]
    .filter((box) => box.scrollWidth > box.clientWidth)
    .map((box) => box.textContent.slice(0, 80))"""


@pytest.fixture
def report(page, harness, tmp_path):
    """Opens a sweep's report in DejaVu Sans, the widest font that it is likely to meet."""

    def show(flags):
        ran = harness(f"sweep {flags} --out run")
        assert ran.returncode == 0, ran.stderr
        page.goto((tmp_path / "run/report.html").as_uri())
        expect(page.locator(".narrow")).to_have_count(page.locator("figure").count())
        page.add_style_tag(content='body, svg text { font-family: "DejaVu Sans" !important }')
        width = """() => {
            const pen = document.createElement("canvas").getContext("2d");
            pen.font = '100px "DejaVu Sans"';
            return pen.measureText("m0").width;
        }"""
        assert page.evaluate(width) == pytest.approx(161, abs=1), "DejaVu Sans is not installed"
        return page

    return show


@pytest.mark.parametrize("name", SWEEPS)
def test_no_text_is_clipped_or_overlaps(report, name):
    page = report(SWEEPS[name])
    assert page.locator("svg text").count() > 20
    assert page.evaluate(FAULTS) == []
    assert page.evaluate(OVERFLOWS, "html, .table, th, td") == []
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate(OVERFLOWS, "html") == []
    assert page.evaluate(FAULTS) == []
    assert page.evaluate(SMALLEST_TEXT) >= 12


def test_long_file_names_have_room(report, tmp_path):
    (tmp_path / "first.param").write_text("letting n = 6\nletting blocks = [[1, 1]]\n")
    for name in ["W" * 120, "皇后" * 30]:
        shutil.copy(tmp_path / "first.param", tmp_path / f"{name}.param")
    page = report("--algorithms steepest,backtracking --instances . --trials 20")
    assert page.evaluate(FAULTS) == []


def test_the_default_report_leads_with_a_few_lines_and_links_to_the_rest(report):
    page = report("--trials 2000")

    def heights(selector):
        items = page.locator(f"#findings + ul {selector}")
        return items.evaluate_all("items => items.map((item) => item.offsetHeight)")

    assert 3 <= len(heights("li")) <= 6
    assert max(heights("li:not(:has(.timing))")) < 32
    # The finding on time has a second sentence if it names another winner.
    [on_time] = heights("li:has(.timing)")
    assert on_time < 80
    expect(page.locator("figure").first).to_be_in_viewport()
    assert page.locator("nav a").all_inner_texts() == page.locator("h2").all_inner_texts()
    page.get_by_role("link", name="Ranking", exact=True).click()
    expect(page.get_by_role("heading", name="Ranking", exact=True)).to_be_in_viewport()


def test_every_chart_and_table_can_be_taken_away(report, harness, tmp_path):
    page = report("--algorithms steepest,tabu --sizes 6,8 --trials 50")
    harness("report run")
    expect(page.get_by_role("button", name="PNG")).to_have_count(page.locator("figure").count())
    save_buttons = page.get_by_role("button", name="Save the table")
    expect(save_buttons).to_have_count(page.locator("table").count())

    name, contents = saved_by(page.get_by_role("button", name="SVG").first)
    assert name == "success-rate-by-n.svg" and b"<desc>Success rate by" in contents
    _, contents = saved_by(page.get_by_role("button", name="PNG").first)
    image = Image.open(io.BytesIO(contents)).convert("RGB")
    assert (image.width, image.getpixel((0, 0))) == (2700, (255, 255, 255))
    for title in ["Markdown", "LaTeX"]:
        page.get_by_role("combobox").first.select_option(title)
        name, contents = saved_by(save_buttons.first)
        # An exported file also has a line that says what wrote it.
        exported = (tmp_path / "run/report" / name).read_text().splitlines()
        table = [line for line in exported if "harness report" not in line]
        assert contents.decode().strip() == "\n".join(table).strip()

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("combobox").first.select_option("CSV")
    page.get_by_role("button", name="Copy the table").first.click()
    expect(page.get_by_text("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("Board,Algorithm,Trials,")


def test_a_dark_phone_gets_light_text_and_a_hint_that_tables_scroll(report):
    page = report("--algorithms steepest,tabu --sizes 6,8 --trials 50")
    expect(page.locator(".scroll-hint").first).to_be_hidden()
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".scroll-hint").first).to_contain_text("Scroll sideways")
    expect(page.locator("body")).to_have_css("background-color", "rgb(30, 34, 39)")
    expect(page.locator(".narrow text").first).to_have_css("fill", "rgb(232, 230, 225)")
