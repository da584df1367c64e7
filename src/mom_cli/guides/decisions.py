"""What a person decides about each flagged question, as edits to a copy of their file."""

from pathlib import PurePath

from mom_cli.guides.drafts import as_markdown, as_word, items_of
from mom_cli.render import marking
from mom_core import Edit, Linter, LintResult, MomError, Question

NEW_GUIDE_WRITERS = {".md": lambda items: as_markdown(items).encode(), ".docx": as_word}


def advised_edit(question: Question, result: LintResult) -> Edit | None:
    """It takes the suggestion, or cuts a question that another covers."""
    new = result.reworded
    if new is None:
        return None
    return Edit(question.location, question.text, new, why=reason_for(result))


def reason_for(result: LintResult) -> str:
    """For the comment on a change in Word."""
    reasons = [violation.explanation for violation in marking.by_rule(result.violations)]
    if result.covered_by:
        reasons.append("Another question covers what this one is after.")
    return " ".join(reasons)


def as_editable(linter: Linter, data: bytes, name: str, copy_name: str) -> bytes:
    """The file in the format of its copy: as it is if it can be, and otherwise as a new guide."""
    suffix = PurePath(name).suffix.lower()
    copy_suffix = PurePath(copy_name).suffix.lower()
    can_edit = linter.can_edit(data, path=name)
    if can_edit and suffix == copy_suffix:
        return data
    if copy_suffix in NEW_GUIDE_WRITERS:
        return NEW_GUIDE_WRITERS[copy_suffix](items_of(linter.lint_text(data, path=name)))
    if can_edit:
        raise MomError(f"the copy of {name} must end in '{suffix}', or in .md or .docx")
    raise MomError(
        f"{name}: a file of this format cannot be edited; "
        "for a new guide with its questions, end the name of --output in .md or .docx"
    )
