"""What the interview says in its own voice, and not the plan's, in English and in Korean."""

from msgspec import Struct

LANGUAGES = ("en", "ko")


class _Wording(Struct):
    en: str
    ko: str


_PHRASES = {
    # Putting a question.
    "keys": _Wording(
        en=(
            "/skip skips a question, /back goes back, and /help says more. "
            "Esc leaves, and keeps your answers."
        ),
        ko=(
            "/skip 은 건너뛰기, /back 은 뒤로 가기, /help 는 도움말입니다. "
            "Esc 로 나가도 답은 저장됩니다."
        ),
    ),
    "help": _Wording(
        en=(
            "/skip skips this question.\n"
            "/back undoes the last answer.\n"
            "/checked WHAT records a check of the codebase.\n"
            "/override REASON ends the interview.\n"
            "// starts an answer with a slash.\n"
            "Esc leaves, and keeps your answers."
        ),
        ko=(
            "/skip 이 질문 건너뛰기\n"
            "/back 마지막 답 취소\n"
            "/checked 내용: 코드베이스 확인 기록\n"
            "/override 이유: 인터뷰 종료\n"
            "// 슬래시로 시작하는 답\n"
            "Esc 답을 저장하고 나가기"
        ),
    ),
    "progress": _Wording(en="Question {0} of {1}", ko="질문 {0}/{1}"),
    "progress_open": _Wording(en="Question {0}", ko="질문 {0}"),
    "other": _Wording(en="Other", ko="기타"),
    "own_words": _Wording(en="In your own words: {0}", ko="직접 적어 주세요: {0}"),
    "several": _Wording(
        en="Choose one or more, such as {0},{1}.", ko="여러 개를 고를 수 있습니다. 예: {0},{1}"
    ),
    "default": _Wording(en="Enter takes {0} ({1})", ko="Enter: {0} ({1})"),
    "from_task": _Wording(en="from “{0}” in the task", ko="작업 설명의 “{0}”에서"),
    "from_answer": _Wording(en="because you chose {0}", ko="{0} 선택에 따라"),
    "from_plan": _Wording(en="from the plan", ko="계획의 기본값"),
    "recommended": _Wording(en="recommended", ko="추천"),
    # Saying why a line was not taken as it was meant.
    "need_answer": _Wording(
        en="Type an answer, or /skip.", ko="답을 입력하거나 /skip 을 입력하세요."
    ),
    "no_such_option": _Wording(
        en="There is no option {0}. If that is your answer, choose Other first.",
        ko="{0}번 선택지는 없습니다. 직접 입력하려면 먼저 기타를 고르세요.",
    ),
    "only_one": _Wording(en="Choose just one.", ko="하나만 골라 주세요."),
    "name_the_other": _Wording(
        en="Type what the other is, in place of its number.",
        ko="번호 대신 기타 내용을 적어 주세요.",
    ),
    "too_early": _Wording(
        en="Skipped. It takes {0} more before you can stop.",
        ko="건너뛰었습니다. {0}개를 더 답해야 마칠 수 있습니다.",
    ),
    "need_reason": _Wording(en="Say what, or why, after {0}.", ko="{0} 뒤에 내용을 적어 주세요."),
    "no_way_back": _Wording(en="There is no answer to go back to.", ko="되돌릴 답이 없습니다."),
    "no_such_command": _Wording(
        en="There is no command {0}; /help lists them. If that is your answer, type /{0}.",
        ko="{0} 명령은 없습니다. /help 를 보세요. 답이라면 /{0} 로 입력하세요.",
    ),
    # Choosing an approach.
    "approach": _Wording(en="Chosen approach", ko="선택한 접근 방식"),
    "which_approach": _Wording(en="Which approach do you want?", ko="어떤 접근 방식으로 할까요?"),
    "trade_offs": _Wording(en="{0} Trade-offs: {1}", ko="{0} 장단점: {1}"),
    "approach_again": _Wording(
        en="You said “{0}”. Which of these comes closest?",
        ko="“{0}”라고 하셨습니다. 어느 쪽이 가장 가깝나요?",
    ),
    "remark": _Wording(en="On the approach", ko="접근 방식에 대한 의견"),
    # The recap.
    "recap": _Wording(
        en="Here is what I have.\n{0}\nIs that right?", ko="지금까지의 내용입니다.\n{0}\n맞습니까?"
    ),
    "confirm": _Wording(en="Confirm", ko="확인"),
    "correct": _Wording(en="Correct something", ko="수정"),
    "correction": _Wording(en="Correction", ko="수정 사항"),
    "which_answer": _Wording(en="Which answer is wrong?", ko="어느 답을 고칠까요?"),
    # The closing question and the gate.
    "coverage": _Wording(en="Coverage", ko="범위 확인"),
    "more": _Wording(en="More", ko="추가"),
    "noted": _Wording(
        en="Noted. To finish, say “{0}”.", ko="기록했습니다. 마치려면 “없음”이라고 답해 주세요."
    ),
    "say_it": _Wording(
        en="If there is nothing to add, say “{0}”.",
        ko="더할 내용이 없다면 “없음”이라고 답해 주세요.",
    ),
    "gate": _Wording(
        en="Not done yet. Missing: {0}. To end anyway: /override REASON",
        ko="아직 부족합니다: {0}. 그래도 마치려면: /override 이유",
    ),
    "gap_category": _Wording(en="a {0} question", ko="{0} 범주의 질문"),
    "gap_lens": _Wording(en="a {0} probe", ko="{0} 질문"),
    "gap_blocking": _Wording(en="an answer to the blocking question {0}", ko="필수 질문 {0}의 답"),
    "gap_count": _Wording(en="questions ({0} of {1} answered)", ko="질문 수 ({1}개 중 {0}개)"),
    "gap_check": _Wording(
        en="a codebase check (report one with /checked WHAT)", ko="코드베이스 확인 (/checked 내용)"
    ),
    # The exported summary.
    "goal": _Wording(en="Goal", ko="목표"),
    "intent": _Wording(en="Intent", ko="사용자 의도"),
    "constraints": _Wording(en="Decided constraints", ko="결정된 제약"),
    "deferrals": _Wording(en="Explicit deferrals", ko="명시적 보류"),
    "none": _Wording(en="none", ko="없음"),
    "skipped": _Wording(en="skipped", ko="건너뜀"),
}


def phrase(name: str, language: str, *values: object) -> str:
    """The named phrase, with the values in place of {0} and {1}."""
    wording = _PHRASES[name]
    template = wording.ko if language == "ko" else wording.en
    return template.format(*values)
