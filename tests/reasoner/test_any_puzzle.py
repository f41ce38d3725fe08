"""Any well-formed puzzle gets a reply, and clingo has nothing to complain of."""

from hypothesis import given, settings
from hypothesis import strategies as st

from autorel_common.puzzle import MAX_NUMBER, Puzzle
from autorel_encoder.encoder import Encoder

numbers = st.integers(-2, 4) | st.sampled_from([MAX_NUMBER, -MAX_NUMBER, 1000])
names = st.sampled_from(["a", "b", "A", "é"])


def uncertain(values):
    return st.lists(st.fixed_dictionaries({"value": values, "p": st.sampled_from([0, 0.4, 1])}), min_size=1, max_size=3)


traits = {"n": numbers | uncertain(numbers), "name": names | uncertain(names), "either": numbers | names}
cells = st.lists(st.fixed_dictionaries({}, optional=traits), max_size=3) | st.tuples(st.fixed_dictionaries(traits)).map(
    list
)


@st.composite
def puzzles(draw):
    rows, cols = draw(st.sampled_from([(1, 3), (5, 1), (2, 2), (2, 3), (3, 3), (4, 4)]))
    stock = st.sampled_from(draw(st.lists(cells, min_size=1, max_size=4)))
    grid = [[draw(stock) for _ in range(cols)] for _ in range(rows)]
    grid[draw(st.integers(0, rows - 1))][draw(st.integers(0, cols - 1))] = None
    priors = draw(st.sampled_from([{}, {"n": {"cycle": 3}}, {"name": {"order": [*"abAé"], "cycle": 4}}]))
    return Puzzle(grid=grid, options=draw(st.lists(stock | cells, max_size=4)), traits=priors)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(puzzle=puzzles(), mode=st.sampled_from(["ranked", "paper", "count"]))
def test_the_reply_is_consistent(reasoner, puzzle, mode):
    solution = reasoner.reason(Encoder().encode(puzzle), mode)
    assert (solution.answer is not None) == (solution.status == "solved")
    assert len(solution.options) == len(puzzle.options)
    assert {number for option in solution.options for number in option.breaks} <= {rule.id for rule in solution.rules}
    assert len(solution.prediction) == len(solution.rules)
