"""Goes through a guide's flagged questions in a terminal, and saves a copy after each decision."""

import os
from contextlib import suppress

from mom_cli.console.terminal import count, rendered, say, write
from mom_cli.guides.decisions import advised_edit, reason_for
from mom_cli.render import marking
from mom_cli.render.lint.entries import Entry
from mom_cli.render.lint.pretty import drawn
from mom_core import Edit, FileReport, Linter, LintResult, Question, save_bytes


class _QuitError(Exception):
    """The user has chosen to stop."""


class Copy:
    """`name` says what format `data` has, and `path` is where the copy is written."""

    def __init__(self, linter: Linter, data: bytes, name: str, path: str, *, accept: bool) -> None:
        self.linter = linter
        self.original = linter.lint_text(data, path=name)
        self.edits: list[Edit] = []
        self.unplaced: list[Edit] = []
        self.is_written = False
        self._data = self._edited = data
        self.path = path
        self._accept = accept

    def add(self, *edits: Edit) -> None:
        edited = self.linter.edit(
            self._data, [*self.edits, *edits], path=self.original.path, accept=self._accept
        )
        save_bytes(self.path, edited.data)
        self.is_written = True
        self._edited = edited.data
        for edit, why in edited.unplaced:
            say(f"error: {self.original.path}:{edit.place.label}: not changed: {why}")
            self.unplaced.append(edit)
        self.edits += [edit for edit in edits if edit not in self.unplaced]

    def linted(self) -> FileReport:
        return self.linter.lint_text(self._edited, path=self.original.path)

    def verdict(self) -> str:
        copy = self.linted()
        flagged = sum(not result.is_clean for result in copy.results)
        if flagged:
            questions = count(len(copy.results), "question")
            return (
                f"{flagged} of its {questions} still flagged. To go on, run `mom fix` on the copy."
            )
        unchecked = ", but not all of it could be checked" if copy.script.doubts else ""
        return f"No question in it is flagged{unchecked}."


def take_each(copy: Copy) -> None:
    advised = (advised_edit(question, result) for question, result in copy.original)
    copy.add(*filter(None, advised))
    for edit in copy.edits:
        say(f"{edit.place.label}: {edit.old}")
        say(f"  → {edit.new}" if edit.new else "  → removed, because another question covers it")


def ask_about_each(copy: Copy) -> None:
    flagged = [(question, result) for question, result in copy.original if not result.is_clean]
    # An earlier copy of that name is replaced only once there is a decision to save.
    if not os.path.exists(copy.path):
        copy.add()
    with suppress(_QuitError, EOFError):
        for number, (question, result) in enumerate(flagged, 1):
            entry = Entry(copy.original.path, question.location, None, result)
            write(rendered(drawn(entry)))
            edit = _decision(question, result, copy.linter, f"[{number}/{len(flagged)}]")
            if edit:
                copy.add(edit)
            write("\n")


def _decision(question: Question, result: LintResult, linter: Linter, counter: str) -> Edit | None:
    advised = advised_edit(question, result)
    if advised and advised.new not in ("", result.suggestion):
        say(f"It would read: {advised.new}")
    choices = "r(etype), k(eep), d(elete), s(kip), q(uit)"
    prompt = f"{counter} t(ake), {choices} [s]: " if advised else f"{counter} {choices} [s]: "
    while True:
        match input(prompt).strip().lower()[:1]:
            case "t" if advised:
                return advised
            case "r" if new := _retyped(linter):
                return Edit(question.location, question.text, new, why=reason_for(result))
            case "k" if reason := input("Why keep it? ").strip():
                rules = marking.rule_names(result.violations).split()
                return Edit(
                    question.location, question.text, question.text, keep=reason, rules=rules
                )
            case "d":
                return Edit(question.location, question.text, "", why=reason_for(result))
            case "s" | "":
                return None
            case "q":
                raise _QuitError


def _retyped(linter: Linter) -> str:
    """Words that are flagged too are shown, and are taken if they are confirmed."""
    typed = input("Ask instead: ").strip()
    while typed:
        result = linter.lint_question(typed)
        if result.is_clean:
            break
        write(rendered(drawn(Entry("your new question", None, None, result))))
        again = input("Retype it, or press Enter to use it as it is: ").strip()
        if not again:
            break
        typed = again
    return typed
