"""Every input form, over real HTTP."""

import json
from io import BytesIO

import pytest
from PIL import Image

from autorel_lab.puzzles import Settings, make_puzzle

CURL_RAW = {"content-type": "application/x-www-form-urlencoded"}
"""What `curl --data-binary` declares, whatever it sends."""


def png(image):
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def uploads(field, panels):
    return [(field, ("file", png(Image.fromarray(panel)))) for panel in panels if panel is not None]


def answer_of(response):
    assert response.status_code == 200, response.text
    assert response.json()["status"] == "solved"
    return response.json()["answer"]["index"]


def test_a_sheet_as_a_form_file(http, gateway, sheet):
    reply = http.post(f"{gateway.url}/solve", files={"image": ("no-extension", sheet.path.read_bytes())}).json()
    assert reply["answer"] == {"index": sheet.answer, "label": sheet.label}
    assert list(reply["timings_ms"]) == ["observer", "encoder", "reasoner"]
    assert [option["index"] for option in reply["options"] if not option["breaks"]] == [sheet.answer]
    assert not {"observation", "hierarchy", "atoms"} & reply.keys()


@pytest.mark.parametrize("headers", [{}, CURL_RAW, {"content-type": "application/json"}])
def test_a_sheet_as_the_body_whatever_its_declared_type(http, gateway, sheet, headers):
    assert (
        answer_of(http.post(f"{gateway.url}/solve", content=sheet.path.read_bytes(), headers=headers)) == sheet.answer
    )


def test_a_matrix_with_options(http, gateway, easy_puzzle):
    drawn = easy_puzzle.sheet()
    _, y, _, height = drawn.cells[-1]
    matrix = drawn.image.crop((0, 0, drawn.image.width, y + height + 8))
    files = [("matrix", ("file", png(matrix))), *uploads("options", easy_puzzle.option_pictures())]
    assert answer_of(http.post(f"{gateway.url}/solve", files=files)) == easy_puzzle.answer


def test_cells_with_the_blank_elsewhere(http, gateway):
    puzzle = make_puzzle(4, Settings(families=("latin-square",), difficulty=1, blank="anywhere"))
    cells = puzzle.cell_pictures()
    blank = next(position for position, cell in enumerate(cells, 1) if cell is None)
    assert blank != len(cells)
    files = uploads("cells", cells) + uploads("options", puzzle.option_pictures())
    layout = {"rows": 3, "cols": 3, "blank": blank}
    assert answer_of(http.post(f"{gateway.url}/solve", files=files, data=layout)) == puzzle.answer


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_symbolic_puzzle_however_it_was_saved(http, gateway, symbolic, encoding):
    text = "\r\n" + json.dumps(json.loads(symbolic.path.read_text()), indent=1).replace("\n", "\r\n")
    text = text.replace('"size"', '"größe"').replace(": 2", ": 2.0")
    response = http.post(f"{gateway.url}/solve", content=text.encode(encoding), headers=CURL_RAW)
    assert answer_of(response) == symbolic.answer
    assert "größe" in {rule["trait"] for rule in response.json()["rules"]}
    assert list(response.json()["timings_ms"]) == ["encoder", "reasoner"]


def test_an_undecided_puzzle_has_a_null_answer(http, gateway, symbolic):
    puzzle = json.loads(symbolic.path.read_text())
    puzzle["options"] = 2 * [puzzle["options"][symbolic.answer - 1]]
    reply = http.post(f"{gateway.url}/solve", json=puzzle).json()
    assert (reply["status"], reply["answer"]) == ("ambiguous", None)


def test_include_adds_just_what_is_named(http, gateway, sheet):
    reply = http.post(f"{gateway.url}/solve?include=observation,atoms", content=sheet.path.read_bytes()).json()
    assert len(reply["observation"]["cells"]) == 9
    assert reply["atoms"]
    assert "hierarchy" not in reply


@pytest.mark.parametrize("mode", ["ranked", "paper", "count"])
def test_three_piped_calls_give_what_solve_gives(http, services, standalone, sheet, mode):
    body = sheet.path.read_bytes()
    for stage, path in [("observer", "/observe"), ("encoder", "/encode"), ("reasoner", f"/reason?mode={mode}")]:
        body = http.post(services[stage].url + path, content=body, headers=CURL_RAW).raise_for_status().content
    for gateway in (services["gateway"], standalone):
        reply = http.post(f"{gateway.url}/solve?mode={mode}", content=sheet.path.read_bytes()).json()
        del reply["timings_ms"]
        assert reply == json.loads(body)
