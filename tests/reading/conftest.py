"""Puzzles that are drawn in the test, and solved from their pictures."""

import io

import pytest
from PIL import Image

from autorel_common.pictures import Pictures
from autorel_lab.drawing.marks import PLAIN_PEN, picture


def _file(image):
    out = io.BytesIO()
    image.save(out, "BMP")
    return out.getvalue()


class Reader:
    def __init__(self, stages):
        self.stages = stages

    def pictures(self, cells, options, cols=3, pen=PLAIN_PEN, side=160):
        """The blank is last."""
        cells, options = (
            tuple(_file(Image.fromarray(picture(each, side, pen))) for each in own) for own in (cells, options)
        )
        return Pictures(cells=cells, options=options, rows=(len(cells) + 1) // cols, cols=cols)

    def encoding(self, pictures):
        pictures = pictures if isinstance(pictures, Pictures) else Pictures(image=_file(pictures))
        return self.stages.encode(self.stages.observe(pictures, "all"))

    def solve(self, pictures):
        return self.stages.reason(self.encoding(pictures), "ranked")

    def rules(self, drawings, wrong, cols=3):
        """Asserts that the last drawing ranks first for the blank, and gives the operators that rule the others out."""
        *cells, key = drawings
        solution = self.solve(self.pictures(cells, [wrong[0], key, *wrong[1:]], cols))
        first, key, *others = (option.score for option in solution.options)
        assert key > max(first, *others) + 1
        return {rule.operator for rule in solution.rules if any(rule.id in each.breaks for each in solution.options)}


@pytest.fixture(scope="session")
def reader(stages):
    return Reader(stages)
