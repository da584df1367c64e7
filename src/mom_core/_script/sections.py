"""Follows the headings of a guide, to know when its items are bad examples or the team's own questions."""

from collections.abc import Iterator

from mom_core._model.language import Language
from mom_core._script.lists import TAG_LEVEL
from mom_core._script.passages import ASKED, EXAMPLE, Passage, bare_title

_FOR_THE_TEAM = "a question for the team, not for the interviewee"
_PLANNING = "a goal of the research, not a question to the interviewee"
_LONGEST_TITLE, _LONGEST_LEAD_IN, _MOST_TITLE_WORDS = 80, 300, 7
_ADDRESSED = (
    1 / 3
)  # If this share of the questions under "Goals" say "you", it is a topic of the interview.


def resolve(passages: list[Passage], words: Language) -> Iterator[Passage]:
    index = 0
    while index < len(passages):
        title, index = passages[index], index + 1
        if not (reason := _opens(title, words)):
            yield title
            continue
        inside: list[Passage] = []
        while index < len(passages) and not _ends(title, inside, passages[index], words):
            if reason != EXAMPLE and _opens(passages[index], words):
                break
            inside.append(passages[index])
            index += 1
        yield title._replace(skip="a heading")
        yield from (
            _examples(title, inside, words)
            if reason == EXAMPLE
            else _plans(title, inside, reason, words)
        )


def _examples(title: Passage, inside: list[Passage], words: Language) -> Iterator[Passage]:
    """Only the list straight under the title is plainly marked. After anything else, where it ends is a guess."""
    sure = True
    for each in inside:
        sure = sure and (words.asks(each.text) or each.role == "speech" or each is inside[0])
        # Only a tag shows where a bad sample dialogue ends.
        spared = words.good_mark.match(each.text) or (
            each.role == "speech" and title.level != TAG_LEVEL
        )
        says_so = bool(words.avoid_sentence.match(each.text)) and not each.text.endswith("?")
        yield each if spared else each._replace(skip=EXAMPLE, sure=sure or says_so)


def _plans(
    title: Passage, inside: list[Passage], reason: str, words: Language
) -> Iterator[Passage]:
    questions = [each.text for each in inside if words.asks(each.text)]
    is_topic = (
        sum(bool(words.to_them.search(text)) for text in questions)
        >= _ADDRESSED * len(questions)
        > 0
    )
    is_plan = not is_topic and bool(words.research_heading.fullmatch(bare_title(title.text, words)))
    for each in inside:
        about_others = (
            not words.asks(each.text)
            or (is_plan and each.role == "item")
            or words.about_people.search(each.text)
        )
        ours = reason == _FOR_THE_TEAM or (about_others and not words.says_you.search(each.text))
        yield each._replace(skip=reason) if ours and each.role != "speech" else each


def looks_like_title(passage: Passage, words: Language) -> bool:
    text = passage.text
    if passage.role == "heading":
        return True
    if (
        len(text) > _LONGEST_TITLE
        or passage.role == ASKED
        or (words.is_finished(text) and text[-1] != ":")
    ):
        return False
    marked = text[-1] == ":" or text.isupper() or bool(words.section_name.match(text))
    return (marked or text.count(" ") < _MOST_TITLE_WORDS) and not words.asks(text)


def _opens(passage: Passage, words: Language) -> str | None:
    text, leads_in = passage.text, passage.text.endswith(":")
    if (
        "?" in text
        or passage.role == "speech"
        or len(text) > (_LONGEST_LEAD_IN if leads_in else _LONGEST_TITLE)
    ):
        return None
    if (
        text.endswith(".")
        and passage.role != "heading"
        and (text.count(" ") > 4 or words.verdict.match(text))
    ):
        return None
    title = bare_title(text[words.sentences(text)[-1][0] :], words)
    if words.team_headings.fullmatch(title):
        return _FOR_THE_TEAM
    marked = words.bad_mark.match(text) and (leads_in or passage.role == "heading")
    about_wording = words.avoid_headings.fullmatch(title) or (
        leads_in and words.avoid_lead_in.match(title)
    )
    if (
        about_wording or (marked and words.marked_heading.fullmatch(title))
    ) and not words.condition.search(text):
        return EXAMPLE
    return (
        _PLANNING
        if words.planning_heading.fullmatch(title) or words.research_heading.fullmatch(title)
        else None
    )


def _ends(title: Passage, inside: list[Passage], new: Passage, words: Language) -> bool:
    if (
        new.address[: len(title.address)] != title.address
    ):  # A title in a cell or a value holds only there.
        return True
    is_title = looks_like_title(new, words) and new.role != "speech"
    if is_title and (
        words.good_mark.match(new.text) or words.good_heading.match(bare_title(new.text, words))
    ):
        return True
    if "heading" in (title.role, new.role):
        return new.role == "heading" and (title.role != "heading" or new.level <= title.level)
    if title.role == "item":
        return new.level <= title.level and (
            new.role == "item" or any(each.role == "item" for each in inside[-1:])
        )
    # Without a real heading, the section is one list or one run of lines.
    if not inside or (is_title and new.role != "item"):
        return bool(inside) or (is_title and new.text.endswith(":"))
    if (last := inside[-1]).role == "item":
        sibling = new.role == "item" and new.level // 4 == last.level // 4
        return new.level != last.level if sibling else new.level <= last.level
    return new.role == "item" or (last.follows and not new.follows and not new.address)
