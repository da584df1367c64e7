"""The net under the guesses: if a passage that was skipped on one would have been an error, the run says where."""

import attrs

from mom_core._checks.check import no_progress
from mom_core._engine.rule_set import RuleSet
from mom_core._model.document import LOOSE_QUESTIONS, Document, Reading
from mom_core._model.findings import Finding
from mom_core._model.script import Script

_MOST_PLACES = 8


def findings(rules: RuleSet, reading: Reading) -> list[Finding]:
    """The errors in the guesses. They go through the keeps with the rest, so a keep silences one."""
    if not reading.guesses:
        return []
    document = Document(LOOSE_QUESTIONS, (), Script("", tuple(reading.guesses)))
    found = (
        each
        for _, each in rules.patterns.findings([document], no_progress)
        if isinstance(each, Finding)
    )
    return [
        each
        for each in (rules.overrides.apply(each, rules.matcher) for each in found)
        if each.severity == "error"
    ]


def set_apart(
    script: Script, found: list[Finding], reading: Reading
) -> tuple[Script, list[Finding]]:
    """The script with a doubt that names the places, and the findings that are about what was linted."""
    if not (found and reading.guesses):
        return script, found
    guesses = {id(each) for each in reading.guesses}
    places = [
        *{
            id(f.at): f.at.location
            for f in found
            if f.at and id(f.at) in guesses and f.severity == "error"
        }.values()
    ]
    if places:
        labels = list(dict.fromkeys(place.label for place in places))
        shown = (
            labels
            if len(labels) <= _MOST_PLACES
            else [*labels[:_MOST_PLACES], f"{len(labels) - _MOST_PLACES} more"]
        )
        where = " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))
        unit = ("line " if len(labels) == 1 else "lines ") if places[0].line else ""
        doubt = f"{len(places)} skipped passage{'s' * (len(places) > 1)} would be flagged: {unit}{where}"
        script = attrs.evolve(script, doubts=(*script.doubts, doubt))
    return script, [each for each in found if id(each.at) not in guesses]
