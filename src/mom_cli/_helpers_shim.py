"""Installed as `helpers.interview_validator`.

The installed copy does not follow edits to this file, so it holds no logic and only re-exports.
"""

from mom_cli.legacy import RULES, lint_question, lint_script, main
from mom_core import LintResult, LintViolation

__all__ = ["RULES", "LintResult", "LintViolation", "lint_question", "lint_script"]

if __name__ == "__main__":
    main()
