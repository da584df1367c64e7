"""Guides in text and Markdown. In each case, exactly the listed questions are read."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mom_core import Linter, MomError, Pack
from support import ROOT, matched, read, texts

TEXT = {
    "lower case, one a line": (
        "what did you pay for\nwould you use it\nour tool is quick\nthoughts\nand the price\n",
        [
            "what did you pay for",
            "would you use it",
            "our tool is quick",
            "thoughts",
            "and the price",
        ],
    ),
    "mixed case, one a line": (
        "Tell me about your last big order\nwould you use it\nIt saves hours.\nSlack or email?",
        [
            "Tell me about your last big order",
            "would you use it",
            "It saves hours.",
            "Slack or email?",
        ],
    ),
    "markers of every sort": (
        "1.\tWho?\n\uf0b7\tWhy?\n(a) When?\niv. Where?\nQ3: How?\n2.1 What?\n☐ Which?\n"
        "- [ ] Whose?\n•So?",
        ["Who?", "Why?", "When?", "Where?", "How?", "What?", "Which?", "Whose?", "So?"],
    ),
    "notes": (
        "Who paid? [Skip if they were new]\n"
        "Would you use [product]? (Tells us if they would buy.)\n"
        "[Pause here if they were\nupset.]\nGoal: learn if they could switch\nProbe: Why then?\n"
        "If they had a refund: What happened?\nWhat broke? Note: ask gently\n"
        "Ask if they were late.",
        ["Who paid?", "Would you use [product]?", "Why then?", "What happened?", "What broke?"],
    ),
    "coded numbers and a routing note": (
        "Interviewer: ____  Place: ____\nRQ1: Would they adopt it?\nA1.\tWho paid?\n"
        "A2.\tWill you pay?\n"
        "\t[INTERVIEWER: IF NO, SKIP TO B2]\nB1. Why?\n"
        "Moderator to check: would they like a break?",
        ["Who paid?", "Will you pay?", "Why?"],
    ),
    "routing that holds a question": (
        "If the participant says yes, ask: Will you pay?\nWho paid?\n\nObservations:\n\n"
        "Would it help?",
        ["Will you pay?", "Who paid?", "Would it help?"],
    ),
    "blanks for the answers": (
        "Q. Who paid?\nA. ____\nProbe: Will you pay?\nQ. What broke?\nA. ____",
        ["Who paid?", "Will you pay?", "What broke?"],
    ),
    "a name to fill in": (
        "I am [Moderator], and who are you?",
        ["I am [Moderator], and who are you?"],
    ),
    "a wrap after e.g.": (
        "What did you try, e.g.\nSlack or email?",
        ["What did you try, e.g. Slack or email?"],
    ),
    "scripted replies": (
        'If the user says "I would buy it", respond with "What did you buy last?"\n'
        'Never ask "Will you pay?" Start with: "Who paid?"',
        ["What did you buy last?", "Who paid?"],
    ),
    "a bad sample dialogue": (
        '<example type="bad">\nInterviewer: Will you pay?\nUser: Sure.\n</example>\n\nWho paid?',
        ["Who paid?"],
    ),
    "a wrapped name": ("Would you use\nSlack for this?\n", ["Would you use Slack for this?"]),
    "an avoid list ends at the next title": (
        "DON'T\nWould you buy it?\nWill you pay?\n\nPricing\nDon't you think it is dear?",
        ["Don't you think it is dear?"],
    ),
    "an avoid list ends at a gap": (
        "Never ask:\n- Will you pay?\n\nWhat did you pay?",
        ["What did you pay?"],
    ),
    "an avoid item holds only its children": (
        "1. Questions to avoid\na. Will you pay?\n2. What did you pay?",
        ["What did you pay?"],
    ),
    "advice opens no section": ("Don't ask leading questions.\nWill you pay?", ["Will you pay?"]),
    "marked examples": (
        "❌ Will you pay?\n✅ What did you pay?\nBad: Do you like it?\nBetter: Who uses it?\n"
        'Instead of "Will you go?", ask "When did you go?"\nInstead of email, would you use chat?',
        [
            "What did you pay?",
            "Who uses it?",
            "When did you go?",
            "Instead of email, would you use chat?",
        ],
    ),
    "topic labels are not speakers": (
        "Pricing: Will you pay?\nHabits: Who cooks?\nPricing: Why?\nHabits: When?",
        ["Pricing: Will you pay?", "Habits: Who cooks?", "Pricing: Why?", "Habits: When?"],
    ),
    "questions that only look like notes": (
        "Avoid the queue, would you pay?\nWill you pay? Bad, good, whatever you say.\n"
        "Who paid? - I bet you did.\n"
        "Tips\nWould it help?",
        [
            "Avoid the queue, would you pay?",
            "Will you pay? Bad, good, whatever you say.",
            "Who paid? - I bet you did.",
            "Would it help?",
        ],
    ),
    "scrappy notes": (
        "how do u book\nwhat software\nno shows per wk\nask for intros!!\nwhats the worst bit",
        [
            "how do u book",
            "what software",
            "no shows per wk",
            "ask for intros!!",
            "whats the worst bit",
        ],
    ),
    "a question after a note": (
        "Note: be brief. What would you change?\nPurpose: What brings you here?\n"
        "Goal: learn about money\nwill you pay?",
        ["What would you change?", "What brings you here?", "will you pay?"],
    ),
    "tags in a prompt": (
        "<bad_examples>\nWill you go?\n</bad_examples>\n\n"
        "<question id='1'>Will you pay?</question>",
        ["Will you pay?"],
    ),
    "verdicts and quotes": (
        '"Will you go?" - bad, it is a guess\n\nDo you like it?\nBad question.\n\nWho paid?\n'
        'Ask "Who came?" Avoid "Will you come?"\nDon\'t ask "Will you stay?" Ask "Who left?"',
        ["Who paid?", "Who came?", "Who left?"],
    ),
    "a prompt": (
        "You are an interviewer for a bank.\nBe brief if you could.\n\nAsk:\n"
        "- Will you save more?\n\nDo not ask:\n- Why?",
        ["Will you save more?"],
    ),
}
MARKDOWN = {
    "requests behind a lead-in": (
        "# Guide\n\nIf so, please describe.\n\nThinking back to June, walk me through it.\n\n"
        "Give an example.\n\n"
        "Who paid? (dig for workarounds, would they switch?)\n\n## Interviewer reflections\n\n"
        "What would you change?",
        [
            "If so, please describe.",
            "Thinking back to June, walk me through it.",
            "Give an example.",
            "Who paid?",
        ],
    ),
    "research questions": (
        "## Research questions\n- Is the menu easier?\n## Task\n- Who paid?\n\n"
        "**Things to watch for:**\n- Is it slow?",
        ["Who paid?"],
    ),
    "research questions that are asked": (
        "## Research questions\n- What broke?\n- What did you do?",
        ["What broke?", "What did you do?"],
    ),
    "goals as a topic": (
        "## Goals\n- What is the target this year?",
        ["What is the target this year?"],
    ),
    "good against bad": (
        "## Good vs. bad questions\n| Weak | Strong |\n|-|-|\n| Will you pay? | Who paid? |",
        ["Who paid?"],
    ),
    "contents, anchors and footnotes": (
        "[Who paid? 2](#who)\n\n## Who paid? {#who}\n\nWhy?[^1]\n\n[^1]: Would you drop this one?",
        ["Who paid?", "Why?"],
    ),
    "escapes from Google Docs": (
        "1\\. Would you use \\[it\\]?\n\n2\\. Why\\?",
        ["Would you use [it]?", "Why?"],
    ),
    "headings": (
        "# How to use this guide\n## Will you renew?\n## What we want",
        ["Will you renew?"],
    ),
    "struck out": (
        "- ~~Will you pay?~~ What did you pay?\n- <del>Will you?</del>",
        ["What did you pay?"],
    ),
    "fences": ("```\nWill you pay?\n```\n\n```js\nask('Will you go?')\n```", ["Will you pay?"]),
    "a stem": ("Would you:\n- pay monthly\n- pay yearly\n", ["Would you:"]),
    "one a line": ("Who paid?\nWill you pay?\n", ["Who paid?", "Will you pay?"]),
    "one item, two sentences": ("1. Who paid?\n   What for?", ["Who paid? What for?"]),
    "links and tags": (
        "Will [you](http://x/?a=b) try <b>our</b> <product>?",
        ["Will you try our <product>?"],
    ),
    "goals and spoken statements": (
        "## Goals\n- Would users pay?\n## Intro\nThis guide has five parts.\n\n"
        "We're building a rota app.\n\nWho plans?",
        ["We're building a rota app.", "Who plans?"],
    ),
    "sections nest": (
        "## 5. What NOT to ask\n### Price\n- Will you pay?\n## Avoiding churn\n- Who left?",
        ["Who left?"],
    ),
    "bad beside good": (
        "| Don't ask | Ask instead | Why |\n|-|-|-|\n"
        "| Will you pay? | What did you pay? | Would they know? |",
        ["What did you pay?"],
    ),
    "bullets give way to numbers": (
        "Don't:\n- Pitch\n- Interrupt\n\n1. Who cooks?",
        ["Who cooks?"],
    ),
    "goals that are a topic": (
        "### Goals\n1. What are you after?\n2. Why?",
        ["What are you after?", "Why?"],
    ),
    "a topic with a bad word": ("## Bad experience questions\n- Who left?", ["Who left?"]),
    "bold titles": ("**Avoid**\n\n- Will you pay?\n\n**Ask**\n\n- Who paid?", ["Who paid?"]),
}
FOREIGN = [
    "Gagamitin mo ba ang app na ito?\nMagkano ang babayaran mo para sa serbisyo?",
    "¿Usarías esta aplicación?\n¿Cuánto pagarías por ella?",
    "Würden Sie das kaufen? Wie oft haben Sie das Problem?",
    "이 앱을 사용하시겠습니까?",
    "Вы бы купили это?",
]


@pytest.mark.parametrize("case", TEXT)
def test_text(folder, case):
    assert texts(read(folder, "guide.txt", TEXT[case][0])) == TEXT[case][1]


@pytest.mark.parametrize("case", MARKDOWN)
def test_markdown(folder, case):
    assert texts(read(folder, "guide.md", MARKDOWN[case][0])) == MARKDOWN[case][1]


def test_a_place_is_where_the_spoken_words_start(folder):
    script = read(
        folder,
        "g.md",
        "---\na: b\n---\n## Who?\n\n> 1. Why?\n\n| n | Question |\n|-|-|\n| a\\|b |  When? |\n",
    )
    assert [(each.location.line, each.location.column) for each in script.questions] == [
        (4, 4),
        (6, 6),
        (10, 11),
    ]


def test_as_lines_guesses_nothing(folder):
    lines = ["# Never ask", "- Will you", "pay?", FOREIGN[2]]
    assert texts(read(folder, "g.md", "\n".join(lines), as_format="lines")) == lines


@pytest.mark.parametrize("text", FOREIGN)
def test_another_language_is_not_checked(folder, text):
    with pytest.raises(MomError, match="not checked: this looks like"):
        read(folder, "g.txt", text)


def test_a_pack_can_declare_a_language(folder):
    linter = Linter(enable=[Pack("es", languages=["es"])])
    assert len(linter.lint_file(folder.write("g.txt", FOREIGN[1])).results) == 2
    with pytest.raises(MomError, match="German"):
        linter.lint_file(folder.write("g.txt", FOREIGN[2]))


@pytest.mark.parametrize(
    "text", ["Why?", "Helm rollback cadence?\nK8s ingress SLA?\n" * 20, "Café au lait, à la carte?"]
)
def test_short_or_technical_english_is_never_refused(folder, text):
    assert read(folder, "g.txt", text).questions


QUESTIONS = (ROOT / "examples/script.txt").read_text().splitlines()


@given(
    st.lists(st.sampled_from(QUESTIONS), min_size=1, max_size=8),
    st.integers(24, 90),
    st.sampled_from([("", "", "\n\n"), ("1. ", "   ", "\n"), ("- ", "", "\n"), ("", "", "\n")]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["g.txt", "g.md"]),
)
def test_wrapping_encoding_and_line_ends_leave_the_findings_alone(
    tmp_path_factory, chosen, width, style, encoding, end, name
):
    marker, indent, gap = style
    text = gap.join(
        textwrap.fill(each, width, initial_indent=marker, subsequent_indent=indent)
        for each in chosen
    )
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(text.replace("\n", end).encode(encoding))
    linter = Linter(["spec"])
    found = [matched(result) for result in linter.lint_file(path).results]
    assert [each for each in found if each] == [
        matched(each) for each in linter.lint_script(chosen) if each.violations
    ]


@pytest.mark.parametrize(
    ("text", "noticed"),
    [
        ("```js\nx\n```", False),
        ("```js\nx\n```\n", False),
        ("```js\nx\n\nWho?", True),
        ("```js\nWho?\n", True),
    ],
)
def test_a_fence_that_is_never_closed_gets_a_notice(folder, text, noticed):
    assert bool(read(folder, "g.md", text).notices) == noticed
