"""A short first guide, from who you will talk to, what they do and what you assume."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from mom_cli.guides.drafts import Item
from mom_core import Linter, MomError, Subject

_ABOUT_ANY_ASSUMPTION = (
    "What, if anything, has been hard about <topic> lately?",
    "When did you last run into a problem with <topic>, if ever? What did you do?",
    "Has the way you approach <topic> changed in the past year? If so, what led to that?",
    "When it comes to <topic>, have you come up with any workarounds?",
    "When it comes to <topic>, when did you last need to do something and find that you couldn't?",
    "What, if anything, has helped you most with <topic> so far?",
)
# An assumption with a word that starts like one of these is tested by a question of its own.
_BY_WORDS_OF_ASSUMPTION = (
    (
        ("pay", "paid", "buy", "price", "money", "budget", "afford", "subscri", "$", "£", "€"),
        "When it comes to <topic>, what was the last thing you spent money on, if anything?",
    ),
    (
        ("hour", "minute", "slow", "time", "daily", "weekly", "often"),
        "Roughly how many hours have gone into <topic> in the past month?",
    ),
    (
        ("decide", "approv", "manager", "owner", "boss"),
        "Think of the last decision about <topic>. Who had the final say?",
    ),
    (
        ("spreadsheet", "paper", "manual", "tool", "app", "excel", "whatsapp", "email"),
        "What did you use for <topic> most recently?",
    ),
)
_WHAT_PEOPLE_DO = re.compile(
    r"""
    (?: \w+ [ ] )? (?: they | people | staff | \w+ (?: ers | ors | ists | ents | ians | ses ) ) [ ]
    (?: (?: often | usually | always | mostly | still ) [ ] )?
    (?P<activity> [\w -]+? )
    (?: [ ] (?: every [ ] \w+ | daily | weekly | monthly | regularly | often ) )? \.?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_POINTS_ELSEWHERE = {"it", "this", "that", "them", "our", "us", "because", "but", "too", "not"}


def starter_guide(about: str, who: str = "", assumptions: Sequence[str] = ()) -> list[Item]:
    subject = Subject.of(about)
    claims = list(dict.fromkeys(filter(None, (" ".join(claim.split()) for claim in assumptions))))
    for claim in claims:
        if len(claim.split()) < 3 or claim.endswith("?"):
            raise MomError(
                f"cannot use '{claim}' as an assumption; write a whole statement, "
                'such as "They plan it on paper"'
            )

    def section(title: str, *templates: str) -> list[Item]:
        questions = filter(None, map(subject.fill, templates))
        return [Item("heading", title), *(Item("question", text) for text in questions)]

    with_whom = f" with {' '.join(who.split())}" if who.strip() else ""
    items = [
        Item("title", f"Interviews{with_whom} about {subject.topic}".replace(" your ", " their "))
    ]
    if claims:
        items.append(Item("heading", "Assumptions"))
        items += [Item("assumption", f"H{n}: {claim}") for n, claim in enumerate(claims, 1)]
    items += section(
        "Opening",
        "Thank you for your time. I am here to learn about <topic>, and I have nothing to sell.",
        "Do you mind if I record this? You can stop at any time.",
    )
    items += section(
        "Their last time",
        "When did you last <do>?",
        "Walk me through your most recent experience with <topic>. What happened?",
    )
    items += section(
        "What they tried", "Have you ever tried a different approach to <topic>? How did it go?"
    )
    items += section(
        "What it cost", "Think of that last time. What did it cost you, in time or money?"
    )
    if claims:
        items.append(Item("heading", "Going deeper"))
    for number, question in enumerate(_questions_for(claims, subject), 1):
        items.append(Item("question", f"{subject.fill(question)} [Note: this is for H{number}]"))
    items += section(
        "Next step",
        "Who else should I talk to about this?",
        "Could you introduce me to one of them this week?",
    )
    _require_clean(items, about)
    return items


def _questions_for(claims: Sequence[str], subject: Subject) -> list[str]:
    chosen: list[str] = []
    for claim in claims:
        unused = [text for text in _ways_to_test(claim, subject) if text not in chosen]
        if not unused:
            raise MomError(f"one call cannot test {len(claims)} assumptions; choose the riskiest")
        chosen.append(unused[0])
    return chosen


def _ways_to_test(claim: str, subject: Subject) -> Iterator[str]:
    """The best first. Only something that people do is asked in the assumption's own words."""
    words = claim.lower().split()
    doing = _WHAT_PEOPLE_DO.fullmatch(claim)
    if doing and _POINTS_ELSEWHERE.isdisjoint(words):
        with suppress(MomError):
            its_own = Subject.of(doing["activity"])
            if its_own.do == doing["activity"] and its_own != subject:
                yield f"When did you last {its_own.do}, if ever? What happened?"
    for stems, question in _BY_WORDS_OF_ASSUMPTION:
        if any(word.startswith(stems) for word in words):
            yield question
    yield from _ABOUT_ANY_ASSUMPTION


def _require_clean(items: Sequence[Item], about: str) -> None:
    questions = [item.text for item in items if item.kind == "question"]
    for result in Linter(ignore=["llm-judge"]).lint_script(questions):
        if not result.is_clean:
            raise MomError(
                f"with '{about}' as the subject, “{result.question}” is flagged; "
                'say only what they do, such as "plan the rota"'
            )
