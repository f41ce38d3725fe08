"""One item's audit, wherever the stages are."""

from collections.abc import Iterator

from autorel_common.audit import Audit, Finding
from autorel_common.errors import UnreadableError
from autorel_common.naming import Key, key_position, option_names
from autorel_common.observation import Observation
from autorel_common.pictures import Pictures
from autorel_common.puzzle import Puzzle
from autorel_common.solution import Rule, Solution
from autorel_gateway.audit.hearing import Hearing, bits
from autorel_gateway.audit.judging import Judge
from autorel_gateway.audit.looks import Likeness, duplicates, looks_of
from autorel_gateway.pipeline import Stages, opened, stage


def audit_item(stages: Stages, puzzle: Pictures | Observation | Puzzle, key: Key) -> Audit:
    """`key` is the option that the author holds to be right."""
    with stage("observer"):
        source = opened(stages.observe(puzzle, "all")) if isinstance(puzzle, Pictures) else puzzle
    key = key_position(key, [] if isinstance(source, Puzzle) else [option.label for option in source.options])
    options = set(range(1, len(source.options) + 1))
    if key not in options:
        raise UnreadableError(
            f"The key is {key}, but {len(options)} options were found. Give its position in reading order, from 1."
        )
    with stage("encoder"):
        hearing = Hearing(stages, opened(stages.encode(source)))
    looks = looks_of(source)
    copies = duplicates(looks, source)
    spare = {index for group in copies for index in group if index != (key if key in group else group[0])}
    with stage("reasoner"):
        solution = hearing.among(options)
        judgement = Judge(source, looks, hearing, options - spare, key).judge()
    likeness = Likeness({index: look for index, look in looks.items() if index not in spare})
    findings = [*_duplicates(copies, key, solution), *judgement.findings, *_cues(likeness, key)]
    needed = _needed(judgement.trial, key) if judgement.trial else []
    return Audit(
        status="flawed" if findings else "unexplained" if judgement.doubt else "clean",
        key=key,
        findings=findings,
        doubt=judgement.doubt,
        needed=needed,
        difficulty=len(needed) if judgement.trial else None,
        typical=likeness.typical(),
        solution=solution,
    )


def _duplicates(copies: list[list[int]], key: int, solution: Solution) -> Iterator[Finding]:
    for group in copies:
        names = option_names(solution.options[index - 1] for index in group)
        text = f"No difference can be seen between {names}{', and one of them is the key' * (key in group)}."
        yield Finding(flaw="duplicate options", text=text, options=group, rules=[])


def _cues(likeness: Likeness, key: int) -> Iterator[Finding]:
    cues = {"it is the one most like the others": likeness.is_hub(key), "it is the odd one out": likeness.is_odd(key)}
    for cue in filter(cues.get, cues):
        text = f"The key can be guessed from the options alone: {cue}."
        yield Finding(flaw="guessable key", text=text, options=[], rules=[])


def _needed(trial: Solution, key: int) -> list[Rule]:
    """The fewest rules that exclude all that any rule does, and among as few, the strongest."""
    best: dict[frozenset[int], list[Rule]] = {frozenset(): []}
    for rule in trial.rules:
        breakers = {option.index for option in trial.options if rule.id in option.breaks} - {key}
        for excluded, rules in list(best.items()):
            offers = (best.get(excluded | breakers, [*rules, rule]), [*rules, rule])
            best[excluded | breakers] = min(offers, key=lambda offer: (len(offer), -bits(offer)))
    return best[max(best, key=len)]
