"""The lab's Board view."""

import io

import cairosvg
import pytest
from lab_page import PRESS, saved_by
from PIL import Image
from playwright.sync_api import expect


def test_a_board_is_dragged_keyed_pasted_and_searched(lab, harness):
    lab.open("board?board=[1,3,0,2]")
    verdict = lab.shown(".sentence")
    text = lab.shown("[name=board]")
    expect(verdict).to_have_text("This is a solution.")
    lab.drag(column=0, from_row=1, to_row=3, side=4)
    expect(text).to_have_value("[3, 3, 0, 2]")
    expect(verdict).to_have_text(
        "This is not a solution. The best move lowers the cost to 0: "
        "move the queen in column 0 from row 3 to row 1."
    )
    assert lab.python_result()[0] == harness(lab.command(), as_json=True)["cost"] == 1

    for key in ["ArrowUp", "ArrowUp", "Enter"]:
        lab.page.keyboard.press(key)
    expect(verdict).to_have_text("This is a solution.")
    lab.page.go_back()
    expect(text).to_have_value("[3, 3, 0, 2]")

    text.fill(". . Q .\n. Q . .\n. . . Q\nQ . . .")
    expect(verdict).to_contain_text("It is a plateau")
    lab.press("Search from here")
    expect(lab.shown(".sentence")).to_contain_text("This is a plateau")


def test_the_first_drag_after_a_paste_moves_a_queen(lab):
    lab.open("board")
    lab.field("board").fill("[1,3,0,2]")
    expect(lab.shown(".sentence")).to_have_text("This is a solution.")
    lab.drag(column=0, from_row=1, to_row=3, side=4)
    expect(lab.shown("[name=board]")).to_have_value("[3, 3, 0, 2]")


def test_a_click_lands_though_an_error_above_it_is_being_corrected(lab):
    lab.open("board?board=[1,3,0,x]")
    expect(lab.shown(".error")).to_be_visible()
    box = lab.button("Solution").bounding_box()
    lab.page.mouse.move(box["x"] + 9, box["y"] + box["height"] - 4)
    lab.page.mouse.down()
    lab.shown("[name=board]").evaluate(
        """(field) => {
            field.value = "[1,3,0,2]";
            field.form.requestSubmit();
        }"""
    )
    lab.page.wait_for_timeout(3 * PRESS)
    lab.page.mouse.up()
    expect(lab.shown("[name=board]")).to_have_value("[2, 4, 7, 3, 0, 6, 1, 5]")


def test_the_best_move_is_on_the_board_that_was_just_typed(lab):
    lab.open("board")
    lab.type("board", "[1,2,3,3]")
    lab.press("Make the best move")
    expect(lab.shown("[name=board]")).to_have_value("[1, 2, 0, 3]")


def test_a_board_can_be_said_to_count_from_one(lab, harness):
    lab.open("board")
    lab.type("board", "[2,1,3,3]")
    lab.field("base").select_option("1")
    expect(lab.shown(".command")).to_contain_text("--base 1")
    assert harness(lab.command(), as_json=True)["board"] == [1, 0, 2, 2]
    lab.drag(column=3, from_row=2, to_row=3, side=4)
    expect(lab.shown("[name=board]")).to_have_value("[1, 0, 2, 3]")
    expect(lab.shown(".command")).to_contain_text("[1, 0, 2, 3]")
    assert harness(lab.command(), as_json=True)["board"] == [1, 0, 2, 3]


def test_a_moved_board_is_never_read_as_a_smaller_one(lab):
    lab.open("board?board=[0,1,1,3,2,0,3,7]")
    expect(lab.shown(".queen")).to_have_count(8)
    lab.drag(column=7, from_row=7, to_row=2, side=8)
    expect(lab.shown("[name=board]")).to_have_value("[0, 1, 1, 3, 2, 0, 3, 2] on 8x8")
    expect(lab.shown(".command")).to_contain_text("on 8x8")
    expect(lab.shown(".queen")).to_have_count(8)


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        ("a1 a2 c3 d4", "it has 4 attacking pairs"),
        ("a1 c2 on 4x4", "it has 2 queens, but it needs 4"),
    ],
)
def test_a_board_that_no_climber_takes_is_judged_and_searched(lab, board, reason):
    lab.open(f"board?board={board}")
    expect(lab.shown(".sentence")).to_contain_text(reason)
    lab.press("Search from here")
    expect(lab.shown(".lane header")).to_contain_text("Solved")


def test_a_board_is_saved_in_light_colours_that_need_no_style_sheet(lab):
    lab.open("board?board=[1,3,0,2]")
    lab.press("Switch between light and dark")
    _, vector = saved_by(lab.button("Save the board as SVG"))
    name, bitmap = saved_by(lab.button("Save the board as PNG"))
    assert name == "board.png"
    for png in cairosvg.svg2png(vector), bitmap:
        image = Image.open(io.BytesIO(png)).convert("RGB")
        # The board is 426 units wide, with 26 of them for the labels.
        colours = [
            image.getpixel((x * image.width // 426, y * image.width // 426))
            for x, y in [(30, 4), (76, 162)]
        ]
        assert colours == [(0xF4, 0xEC, 0xDC), (0x1F, 0x23, 0x28)]


def test_a_swipe_scrolls_and_a_tap_moves_a_queen(touchscreen):
    lab = touchscreen
    lab.open("board")
    expect(lab.shown(".queen")).to_have_count(8)
    lab.swipe_up(*lab.centre(row=4, column=1, side=8))
    text = lab.shown("[name=board]")
    expect(text).to_have_value("[4, 5, 6, 3, 4, 5, 6, 5]")
    # A long glide can take the board out of view.
    lab.page.evaluate("scrollTo(0, 100)")
    lab.touch([lab.centre(row=7, column=0, side=8)])
    expect(text).to_have_value("[7, 5, 6, 3, 4, 5, 6, 5]")


def test_a_touch_that_is_no_tap_moves_no_queen(touchscreen):
    lab = touchscreen
    lab.open("board")
    expect(lab.shown(".queen")).to_have_count(8)
    lab.touch([lab.centre(row=1, column=2, side=8), lab.centre(row=1, column=5, side=8)])
    lab.touch([lab.centre(row=7, column=0, side=8)])
    expect(lab.shown("[name=board]")).to_have_value("[7, 5, 6, 3, 4, 5, 6, 5]")
