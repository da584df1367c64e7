"""Names a pack that is off, when a guide reads as what that pack is for."""

from mom_core._engine.rule_set import RuleSet
from mom_core._model.document import Document
from mom_core._model.findings import Finding

# An ordinary guide has a stray usability task or two. One that needs the pack has at least this
# many such questions, and this share of all its questions.
_FEWEST = 3
_SHARE = 0.12


def hints(document: Document, findings: list[Finding], rules: RuleSet) -> list[str]:
    """A pack is named only if it is for a question whose finding an override has softened."""
    if document.kind != "guide":
        return []
    softened = {
        finding.text for finding in findings if finding.reason and finding.severity == "warning"
    }
    if not softened:
        return []
    questions = document.script.questions
    found = []
    for pack, search in rules.packs_to_suggest:
        if not any(map(search.find, softened)):
            continue
        fitting = sum(1 for question in questions if search.find(question.text))
        if fitting >= max(_FEWEST, _SHARE * len(questions)):
            count = f"{fitting} of {len(questions)} questions"
            found.append(f"{count} suggest --pack {pack.name}. {pack.description}")
    return found
