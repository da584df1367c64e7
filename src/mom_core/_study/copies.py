"""Points out two calls that have the same text, or nearly: one person would count twice."""

from collections import Counter
from collections.abc import Iterator, Sequence

from mom_core._review.model import Review

_FEWEST_WORDS = 4
_SHARE_IN_COMMON = 0.7
_FEWEST_IN_COMMON = 3
_MOST_CALLS_COMPARED = 5
"""A sentence that more calls have than this is a stock phrase, and is compared with no more."""


def copies(reviews: Sequence[Review]) -> Iterator[tuple[Review, Review]]:
    """Each call that repeats an earlier one, after the one that it repeats."""
    first_with_text: dict[tuple[str, ...], int] = {}
    calls_with: dict[str, list[int]] = {}
    sizes = []
    for index, review in enumerate(reviews):
        answers = tuple(said.text for said in review.sentences if said.role != "interviewer")
        telling = {text for text in answers if text.count(" ") + 1 >= _FEWEST_WORDS}
        sizes.append(len(telling))
        original = first_with_text.setdefault(answers, index)
        in_common = Counter(other for text in telling for other in calls_with.get(text, ()))
        for other, count in sorted(in_common.items()):
            enough = max(_FEWEST_IN_COMMON, _SHARE_IN_COMMON * max(len(telling), sizes[other]))
            if original == index and count >= enough:
                original = other
        if original != index and answers and reviews[original].path != review.path:
            yield reviews[original], review
        for text in telling:
            holders = calls_with.setdefault(text, [])
            if len(holders) < _MOST_CALLS_COMPARED:
                holders.append(index)
