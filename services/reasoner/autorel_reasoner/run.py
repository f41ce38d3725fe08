"""One clingo, for one puzzle."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from threading import Thread

from clingo import Control, Symbol, ast

from autorel_common.errors import UnreadableError
from autorel_reasoner.program import Cut, Signature

Given = Mapping[Signature, Sequence[Symbol]]


class Run:
    """Asks for its puzzle's facts only when the rules call `@given`, by when a third of clingo's work is done."""

    def __init__(self, program: Cut) -> None:
        self._given: Future[Given] = Future()
        messages = self._messages = list[str]()
        self._control = Control(["--single-shot", "--warn=no-atom-undefined"], lambda _, text: messages.append(text))
        with ast.ProgramBuilder(self._control) as builder:
            for rule in program.rules:
                builder.add(rule)
        self._control.add(program.preamble)

    def solve(self, given: Given) -> Sequence[Symbol]:
        """The shown atoms of the best model."""
        self._given.set_result(given)
        return self._best_model()

    def given(self, name: Symbol, arity: Symbol) -> Sequence[Symbol]:
        """What clingo calls for the facts of one predicate."""
        return self._given.result().get((name.name, arity.number), ())

    def _best_model(self) -> Sequence[Symbol]:
        self._control.ground(context=self)
        if self._messages:
            raise UnreadableError(f"The atoms are not as the encoder writes them: {self._messages[0]}")
        with self._control.solve(yield_=True) as models:
            each_better: list[Sequence[Symbol]] = [model.symbols(shown=True) for model in models]
        return each_better[-1]


class EarlyRun(Run):
    """Starts before its puzzle is known, on a thread of its own, and waits there for the facts."""

    def __init__(self, program: Cut) -> None:
        super().__init__(program)
        self._shown: Future[Sequence[Symbol]] = Future()
        self._thread = Thread(target=self._work, daemon=True)
        self._thread.start()

    def solve(self, given: Given) -> Sequence[Symbol]:
        self._given.set_result(given)
        return self._shown.result()

    def cancel(self) -> None:
        self._given.cancel()
        self._thread.join()

    def _work(self) -> None:
        try:
            self._shown.set_result(self._best_model())
        except Exception as error:
            self._shown.set_exception(error)
