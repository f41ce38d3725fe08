"""`autorel.solve` and the two clients."""

import asyncio
import json
import pickle
import socket
import subprocess
import sys
from importlib.resources import files
from io import BytesIO

import numpy as np
import pytest
import torch
from PIL import Image, ImageColor

import autorel
from autorel.showing.illustration import ANSWER_COLOUR, GAP
from autorel.sources import read_source
from autorel_common.errors import NotAPictureError, TooLargeError, UnavailableError, UnreadableError

EXAMPLES = files("autorel") / "examples"
BUNDLED = [json.loads(line) for line in (EXAMPLES / "items.jsonl").read_text().splitlines()]

SHEETS = {
    "path": lambda path: path,
    "name": str,
    "bytes": lambda path: path.read_bytes(),
    "image": lambda path: Image.open(BytesIO(path.read_bytes())),
    "CMYK image": lambda path: Image.open(path).convert("CMYK"),
    "array": lambda path: np.array(Image.open(path)),
    "RGBA array": lambda path: np.array(Image.open(path).convert("RGBA")),
    "array from 0 to 1": lambda path: np.array(Image.open(path)) / 255,
    "16-bit array": lambda path: np.array(Image.open(path)).astype(np.uint16) * 257,
    "32-bit image": lambda path: Image.fromarray(np.array(Image.open(path).convert("L"), np.float32) / 255),
    "channels first": lambda path: np.array(Image.open(path)).transpose(2, 0, 1),
    "tensor": lambda path: (torch.from_numpy(np.array(Image.open(path))).permute(2, 0, 1) / 255).requires_grad_(),
    "Hugging Face's bytes": lambda path: {"bytes": path.read_bytes(), "path": "gone.png"},
    "Hugging Face's path": lambda path: {"bytes": None, "path": str(path)},
    "observation": lambda path: autorel.solve(path, include=["observation"]).observation,
    "observation as a dict": lambda path: autorel.solve(path, include=["observation"]).to_dict()["observation"],
}


def archive(**arrays):
    file = BytesIO()
    np.savez_compressed(file, **arrays)
    return file.getvalue()


def outline_of(picture):
    rows, cols = np.nonzero((np.array(picture) == ImageColor.getrgb(ANSWER_COLOUR)).all(axis=2))
    return cols.min(), rows.min(), cols.max(), rows.max()


def test_the_public_names():
    classes = ["AsyncClient", "AuditResult", "AutorelError", "Client", "Pictures", "Puzzle", "Result"]
    public = [*classes, "__version__", "audit", "solve"]
    assert autorel.__all__ == public
    assert all(getattr(autorel, name) for name in public)


@pytest.mark.parametrize("item", BUNDLED, ids=lambda item: item["id"])
def test_every_bundled_example_is_solved(item):
    answer = autorel.solve(EXAMPLES / item.get("image", f"{item['id']}.json")).answer
    assert (answer.index, answer.label) == (item["answer"], item.get("label"))


@pytest.mark.parametrize("kind", SHEETS)
def test_a_sheet_in_any_form(sheet, kind):
    assert autorel.solve(SHEETS[kind](sheet.path)).answer.index == sheet.answer


def test_a_symbolic_puzzle_in_any_form(symbolic):
    document = json.loads(symbolic.path.read_text())
    for source in (symbolic.path, document, autorel.Puzzle(**document)):
        assert autorel.solve(source).answer.index == symbolic.answer


def test_panels_in_any_form(easy_puzzle):
    cells, options = easy_puzzle.cell_pictures()[:-1], easy_puzzle.option_pictures()
    for arguments in [(cells, options), (np.stack(cells + options),), (archive(image=cells + options),)]:
        assert autorel.solve(*arguments).answer.index == easy_puzzle.answer


def test_grey_panels_in_any_order_of_axes(easy_puzzle):
    panels = easy_puzzle.cell_pictures()[:-1] + easy_puzzle.option_pictures()
    grey = np.stack([Image.fromarray(panel).convert("L") for panel in panels])
    last, declared_last = np.moveaxis(grey, 0, 2), grey.reshape(*grey.shape[1:], 16)
    tensor = torch.from_numpy(grey)[:, None] / 255
    for source in (grey[:, None], grey[None], last, declared_last, archive(image=last), tensor, list(tensor)):
        assert read_source(source) == read_source(grey)
    assert read_source(grey[:3], grey[8:12]).cells == read_source(grey).cells[:3]


@pytest.mark.parametrize(
    ("source", "error", "cause"),
    [
        ("no/such/file.png", UnreadableError, "No such file"),
        (b"Dear reader,", NotAPictureError, "not a picture"),
        ({"grid": "none"}, UnreadableError, "`grid`"),
        (np.zeros(5), UnreadableError, r"shape \(5,\)"),
        (np.full((9, 9), np.nan), UnreadableError, "finite"),
        (np.zeros((5, 9, 9)), UnreadableError, "5 panels"),
        (archive(other=[1]), UnreadableError, "no array `image`"),
        (archive(image=np.zeros((3, 9, 9))), UnreadableError, "8 cells, then 8 options"),
        (archive(image=np.array([print], object)), UnreadableError, "Object arrays"),
        (archive(image=np.zeros((16, 9, 9)))[:-30], UnreadableError, "archive cannot be read"),
        (archive(image=np.zeros((16, 2100, 2100), np.uint8)), TooLargeError, "64 MB"),
        (3, UnreadableError, "not int"),
        ([None], UnreadableError, "not NoneType"),
        ("a\0b", UnreadableError, "Cannot read"),
        (np.linspace(-1, 1, 81).reshape(9, 9), UnreadableError, "from -1 to 1"),
        (np.zeros((2, 16, 9, 9)), UnreadableError, "16 channels"),
        (np.zeros((2, 16, 1, 9, 9)), UnreadableError, "not a picture"),
    ],
    ids=lambda value: value if isinstance(value, str) else type(value).__name__,
)
def test_bad_input_names_its_cause(source, error, cause):
    with pytest.raises(error, match=cause):
        autorel.solve(source)


def test_a_json_file_is_never_called_a_bad_picture(tmp_path, symbolic):
    (tmp_path / "pasted.JSON").write_text(f"```json\n{symbolic.path.read_text()}\n```")
    with pytest.raises(UnreadableError, match="JSON is malformed: expected value at line 1 column 1"):
        autorel.solve(tmp_path / "pasted.JSON")


def test_a_symbolic_puzzle_loads_no_library_for_pictures(symbolic):
    script = "import sys, autorel; str(autorel.solve(sys.argv[1])); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, symbolic.path], text=True).split()
    assert {"clingo", "torch", "cv2", "PIL", "httpx"}.intersection(loaded) == {"clingo"}


def test_a_mistyped_mode_is_refused(symbolic):
    with pytest.raises(ValueError, match="'ranked', 'paper' or 'count'"):
        autorel.solve(symbolic.path, mode="best")


def test_a_result_explains_itself_and_survives_pickling(sheet):
    result = pickle.loads(pickle.dumps(autorel.solve(sheet.path)))
    assert str(result).startswith(f"The answer is option {sheet.answer} (labelled {sheet.label})")
    assert result.rules[0].text in str(result)
    assert '<img alt="The puzzle"' in result._repr_html_()


def test_names_stay_text_in_a_notebook(symbolic):
    html = autorel.solve(symbolic.path.read_bytes().replace(b"size", b"<script>"))._repr_html_()
    assert "&lt;script&gt;" in html
    assert "<script>" not in html


@pytest.mark.parametrize("scale", [1, 3])
def test_the_outline_surrounds_the_answer_even_if_the_picture_is_reduced(easy_puzzle, scale):
    drawn = easy_puzzle.sheet()
    picture = autorel.solve(drawn.image.resize([scale * side for side in drawn.image.size])).annotated()
    zoom = (picture.width - 2 * GAP) / drawn.image.width
    x, y, width, height = np.multiply(drawn.options[easy_puzzle.answer - 1], zoom)
    assert outline_of(picture) == pytest.approx(np.add((x, y, x + width, y + height), GAP), abs=width / 5)


def test_separate_panels_are_laid_out_with_the_answer_outlined(easy_puzzle):
    options = easy_puzzle.option_pictures()
    picture = autorel.solve(easy_puzzle.cell_pictures()[:-1], options).annotated()
    inside = picture.crop(outline_of(picture)).tobytes()
    middle_rows = [option[len(option) // 2].tobytes() for option in options]
    assert middle_rows[easy_puzzle.answer - 1] in inside


def test_both_clients_give_what_solve_gives(standalone, sheet, symbolic):
    sources = [sheet.path, *20 * [symbolic.path]]

    async def concurrently():
        async with autorel.AsyncClient(standalone.url) as client:
            return await asyncio.gather(*(client.solve(source, include=["atoms"]) for source in sources))

    def replies(results):
        return [result.model_dump(exclude={"timings_ms"}) for result in results]

    expected = replies(autorel.solve(source, include=["atoms"]) for source in sources)
    with autorel.Client(standalone.url.removeprefix("http://") + "/") as client:
        assert replies(client.solve(source, include=["atoms"]) for source in sources) == expected
    assert replies(asyncio.run(concurrently())) == expected


def test_a_client_raises_what_solve_raises(standalone):
    with autorel.Client(standalone.url) as client, pytest.raises(NotAPictureError, match="not a picture"):
        client.solve(b"Dear reader,")


def test_a_client_names_an_absent_gateway(symbolic):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        with autorel.Client(url) as client, pytest.raises(UnavailableError, match=f"{url} cannot be reached"):
            client.solve(symbolic.path)
