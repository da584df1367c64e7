"""Scores each series of titles by named cues, to tell people from topics, products and speakers."""

from collections.abc import Sequence
from typing import NamedTuple

from mom_core._model.language import Language
from mom_core._script.passages import Passage
from mom_core._script.people import opening
from mom_core._script.people.fields import alike, bodies
from mom_core._script.people.rounds import answer_in_turn, comes_back
from mom_core._script.people.series import Series, series_in
from mom_core._script.people.talk import Talk
from mom_core._script.people.titles import KNOWN_NAMES, Title, form_of, titles_in
from mom_core._script.scoring import Cue, score
from mom_core._script.unlabelled import share

_NEAR_MISS = -1
"""A series that scores this much, and yet not over zero, is worth a word to the user."""


class _Evidence(NamedTuple):
    """Each fraction is a share of the titles, except `covered`, which is one of the text."""

    people: int
    numbered: float
    named: float
    occupations: float
    described: float
    say_i: float
    topics: float
    alike: float
    covered: float
    stand_out: bool
    comes_back: bool
    answer_in_turn: bool
    are_speakers: bool
    is_one_talk: bool
    is_under_several: bool
    is_under_one: bool
    is_under_singular: bool
    is_in_one_interview: bool
    follow_notes: bool
    are_others: bool

    @property
    def are_names(self) -> bool:
        """The list of given names lacks many, so it need not have all of them."""
        return self.named >= 0.4 and self.named * self.people > 1


_CUES: list[Cue[_Evidence]] = [
    Cue("most files hold one interview", -2, lambda _: True),
    Cue("the titles count people, as 'Interview 2' does", 11, lambda its: its.numbered == 1),
    Cue("a title is a name", 1, lambda its: its.named >= KNOWN_NAMES),
    Cue("several titles are names", 2, lambda its: its.are_names),
    Cue("the titles are occupations", 1, lambda its: its.occupations >= 0.5),
    Cue("the titles go on, as 'Ana, baker' does", 1, lambda its: its.described >= 0.75),
    Cue("the parts have the same fields", 3, lambda its: its.alike >= 0.5),
    Cue(
        "the same titles come back, round after round",
        2,
        lambda its: its.comes_back and (its.are_names or its.answer_in_turn),
    ),
    Cue("many do so, and under questions", 2, lambda its: its.people > 2 and its.answer_in_turn),
    Cue("they speak of themselves there", 2, lambda its: its.answer_in_turn and its.say_i >= 0.5),
    Cue("there are many names", 1, lambda its: its.are_names and its.people > 2),
    Cue("the file's title speaks of several interviews", 1.5, lambda its: its.is_under_several),
    Cue("the file's title or cover names one person", -3.5, lambda its: its.is_under_one),
    Cue("the file's title speaks of one interview", -1.5, lambda its: its.is_under_singular),
    Cue("the file's title is 'Interview with Ana'", -20, lambda its: its.is_in_one_interview),
    Cue("notes on somebody come before the first title", -3, lambda its: its.follow_notes),
    Cue("they stand under a title such as 'Action items'", -4, lambda its: its.are_others),
    Cue("the titles are plain lines", -1.5, lambda its: not its.stand_out),
    Cue("most of the file is in no part", -3, lambda its: its.covered < 0.4),
    Cue("a title is a question, a task or a day", -4, lambda its: its.topics > 0.2),
    Cue("the titles are speakers, who take turns", -20, lambda its: its.are_speakers),
    Cue("the same people talk in every part", -20, lambda its: its.is_one_talk),
]


class Choice(NamedTuple):
    people: Series
    """Empty if the file is one interview."""
    is_in_doubt: bool = False
    """The file is taken for one interview, though there are signs of several."""


class _File(NamedTuple):
    passages: list[Passage]
    language: Language
    titles: list[Title]
    fields: list[str]
    talk: Talk


def chosen(passages: list[Passage], fields: list[str], language: Language) -> Choice:
    file = _File(
        passages, language, titles_in(passages, language), fields, Talk(passages, language)
    )
    # Several ways of looking often propose the same series, and it is scored only once.
    proposals = {tuple(each): each for each in series_in(file.titles, passages, fields, language)}
    scored = []
    for proposed in proposals.values():
        series = _with_something_under_them(proposed, passages)
        if len({title.person for title in series}) > 1:
            scored.append((series, _evidence(series, file)))
    if not scored:
        return Choice([], opening.tells_of_several(passages, language))
    series, evidence = max(scored, key=lambda pair: _merit(*pair))
    best_score = score(evidence, _CUES)
    if best_score > 0:
        return Choice(_with_their_other_titles(series, file.titles))
    look_like_people = evidence.numbered == 1 or (evidence.are_names and evidence.stand_out)
    are_ruled_out = evidence.are_speakers or evidence.are_others
    is_close = best_score >= _NEAR_MISS or (look_like_people and not are_ruled_out)
    return Choice([], is_close or opening.tells_of_several(passages, language))


def _merit(series: Series, evidence: _Evidence) -> tuple[float, int, int]:
    """Of two that score the same, the better one has more people, and then fewer titles."""
    return score(evidence, _CUES), evidence.people, -len(series)


def _with_their_other_titles(series: Series, titles: Sequence[Title]) -> Series:
    """Somebody who has a part of their own may have a paragraph under each task too."""
    if series[0].sign == "number" or not series[0].form.is_set_apart:
        return series
    theirs = {(title.form, title.person) for title in series}
    return [title for title in titles if (title.form, title.person) in theirs]


def _with_something_under_them(series: Series, passages: Sequence[Passage]) -> Series:
    """A list of names is no run of parts, and nor is the guide's own list of questions."""
    if not series:
        return []
    bare_names = {
        title.at
        for title in series
        if title.sign == "name" and title.note_start is None and title.form.kind != "heading"
    }
    kept = []
    for title, body in zip(series, bodies(series, passages), strict=True):
        is_listed = title.note_start is None and title.at - 1 in bare_names
        is_a_note_itself = title.note_start or title.form.kind == "prose"
        has_notes = any(not passages[index].text.endswith("?") for index in body)
        if (is_a_note_itself or has_notes) and not is_listed:
            kept.append(title)
    return kept


def _evidence(series: Series, file: _File) -> _Evidence:
    passages = file.passages
    language = file.language
    parts = bodies(series, passages)
    above = passages[: series[0].at]
    signs = [title.sign for title in series]
    return _Evidence(
        people=len({title.person for title in series}),
        numbered=share([sign == "number" for sign in signs]),
        named=share([sign == "name" for sign in signs]),
        occupations=share([sign == "occupation" for sign in signs]),
        described=share([title.is_described for title in series]),
        say_i=share([language.first_person.search(passages[title.at].text) for title in series]),
        topics=share([_is_a_topic(title, passages, language) for title in series]),
        alike=share(alike(parts, file.fields)),
        covered=_share_of_the_text(parts, passages),
        stand_out=share([_stands_out(title, passages) for title in series]) >= 0.5,
        comes_back=comes_back(series),
        answer_in_turn=answer_in_turn(series, passages, language),
        are_speakers=file.talk.are_speakers(series),
        is_one_talk=file.talk.has_one_cast(parts),
        is_under_several=opening.has_plural_title(above, language),
        is_under_one=opening.names_one_person(above, language),
        is_under_singular=opening.has_singular_title(above, language),
        is_in_one_interview=opening.is_plainly_one_persons(above, language),
        follow_notes=opening.has_notes(above, language),
        are_others=opening.introduces_others(above, language),
    )


def _share_of_the_text(parts: Sequence[range], passages: Sequence[Passage]) -> float:
    lengths = [len(passage.text) for passage in passages]
    *others, last = [sum(lengths[part.start - 1 : part.stop]) for part in parts]
    # Nothing may end the last part, so it counts for no more than twice the longest other.
    return (sum(others) + min(last, 2 * max(others))) / sum(lengths)


def _stands_out(title: Title, passages: Sequence[Passage]) -> bool:
    if title.form.kind in ("item", "line"):
        if not title.text:
            return False
        is_alone_on_its_line = title.note_start is None and title.form.kind == "line"
        below = passages[title.at + 1 : title.at + 2]
        is_unlike_its_notes = any(form_of(passage) != title.form for passage in below)
        return is_alone_on_its_line or is_unlike_its_notes
    return True


def _is_a_topic(title: Title, passages: Sequence[Passage], language: Language) -> bool:
    if title.sign in ("number", "name"):
        return False
    if title.text:
        return bool(language.step_title.match(title.text) or language.courtesy.match(title.text))
    # A part with no title of its own may stand under one that was not taken for a person's.
    above = passages[title.at - 1] if title.at else None
    return bool(above and (form_of(above).is_set_apart or language.step_title.match(above.text)))
