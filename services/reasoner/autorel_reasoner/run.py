"""One clingo, for one puzzle."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from threading import Thread

from clingo import Control, Symbol, ast

from autorel_common.errors import UnreadableError
from autorel_reasoner.program import Cut, Signature


class Run:
    """Starts to ground before its puzzle is known, on a thread of its own, and waits where the rules ask for `@given`.

    By then clingo has taken in the rules and ordered them, which is about half of its work.
    """

    def __init__(self, program: Cut) -> None:
        self._given: Future[Mapping[Signature, Sequence[Symbol]]] = Future()
        self._shown: Future[Sequence[Symbol]] = Future()
        messages: list[str] = []
        control = Control(["--single-shot", "--warn=no-atom-undefined"], lambda _, text: messages.append(text))
        with ast.ProgramBuilder(control) as builder:
            for rule in program.rules:
                builder.add(rule)
        control.add(program.ways)
        Thread(target=self._work, args=(control, messages), daemon=True).start()

    def solve(self, given: Mapping[Signature, Sequence[Symbol]]) -> Sequence[Symbol]:
        """The shown atoms of the best model."""
        self._given.set_result(given)
        return self._shown.result()

    def cancel(self) -> None:
        self._given.cancel()

    def given(self, name: Symbol, arity: Symbol) -> Sequence[Symbol]:
        """What clingo calls for the facts of one predicate."""
        return self._given.result().get((name.name, arity.number), ())

    def _work(self, control: Control, messages: list[str]) -> None:
        try:
            control.ground(context=self)
            if messages:
                raise UnreadableError(f"The atoms are not as the encoder writes them: {messages[0]}")
            with control.solve(yield_=True) as models:
                each_better = [model.symbols(shown=True) for model in models]
            self._shown.set_result(each_better[-1])
        except Exception as error:
            self._shown.set_exception(error)
