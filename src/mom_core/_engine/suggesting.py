"""Names a pack that is off, when a guide reads as what that pack is for."""

from collections.abc import Iterator

from mom_core._engine.rule_set import RuleSet
from mom_core._model.document import Document
from mom_core._model.findings import Finding

# Discovery guides have a stray task or two, as the built-in advice allows too.
# A test has at least this many, and this share of its questions.
_FEWEST, _SHARE = 3, 0.12


def notices(document: Document, found: list[Finding], rules: RuleSet) -> Iterator[str]:
    """Only where the pack would have spared the user a finding."""
    questions = document.script.questions
    softened = {each.text for each in found if each.reason and each.severity == "warning"}
    for pack, probe in rules.suggestible if softened and document.kind == "guide" else ():
        fitting = (
            sum(bool(probe.find(each.text)) for each in questions)
            if any(map(probe.find, softened))
            else 0
        )
        if fitting >= max(_FEWEST, _SHARE * len(questions)):
            yield f"{fitting} of {len(questions)} questions suggest --pack {pack.name}. {pack.description}"
