"""What the audit finds in one item, with real clingo and the shipped weights."""

from dataclasses import replace
from io import BytesIO

import pytest

from autorel import Pictures, Puzzle
from autorel_common.errors import UnreadableError
from autorel_gateway.audit import audit_item
from autorel_lab.puzzles import Settings, make_puzzle
from autorel_lab.puzzles.flaws import PLANTERS, make_item
from autorel_lab.puzzles.pieces import Piece
from autorel_lab.sheets import Style, compose

GROWING = [[[{"shape": shape, "size": row + col}] for col in (1, 2, 3)] for row, shape in enumerate("ABC")]
"""The blank has shape C and size 5."""
DISJOINT = [["ab", "c", "abc"], ["d", "ae", "ade"], ["bcd", "ce", ""]]
"""The full rows fit both the union and the symmetric difference."""


def figure(shape, size, **more):
    return [{"shape": shape, "size": size, **more}]


def marks(letters):
    return [{"mark": letter} for letter in letters]


def puzzle(grid, options, **more):
    return Puzzle(grid=[*grid[:-1], [*grid[-1][:-1], None]], options=options, **more)


def growing(*options):
    return puzzle(GROWING, [figure(*option) for option in options])


def sheet_of(image):
    file = BytesIO()
    image.save(file, "PNG")
    return Pictures(image=file.getvalue())


def findings(audit):
    return [(finding.flaw, finding.options) for finding in audit.findings]


def operators(rules):
    return [(rule.trait, rule.operator) for rule in rules]


def test_a_fair_item_is_clean_and_needs_both_its_rules(stages):
    audit = audit_item(stages, growing(("B", 5), ("B", 4), ("C", 5), ("C", 4)), 3)
    assert (audit.status, audit.findings, audit.doubt, audit.difficulty) == ("clean", [], None, 2)
    assert sorted(operators(audit.needed)) == [("shape", "constant"), ("size", "progression")]
    assert audit.typical == [1, 2, 3, 4]


def test_a_rule_that_excludes_no_further_option_is_not_needed(stages):
    audit = audit_item(stages, growing(("B", 3), ("C", 4), ("C", 5)), 3)
    assert (audit.difficulty, operators(audit.needed)) == (1, [("size", "progression")])


def test_a_copy_of_the_key_is_a_duplicate_and_not_a_second_answer(stages):
    audit = audit_item(stages, growing(("C", 5), ("B", 4), ("C", 5), ("C", 4), ("B", 5)), 3)
    assert (audit.status, findings(audit), audit.difficulty) == ("flawed", [("duplicate options", [1, 3])], 2)


def test_duplicates_ignore_the_order_of_objects_and_whole_turns(stages):
    first, second = {"shape": "A", "angle": 0}, {"shape": "B", "angle": 1}
    options = [[first, second], [second, {**first, "angle": 8}], [first, second, second]]
    audit = audit_item(stages, puzzle(GROWING, options, traits={"angle": {"cycle": 8}}), 3)
    assert [each for each in findings(audit) if each[0] == "duplicate options"] == [("duplicate options", [1, 2])]


@pytest.mark.parametrize(("key", "second", "operator"), [(1, 2, "symmetric difference"), (2, 1, "union")])
def test_a_second_answer_comes_with_its_own_rule(stages, key, second, operator):
    grid = [list(map(marks, row)) for row in DISJOINT]
    audit = audit_item(stages, puzzle(grid, list(map(marks, ["bcde", "bde", "ac", "abe"]))), key)
    assert findings(audit) == [("second answer", [second])]
    assert operators(audit.findings[0].rules)[0] == ("mark", operator)


def test_an_option_that_differs_only_in_a_trait_without_a_rule_is_a_second_answer(stages):
    tones = iter("xxyzyxzzx")
    grid = [[figure(**cell[0], tone=next(tones)) for cell in row] for row in GROWING]
    options = [figure("C", 5, tone="x"), figure("C", 5, tone="y"), figure("B", 4, tone="x"), figure("B", 4, tone="y")]
    assert findings(audit_item(stages, puzzle(grid, options), 1)) == [("second answer", [2])]


def test_a_looser_rule_that_the_key_keeps_too_makes_no_second_answer(stages):
    """Each row takes the second cell from the first, so the first is also the union of the others."""
    grid = [list(map(marks, row)) for row in [["abcd", "ab", "cd"], ["bcef", "cf", "be"], ["adef", "de", ""]]]
    audit = audit_item(stages, puzzle(grid, list(map(marks, ["af", "adf", "bc"]))), 1)
    assert (audit.status, [rule.trait for rule in audit.needed]) == ("clean", ["mark"])


def test_a_wrong_key_is_told_its_rule_and_the_right_option(stages):
    audit = audit_item(stages, growing(("B", 5), ("B", 4), ("C", 5), ("C", 4)), 4)
    assert (findings(audit), audit.difficulty) == ([("key breaks a rule", [3])], None)
    assert operators(audit.findings[0].rules) == [("size", "progression")]


def test_a_key_that_breaks_a_rule_when_no_option_is_right(stages):
    audit = audit_item(stages, growing(("B", 6), ("B", 4), ("C", 6), ("C", 4)), 3)
    assert findings(audit) == [("key breaks a rule", [])]
    assert operators(audit.findings[0].rules) == [("size", "progression")]


@pytest.mark.parametrize(
    ("options", "cue"),
    [
        ([("C", 5), ("A", 5), ("B", 5), ("C", 4), ("C", 6)], "most like the others"),
        ([("C", 5, 1), ("A", 3, 2), ("A", 3, 3), ("A", 3, 4), ("A", 3, 5)], "odd one out"),
    ],
)
def test_a_key_that_stands_out_is_guessable(stages, options, cue):
    drawn = [[dict(zip(("shape", "size", "dots"), option, strict=False))] for option in options]
    (finding,) = (
        each for each in audit_item(stages, puzzle(GROWING, drawn), 1).findings if each.flaw == "guessable key"
    )
    assert cue in finding.text


def test_a_matrix_without_rules_is_unexplained_and_not_flawed(stages):
    grid = [[[{"n": number}] for number in row] for row in ([17, 3, 58], [41, 90, 8], [29, 66, 0])]
    audit = audit_item(stages, puzzle(grid, [[{"n": number}] for number in (5, 73, 34, 12)]), 2)
    assert (audit.status, audit.findings, audit.difficulty) == ("unexplained", [], None)
    assert audit.doubt


@pytest.mark.parametrize("key", [0, 3])
def test_a_key_that_is_no_option_is_refused(stages, key):
    with pytest.raises(UnreadableError, match="2 options"):
        audit_item(stages, growing(("B", 5), ("C", 5)), key)


@pytest.mark.parametrize("flaw", [None, *PLANTERS])
@pytest.mark.parametrize("pictures", [False, True])
def test_planted_flaws_are_found(stages, flaw, pictures):
    for seed in range(3, 4 if pictures else 7):
        item = make_item(seed, flaw)
        source = sheet_of(item.puzzle.sheet().image) if pictures else item.puzzle.symbolic()
        audit = audit_item(stages, source, item.key)
        named = [set(options) for kind, options in findings(audit) if kind == flaw]
        assert any(item.culprits <= options for options in named) if flaw else audit.status == "clean"


def test_a_wrong_key_is_found_in_drawings_that_have_no_name(stages):
    drawn = make_puzzle(2, Settings(families=("overlay",)))
    audit = audit_item(stages, sheet_of(drawn.sheet().image), drawn.answer % len(drawn.options) + 1)
    assert ("key breaks a rule", [drawn.answer]) in findings(audit)


def test_options_that_differ_in_a_turn_without_a_known_rule_are_only_a_doubt(stages):
    drawn = make_puzzle(3, Settings(families=("latin-square",), difficulty=1))
    turns = iter([0, 45, 180, 90, 0, 225, 315, 135, 45])
    colours = ["red", "blue", "green"]
    grid = [[(Piece("arrow", colour=colour, rotation=next(turns)),) for _ in range(3)] for colour in colours]
    options = [(Piece("arrow", colour=colour, rotation=turn),) for colour in ("green", "red") for turn in (45, 270)]
    audit = audit_item(stages, sheet_of(replace(drawn, grid=grid, options=options).sheet().image), 1)
    assert (audit.status, audit.findings) == ("unexplained", [])


@pytest.mark.parametrize("shown", [True, False])
def test_a_key_that_says_none_of_these(stages, shown):
    drawn = make_puzzle(1, Settings(families=("latin-square",), options=6))
    options = [each for index, each in enumerate(drawn.item().options, 1) if shown or index != drawn.answer]
    sheet = compose(drawn.item()._replace(options=[*options, "None of these"]), Style())
    audit = audit_item(stages, sheet_of(sheet.image), len(options) + 1)
    assert findings(audit) == ([("key breaks a rule", [drawn.answer])] if shown else [])
