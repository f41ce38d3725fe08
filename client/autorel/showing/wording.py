"""A reply in words."""

from heapq import nlargest

from autorel_common.naming import option_name, option_names
from autorel_common.solution import Prediction, Reply, Verdict
from autorel_common.terminal import printable


def describe(reply: Reply) -> str:
    return plain_text(headline(reply), sections(reply))


def plain_text(first_line: str, titled: dict[str, list[str]]) -> str:
    lines = [first_line]
    for title, entries in titled.items():
        lines += [f"{title}:", *(f"  {entry}" for entry in entries)]
    return printable("\n".join(lines))


def sections(reply: Reply) -> dict[str, list[str]]:
    """The reasons, as lines under titles."""
    titled = {
        "Rules": [f"{rule.id}. {rule.text}" for rule in reply.rules],
        "Options": [f"{option_name(option)}: {_fate(option)}" for option in reply.options] if reply.rules else [],
        "The blank": [] if reply.options else [_predicted(each) for each in reply.prediction],
        "Read again": [f"{each.where}: {each.trait} {each.taken}, not {each.read}" for each in reply.revisions],
        "Notes": reply.notes,
    }
    return {title: entries for title, entries in titled.items() if entries}


def headline(reply: Reply) -> str:
    if reply.answer:
        sureness = "" if reply.confidence is None else f", with confidence {reply.confidence:.2f}"
        return f"The answer is option {option_name(reply.answer)}{sureness}."
    if reply.status == "ambiguous":
        return f"Ambiguous: {option_names(_leaders(reply.options))} fit about equally well."
    if not reply.rules:
        return "Unsolved: no rule was found."
    return (
        "Unsolved: no option fits the rules."
        if reply.options
        else "There are no options, so here is what the blank holds."
    )


def _leaders(options: list[Verdict]) -> list[Verdict]:
    """The best two, and any that score as much as the second."""
    second = min(nlargest(2, (option.score for option in options)))
    return [option for option in options if option.score >= second]


def _fate(option: Verdict) -> str:
    if not option.breaks:
        return "breaks no rule"
    return f"breaks rule{'s' * (len(option.breaks) > 1)} {', '.join(map(str, option.breaks))}"


def _predicted(prediction: Prediction) -> str:
    return f"{prediction.trait} of {prediction.category}: {', '.join(map(str, prediction.values))}"
