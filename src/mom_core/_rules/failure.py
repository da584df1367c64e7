"""What is raised when a plugin's code or pattern breaks in the middle of a run."""

from mom_core._base.errors import MomError, describe
from mom_core._base.limits import PATTERN_SECONDS
from mom_core._rules.pack import Pack, described, remedy
from mom_core._rules.rule import Override, Rule


class Failure(MomError):
    """A rule, an override or a check broke while it ran. A run goes on without the culprit."""

    def __init__(self, message: str, culprit: object = None) -> None:
        super().__init__(message)
        self.culprit = culprit

    @classmethod
    def of(cls, culprit: Rule | Override, pack: Pack, error: BaseException) -> "Failure":
        who = f"the rule '{culprit.name}'" if isinstance(culprit, Rule) else "an override"
        if isinstance(error, TimeoutError):
            what = f"ran past the limit of {PATTERN_SECONDS:g} second on one question"
        else:
            what = f"failed ({describe(error)})"
        return cls(f"{who} in {described(pack)} {what} and was stopped; {remedy(pack)}", culprit)
