"""What is particular to the lab as one file. The tests of the lab's views run on it too."""

import base64
import csv
import gzip
import itertools
import json
import shlex
import zlib
from pathlib import Path

import pytest
from lab_page import saved_by
from playwright.sync_api import expect

GOLDEN = Path(__file__).parent.parent / "golden.csv"
MEASURES = ["seed", "stop", "steps", "restarts", "evaluations", "cost", "solutions"]
# The golden table has a checksum for a board whose text is longer.
LONGEST_BOARD = 24
SEND = """async (requests) => {
    const texts = [];
    for (const [path, body] of requests)
        texts.push(await (await labTransport.send(path, JSON.stringify(body))).text());
    return texts;
}"""


@pytest.fixture(autouse=True)
def lab_file(request):
    return request.config.getoption("--lab-file") or pytest.skip("no --lab-file was given")


@pytest.fixture
def send(lab):
    """Gives the text of the answer to each request, so that no seed loses digits."""
    lab.open("board")
    expect(lab.shown(".queen")).to_have_count(8)
    return lambda *requests: lab.page.evaluate(SEND, requests)


def golden_cases(verb):
    """The fields of each such command of the golden table, and its rows."""
    with GOLDEN.open() as table:
        rows = [row for row in csv.DictReader(table) if row["command"].startswith(verb)]
    for command, own_rows in itertools.groupby(rows, lambda row: row["command"]):
        words = shlex.split(command.replace("--all", "--all true"))[1:]
        size = "size" if verb == "solve" else "sizes"
        names = [size if flag == "-n" else flag.removeprefix("--") for flag in words[::2]]
        yield dict(zip(names, words[1::2], strict=True)), list(own_rows)


def board_of(replay):
    board = next(
        replay[key] for key in ["boards", "board", "squares"] if replay.get(key) is not None
    )
    text = json.dumps(board, separators=(" ", ":"))
    return text if len(text) <= LONGEST_BOARD else f"crc32:{zlib.crc32(text.encode()):08x}"


def test_every_search_of_the_golden_table_is_the_same_trial(send):
    replayed = 0
    for flags, rows in golden_cases("solve"):
        flags.pop("trials", None)
        requests = [("api/solve", {"flags": {**flags, "seed": row["seed"]}}) for row in rows]
        for row, text in zip(rows, send(*requests), strict=True):
            if max(map(int, flags.get("size", "0").split("x"))) > 1000:
                assert "up to 1,000 rows" in text
                continue
            replay = json.loads(text)["printed"]
            assert [str(replay[name]) for name in MEASURES] == [row[name] for name in MEASURES], (
                flags
            )
            assert board_of(replay) == row["board"], flags
            replayed += 1
    assert replayed > 1000


def test_every_sweep_of_the_golden_table_has_the_same_trials(send):
    cases = list(golden_cases("sweep"))
    assert cases
    for index, (flags, rows) in enumerate(cases):
        if "sideways" in flags:
            flags["set"] = f"sideways={flags.pop('sideways')}"
        [look] = send(("api/begin", {"id": f"{index}", "flags": flags}))
        while not json.loads(look)["complete"]:
            [look] = send(("api/advance", {"id": f"{index}"}))
        [trials] = send((f"files/{index}/trials.csv", {}))
        for trial, row in zip(csv.DictReader(trials.splitlines()), rows, strict=True):
            assert [trial[name] for name in MEASURES] == [row[name] for name in MEASURES], flags


def test_the_file_is_small_and_names_no_folder_of_this_computer(lab_file):
    assert lab_file.stat().st_size <= 3_000_000
    engine = lab_file.read_text().split('id="engine">')[1].split("<")[0]
    assert str(Path.home() / ".cargo").encode() not in gzip.decompress(base64.b64decode(engine))


def test_times_are_labelled_and_nothing_is_ranked_by_them(lab):
    lab.open("experiment?algorithms=tabu,annealing&sizes=8,10&trials=50")
    expect(lab.shown(".status")).to_contain_text("Finished")
    expect(lab.shown(".findings")).to_contain_text("Nothing is ranked by time")
    expect(lab.shown(".caption")).to_contain_text("a web browser cannot measure processor time")
    _, report = saved_by(lab.button("The full report"))
    assert b'id="ranking"' in report and b'id="ranking-by-time"' not in report


def test_exact_values_that_need_too_much_memory_are_refused(lab):
    lab.open("experiment?algorithms=steepest&sizes=8&trials=9&theory=true")
    expect(lab.shown(".field:has([name=theory]) + .error")).to_contain_text("more memory")
    lab.open("experiment?algorithms=steepest&sizes=6&trials=9&theory=true")
    expect(lab.shown(".status")).to_have_text("Finished: 9 trials.")


def test_an_engine_that_runs_out_of_memory_is_replaced(lab, send):
    # No form leads there, as the lab's limits are meant to keep far from it.
    refusal = lab.page.evaluate(
        "async () => (await labTransport.send('api/check', ' '.repeat(2e8))).text()"
    )
    assert "more memory than the page may use" in refusal
    [answer] = send(("api/check", {"flags": {"board": "[1, 3, 0, 2]"}}))
    assert json.loads(answer)["printed"]["verdict"] == "solution"


def test_it_works_in_a_frame_that_is_allowed_no_storage(page, lab_file, tmp_path):
    course = tmp_path / "course.html"
    (tmp_path / "lab.html").write_bytes(lab_file.read_bytes())
    course.write_text(
        '<iframe sandbox="allow-scripts" src="lab.html#experiment" width="1200" height="800">'
    )
    page.goto(course.as_uri())
    frame = page.frame_locator("iframe")
    frame.locator("[name=trials]").fill("5")
    frame.get_by_role("button", name="Run").click()
    expect(frame.locator(".status")).to_have_text("Finished: 45 trials.")
