"""Runs the program on a puzzle's atoms."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock

from clingo import Control

from autorel_common.errors import UnreadableError
from autorel_common.solution import Mode
from autorel_reasoner.facts import read_facts
from autorel_reasoner.program import Program, operator_names, program_files

OPTIONS = ["--single-shot", "--warn=no-atom-undefined", "--opt-strategy=usc"]


class Engine:
    """Gives each puzzle a fresh clingo."""

    def __init__(self, extensions: Sequence[Path] = ()) -> None:
        program = cache(lambda mode: Program([*program_files(mode), *extensions]))
        self._cut = lru_cache(256)(lambda mode, layout, given: program(mode).cut(layout, given))
        self._lock = Lock()  # clingo's parsed rules crash the process if two threads use them at once
        self.names = operator_names(extensions)

    def run(self, atoms: str, mode: Mode) -> str:
        """The shown atoms of the best model."""
        facts, messages = read_facts(atoms), list[str]()
        with self._lock:
            program = self._cut(mode, facts.layout, facts.given)
        control = Control(OPTIONS, lambda _, text: messages.append(text))
        control.add(program + facts.text)
        control.ground()
        if messages:
            raise UnreadableError(f"The atoms are not as the encoder writes them: {messages[0]}")
        with control.solve(yield_=True) as models:
            each_better = [str(model) for model in models]
        return each_better[-1]
