"""The engine's own wording, in each language, and how it finds a phrase in a person's words."""

import re
from collections.abc import Sequence

from mom_interview.plan import Text, worded

_PHRASES = {
    "other": ("Other", "기타"),
    "own_words": ("In your own words: {0}", "직접 적어 주세요: {0}"),
    "need_answer": ("Type an answer, or /skip.", "답을 입력하거나 /skip 을 입력하세요."),
    "no_such_option": (
        "There is no option {0}. If that is your answer, choose Other first.",
        "{0}번 선택지는 없습니다. 직접 입력하려면 먼저 기타를 고르세요.",
    ),
    "need_reason": ("Say what, or why, after {0}.", "{0} 뒤에 내용을 적어 주세요."),
    "too_early": (
        "Skipped. It takes {0} more before you can stop.",
        "건너뛰었습니다. {0}개를 더 답해야 마칠 수 있습니다.",
    ),
    "from_task": ("from “{0}” in the task", "작업 설명의 “{0}”에서"),
    "from_answer": ("because you chose {0}", "{0} 선택에 따라"),
    "from_plan": ("from the plan", "계획의 기본값"),
    "recommended": ("recommended", "추천"),
    "approach": ("Chosen approach", "선택한 접근 방식"),
    "remark": ("On the approach", "접근 방식에 대한 의견"),
    "which_approach": ("Which approach do you want?", "어떤 접근 방식으로 할까요?"),
    "approach_again": (
        "You said “{0}”. Which of these comes closest?",
        "“{0}”라고 하셨습니다. 어느 쪽이 가장 가깝나요?",
    ),
    "trade_offs": ("{0} Trade-offs: {1}", "{0} 장단점: {1}"),
    "recap": (
        "Here is what I have.\n{0}\nIs that right?",
        "지금까지의 내용입니다.\n{0}\n맞습니까?",
    ),
    "confirm": ("Confirm", "확인"),
    "correct": ("Correct something", "수정"),
    "correction": ("Correction", "수정 사항"),
    "which_answer": ("Which answer is wrong?", "어느 답을 고칠까요?"),
    "noted": ("Noted. To finish, say “{0}”.", "기록했습니다. 마치려면 “없음”이라고 답해 주세요."),
    "say_it": (
        "If there is nothing to add, say “{0}”.",
        "더할 내용이 없다면 “없음”이라고 답해 주세요.",
    ),
    "only_one": ("Choose just one.", "하나만 골라 주세요."),
    "name_the_other": (
        "Type what the other is, in place of its number.",
        "번호 대신 기타 내용을 적어 주세요.",
    ),
    "coverage": ("Coverage", "범위 확인"),
    "more": ("More", "추가"),
    "gate": (
        "Not done yet. Missing: {0}. To end anyway: /override REASON",
        "아직 부족합니다: {0}. 그래도 마치려면: /override 이유",
    ),
    "gap_category": ("a {0} question", "{0} 범주의 질문"),
    "gap_lens": ("a {0} probe", "{0} 질문"),
    "gap_blocking": ("an answer to the blocking question {0}", "필수 질문 {0}의 답"),
    "gap_count": ("questions ({0} of {1} answered)", "질문 수 ({1}개 중 {0}개)"),
    "gap_check": (
        "a codebase check (report one with /checked WHAT)",
        "코드베이스 확인 (/checked 내용)",
    ),
    "goal": ("Goal", "목표"),
    "intent": ("Intent", "사용자 의도"),
    "constraints": ("Decided constraints", "결정된 제약"),
    "deferrals": ("Explicit deferrals", "명시적 보류"),
    "none": ("none", "없음"),
    "skipped": ("skipped", "건너뜀"),
    "default": ("Enter takes {0} ({1})", "Enter: {0} ({1})"),
    "several": ("Choose one or more, such as {0},{1}.", "여러 개를 고를 수 있습니다. 예: {0},{1}"),
    "keys": (
        "/skip skips a question, /back goes back, and /help says more. Esc leaves, and keeps your answers.",
        "/skip 은 건너뛰기, /back 은 뒤로 가기, /help 는 도움말입니다. Esc 로 나가도 답은 저장됩니다.",
    ),
    "help": (
        "/skip skips this question.\n/back undoes the last answer.\n/checked WHAT records a check of the codebase.\n"
        "/override REASON ends the interview.\n// starts an answer with a slash.\nEsc leaves, and keeps your answers.",
        "/skip 이 질문 건너뛰기\n/back 마지막 답 취소\n/checked 내용: 코드베이스 확인 기록\n"
        "/override 이유: 인터뷰 종료\n// 슬래시로 시작하는 답\nEsc 답을 저장하고 나가기",
    ),
    "no_way_back": ("There is no answer to go back to.", "되돌릴 답이 없습니다."),
    "no_such_command": (
        "There is no command {0}; /help lists them. If that is your answer, type /{0}.",
        "{0} 명령은 없습니다. /help 를 보세요. 답이라면 /{0} 로 입력하세요.",
    ),
    "progress": ("Question {0} of {1}", "질문 {0}/{1}"),
    "progress_open": ("Question {0}", "질문 {0}"),
}
_COURTESY = re.compile(
    r"^(?:no|nope|아니요|아뇨)[,. ]+(?=.)|[,.! ]+(?:thanks|thank you|감사합니다)$"
)
LANGUAGES = ("en", "ko")
YES = [
    "yes",
    "y",
    "yep",
    "yeah",
    "ok",
    "okay",
    "right",
    "correct",
    "that's right",
    "looks good",
    "lgtm",
    "네",
    "예",
    "응",
    "맞아요",
    "맞습니다",
]
NO = "no|n|nope|not quite|wrong|아니|아니요|아뇨".split("|")  # noqa: SIM905


def phrase(name: str, language: str, *values: object) -> str:
    return _PHRASES[name][language == "ko"].format(*values)


def quoting(text: Text, language: str, words: str) -> str:
    """A plan's text with `{words}` filled in. Nothing else in either is read as a placeholder."""
    return worded(text, language).replace(
        "{words}", words if len(words) <= 200 else words[:200] + "…"
    )


def bare(text: str) -> str:
    """For comparing a whole answer: no case, no closing punctuation, one kind of apostrophe."""
    return " ".join(text.replace("’", "'").casefold().split()).strip(" .!")


def is_only(phrases: Sequence[str], text: str) -> bool:
    """Whether the text is one of the phrases and no more, courtesies aside."""
    return _COURTESY.sub("", bare(text)) in map(bare, phrases)


def first_of(phrases: Sequence[str], text: str, suffixes: Sequence[str] = ()) -> str | None:
    """The earliest phrase that the text holds as whole words: "build" does not hold "ui"."""
    if not (
        ordered := [
            re.escape(bare(each)) for each in sorted(phrases, key=len, reverse=True) if bare(each)
        ]
    ):
        return None
    found = re.search(
        rf"(?<!\w)({'|'.join(ordered)})(?:{'|'.join(map(re.escape, suffixes))})?(?!\w)", bare(text)
    )
    return found[1] if found else None
