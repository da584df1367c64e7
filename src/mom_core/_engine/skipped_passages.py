"""Warns when a passage that was skipped on a guess would have been an error."""

from collections.abc import Sequence

import attrs

from mom_core._engine.rule_set import RuleSet
from mom_core._model.blocks import Location
from mom_core._model.document import Reading
from mom_core._model.findings import Finding
from mom_core._model.script import Script

_MOST_PLACES = 8


def errors_in(reading: Reading, rules: RuleSet) -> list[Finding]:
    """They go through the keeps with the other findings, so that a keep silences the warning."""
    errors = []
    for guess in reading.guesses:
        findings = rules.rule_checker.findings_in(guess, reword=False)
        errors += [finding for finding in findings if finding.severity == "error"]
    return errors


def set_apart(
    script: Script, findings: list[Finding], reading: Reading
) -> tuple[Script, list[Finding]]:
    """The script with a doubt that names the passages, and the findings on what was linted."""
    # They are told apart by identity, because a skipped passage can equal a question.
    guesses = {id(guess) for guess in reading.guesses}
    places: dict[int, Location] = {}
    on_linted_text = []
    for finding in findings:
        if not finding.at or id(finding.at) not in guesses:
            on_linted_text.append(finding)
        elif finding.severity == "error":
            places[id(finding.at)] = finding.at.location
    if places:
        script = attrs.evolve(script, doubts=(*script.doubts, _doubt(list(places.values()))))
    return script, on_linted_text


def _doubt(places: Sequence[Location]) -> str:
    labels = list(dict.fromkeys(place.label for place in places))
    shown = labels[:_MOST_PLACES]
    if len(labels) > _MOST_PLACES:
        shown.append(f"{len(labels) - _MOST_PLACES} more")
    where = shown[0] if len(shown) == 1 else f"{', '.join(shown[:-1])} and {shown[-1]}"
    if places[0].line:
        where = f"line {where}" if len(labels) == 1 else f"lines {where}"
    passages = "passage" if len(places) == 1 else "passages"
    return f"{len(places)} skipped {passages} would be flagged: {where}"
