"""The page, as a learner uses it."""

import re
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from autorel_lab.puzzles.pieces import COLOURS
from autorel_lab.sheets import Style, compose
from autorel_lab.sheets.style import Block, Card, Labels

FILE_EVENT = """([kind, bytes]) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(bytes)], "puzzle"));
    const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    document.body.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options));
}"""
ON_SCREEN = """(board, [x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
    return [point.x, point.y];
}"""


@pytest.fixture(scope="module")
def drawn(easy_puzzle):
    return easy_puzzle.sheet()


def upload(page, picture, file_format="PNG", **saving):
    file = BytesIO()
    picture.save(file, file_format, **saving)
    page.set_input_files("#file", {"name": "puzzle", "mimeType": "", "buffer": file.getvalue()})


def headline(page):
    return page.locator(".banner:not(.busy):visible h2")


def middles(locator):
    """Of SVG rectangles, in the picture's pixels."""
    locator.first.wait_for(state="attached")
    boxes = locator.evaluate_all("all => all.map(each => each.getBBox()).map(b => [b.x, b.y, b.width, b.height])")
    return [(x + width / 2, y + height / 2) for x, y, width, height in boxes]


def holds(box, point):
    return box[0] < point[0] < box[0] + box[2] and box[1] < point[1] < box[1] + box[3]


def expect_answer(page, drawn, answer):
    expect(headline(page)).to_have_text(f"The answer is {drawn.labels[answer - 1]}")
    (outlined,) = middles(page.locator(".mark.good .ring"))
    assert holds(drawn.options[answer - 1], outlined)


def drag_around(page, boxes, margin):
    left, top = (min(box[axis] for box in boxes) - margin for axis in (0, 1))
    right, bottom = (max(box[axis] + box[axis + 2] for box in boxes) + margin for axis in (0, 1))
    start, end = (page.locator(".marking").evaluate(ON_SCREEN, corner) for corner in ([left, top], [right, bottom]))
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end)
    page.mouse.up()


def test_the_puzzle_behind_a_pdfs_cover_is_solved(page, drawn, easy_puzzle):
    cover = Image.new("RGB", (600, 400), "white")
    upload(page, cover, "PDF", save_all=True, append_images=[drawn.image.copy()], quality=95)
    expect(headline(page)).to_have_text(f"The answer is {drawn.labels[easy_puzzle.answer - 1]}")


def test_a_picture_is_solved_and_explained(page, drawn, easy_puzzle):
    upload(page, drawn.image)
    expect_answer(page, drawn, easy_puzzle.answer)

    page.locator(".rule").first.hover()
    lit = middles(page.locator(".lit"))
    assert [sum(holds(box, point) for point in lit) for box in drawn.cells] == [1] * 9

    wrong = easy_puzzle.answer % len(drawn.options) + 1
    page.locator(f"[data-option='{wrong}']").click()
    expect(page.locator(".lit")).to_have_count(0)
    expect(page.locator(".fate")).to_contain_text(f"{drawn.labels[wrong - 1]} breaks rule")
    expect(page.locator(".broken").first).to_contain_text("should be")

    page.get_by_label("What it saw").check()
    expect(page.locator(".seen-cell")).to_have_count(len(drawn.cells) + len(drawn.options))
    expect(page.locator(".timings")).to_contain_text(re.compile(r"observer.* ms.*encoder.* ms.*reasoner.* ms"))
    page.get_by_text("Row 1, column 1").click()
    expect(page.locator(".traits").first).to_contain_text(easy_puzzle.grid[0][0][0].shape)
    expect(page.locator("pre")).to_contain_text(re.compile(r"\w+\(.*\)\."))


@pytest.mark.parametrize("kind", ["paste", "drop"])
def test_pasting_and_dropping(page, sheet, drawn, kind):
    page.evaluate(FILE_EVENT, [kind, list(sheet.path.read_bytes())])
    expect_answer(page, drawn, sheet.answer)


def test_a_wrong_option_is_told_what_it_lacks(page):
    page.get_by_role("button", name="Layers").click()
    page.get_by_role("button", name="Option E").click()
    faults = ["The outer figure should be a square, not a circle.", "The inner figures should include a heart."]
    expect(told := page.locator(".broken span:last-child")).to_have_count(2)
    assert set(told.all_inner_texts()) == set(faults)


def test_by_keyboard_alone(page):
    page.get_by_role("button", name="Layers").press("Enter")
    expect(headline(page)).to_have_text("The answer is C")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    expect(page.locator(".rule").first).to_be_focused()
    expect(page.locator(".veil")).to_have_count(1)
    page.get_by_role("button", name="Option A").press("Space")
    expect(page.locator(".fate")).to_contain_text("A breaks rule")

    page.get_by_role("button", name="Mark by hand").press("Enter")
    ((x, y),) = middles(page.locator(".region.matrix rect"))
    page.get_by_label("Matrix box").press("ArrowRight")
    page.get_by_label("Matrix box").press("Shift+ArrowDown")
    ((moved_x, moved_y),) = middles(page.locator(".region.matrix rect"))
    assert moved_x - x == pytest.approx(2 * (moved_y - y), abs=0.1) != 0
    page.get_by_role("button", name="Solve").press("Enter")
    expect(headline(page)).to_have_text("The answer is C")


def test_on_a_phone_in_the_dark(visit):
    page = visit(viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True, color_scheme="dark")
    page.get_by_role("button", name="Layers").tap()
    page.locator("[data-option='1']").tap()
    page.locator(".broken").first.tap()
    expect(page.locator(".lit").first).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert max(Image.open(BytesIO(page.screenshot())).getpixel((2, 600))[:3]) < 64


def test_a_tie_is_called_a_tie(page, easy_puzzle):
    key, other = easy_puzzle.options[easy_puzzle.answer - 1], easy_puzzle.options[easy_puzzle.answer - 2]
    upload(page, replace(easy_puzzle, options=[key, other, key, other]).sheet().image)
    expect(page.locator(".banner:visible")).to_contain_text("Options A and C fit about equally well.")
    expect(page.locator(".mark.doubt")).to_have_count(2)
    expect(page.locator("#announcer")).to_contain_text("Too close to call")


def test_an_option_of_words_is_not_said_to_keep_the_rules(page, easy_puzzle):
    item = easy_puzzle.item()
    upload(page, compose(item._replace(options=[*item.options[:7], "None of these"]), Style()).image)
    page.get_by_role("button", name="Option H").click()
    expect(page.locator(".fate")).to_contain_text("the rules cannot be tried on it")


def test_the_blank_is_drawn_when_no_option_shows_it(page, easy_puzzle):
    (key,) = easy_puzzle.options[easy_puzzle.answer - 1]
    upload(page, compose(easy_puzzle.item()._replace(options=[]), Style()).image)
    expect(headline(page)).to_have_text("No options were found")
    expect(page.locator(".prediction")).to_contain_text(key.shape)
    paint = page.locator(".board .sketch").evaluate("sketch => sketch.outerHTML")
    colours = [tuple(map(int, found)) for found in re.findall(r"rgb\((\d+),(\d+),(\d+)\)", paint)]
    assert any(colour == pytest.approx(COLOURS[key.colour], abs=20) for colour in colours)


@pytest.mark.parametrize(("card", "grid"), [(Card(), ""), (None, "3 × 3")])
def test_marking_by_hand(page, easy_puzzle, card, grid):
    drawn = easy_puzzle.sheet(Style(Block(card), Block(card, labels=Labels())))
    upload(page, drawn.image)
    page.get_by_role("button", name="Mark by hand").click()
    drag_around(page, drawn.cells, 10)
    drag_around(page, drawn.options, 45)
    page.get_by_label("Matrix grid").select_option(grid)
    with page.expect_request("**/solve?*"):
        page.get_by_role("button", name="Solve").click()
    expect_answer(page, drawn, easy_puzzle.answer)


def test_a_picture_with_no_puzzle_leads_to_marking(page):
    upload(page, Image.new("RGB", (400, 300), "white"))
    expect(headline(page)).to_have_text("No puzzle was found")
    page.get_by_role("button", name="Solve").click()
    expect(headline(page)).to_have_text("The cells were not found")


def test_a_format_that_the_browser_cannot_show(page, drawn, easy_puzzle):
    upload(page, drawn.image, "TIFF", compression="tiff_lzw")
    expect_answer(page, drawn, easy_puzzle.answer)


def test_errors_name_their_remedy(page, drawn):
    page.set_input_files("#file", {"name": "notes.txt", "mimeType": "text/plain", "buffer": b"a shopping list"})
    expect(page.locator(".banner.bad")).to_contain_text("is not a picture. Send PNG")
    page.context.set_offline(True)
    upload(page, drawn.image)
    expect(page.locator(".banner.bad")).to_contain_text("cannot be reached")


def test_words_in_a_reply_stay_words(page, drawn):
    def with_markup(route):
        route.fulfill(json={"title": "<i>Odd</i>", "detail": "<img src=x>"}, status=422)

    page.route("**/solve?*", with_markup)
    upload(page, drawn.image)
    expect(page.locator(".banner.bad")).to_have_text("<i>Odd</i><img src=x>")


def test_practice_through_the_four_services(visit, services):
    page = visit(server=services["gateway"])
    page.evaluate("let draws = 0; Math.random = () => ++draws / 1000; undefined")
    page.get_by_role("link", name="Practice").click()
    expect(headline(page)).to_have_text("Which option completes the matrix?")
    with page.expect_request("**/practice?*difficulty=3"):
        page.get_by_label("Hard").check()
    expect(page.locator(".target")).to_have_count(8)
    expect(page.locator(".mark, .rule")).to_have_count(0)
    page.get_by_role("button", name="Option A").click()
    expect(headline(page)).to_have_text(re.compile(r"Right: the answer is A|Not quite: the answer is [B-H]"))
    expect(page.locator(".banner:visible")).to_contain_text(f"{int('Right' in headline(page).inner_text())} of 1 right")
    expect(page.locator(".rule").first).to_be_visible()


def test_the_api_docs_load_nothing_from_other_hosts(visit):
    expect(visit("/docs").get_by_text("/practice", exact=True)).to_be_visible()
