from pathlib import Path

from mom_core import Linter

ROOT = Path(__file__).parent.parent
LINTER = Linter()
BAD = "Will you renew?"
GOOD = "What did you spend on couriers last quarter?"


def names(result):
    return [violation.rule for violation in result.violations]


def matched(result):
    return [result.question[slice(*violation.span)] for violation in result.violations]


def read(folder, name, content, **options):
    return LINTER.lint_file(folder.write(name, content), **options).script


def texts(script):
    return [question.text for question in script.questions]
