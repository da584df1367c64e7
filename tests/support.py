from pathlib import Path

ROOT = Path(__file__).parent.parent
BAD = "Will you renew?"
GOOD = "What did you spend on couriers last quarter?"


def names(result):
    return [violation.rule for violation in result.violations]


def matched(result):
    return [result.question[slice(*violation.span)] for violation in result.violations]
