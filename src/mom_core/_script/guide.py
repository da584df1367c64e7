"""Of what is left of a guide, which passages are said aloud."""

from collections import defaultdict
from collections.abc import Iterator

from mom_core._model.language import Language
from mom_core._script.passages import ASKED, Passage
from mom_core._script.sections import looks_like_title


def resolve(passages: list[Passage], words: Language, *, beside_speech: bool) -> Iterator[Passage]:
    asking = [not passage.skip and _asks(passage, words) for passage in passages]
    plain = not beside_speech and _is_plain(passages, asking)
    lists = [] if plain else _lists(passages, asking, words)
    for index, passage in enumerate(passages):
        if asking[index] or passage.skip:
            yield passage
        elif passage.role == "heading" or _is_plainly_a_title(passage, words):
            yield passage._replace(skip="a heading")
        elif (
            plain
            or passage.role == ASKED
            or words.spoken_statement.match(passage.text)
            or _among_questions(passage, lists[index], words)
        ):
            yield passage
        else:
            is_title = passage.role == "paragraph" and looks_like_title(passage, words)
            yield passage._replace(skip="a heading" if is_title else "not a question")


def _among_questions(passage: Passage, tally: list[int], words: Language) -> bool:
    """A statement in a list of questions is said too: "It saves hours every week."."""
    asking, siblings = tally
    listed = passage.role == "item" or not looks_like_title(passage, words)
    return listed and asking * 2 > siblings and len(passage.text) < 200 and not passage.address


def _asks(passage: Passage, words: Language) -> bool:
    if passage.role == "heading":
        return "?" in passage.text or (
            words.asks(passage.text) and bool(words.says_you.search(passage.text))
        )
    return words.asks(passage.text)


def _is_plainly_a_title(passage: Passage, words: Language) -> bool:
    text = passage.text
    return looks_like_title(passage, words) and (
        text.rstrip("*_").endswith(":") or text.isupper() or bool(words.section_name.match(text))
    )


def _is_plain(passages: list[Passage], asking: list[bool]) -> bool:
    """A file of one question a line, where every line gets a verdict however it is worded."""
    live = [passage for passage in passages if not passage.skip]
    if any(passage.role != "paragraph" or passage.address for passage in live):
        return False
    return sum(asking) >= 0.7 * len(live) or all(
        len(passage.text) <= 200 and not passage.skip for passage in passages
    )


def _lists(passages: list[Passage], asking: list[bool], words: Language) -> list[list[int]]:
    """For each passage, [how many of its siblings ask, how many there are]."""
    tallies: dict[tuple[str, int], list[int]] = defaultdict(lambda: [0, 0])
    lists = []
    for passage, flag in zip(passages, asking, strict=True):
        if passage.role == "heading" or (
            passage.role == "paragraph"
            and not (flag or passage.skip)
            and looks_like_title(passage, words)
        ):
            tallies.clear()
        tally = tallies[passage.role, passage.level]
        tally[0] += flag
        tally[1] += not passage.skip
        lists.append(tally)
    return lists
