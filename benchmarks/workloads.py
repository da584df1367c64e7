"""Seeded questions, a quarter of them bad and no two alike, and files of them in each format."""

import csv
import json
import random
from collections.abc import Callable
from pathlib import Path

from corpus import table

_LABELLED = Path(__file__).with_name("questions")
_MARKS_IN_A_CALL = 25
_ANSWERS = (
    "Last week I paid {n} dollars at the {place}, and I had to go back twice.",
    "It is a real pain when the {place} loses order {n} and nobody tells us.",
    "Well, I mean, it depends on the {place}, and on what happened to number {n}.",
    "We keep a spreadsheet for the {place}, with about {n} rows in it.",
    "I would probably use that at the {place}, if it were under {n}.",
)
_PLACES = [
    "depot",
    "clinic",
    "branch",
    "studio",
    "yard",
    "shop",
    "office",
    "school",
    "farm",
    "kitchen",
]


def questions(count: int, seed: int = 1) -> list[str]:
    """Drawn from the labelled sets, which hold every kind of bad question and many near misses."""
    rows = [row for path in sorted(_LABELLED.glob("*.tsv")) for row in table(path)]
    bad = [row["question"] for row in rows if row["label"] == "bad"]
    good = [row["question"] for row in rows if row["label"] == "good"]
    chance = random.Random(seed)
    made = []
    for number in range(count):
        text = chance.choice(bad if number % 4 == 0 else good)
        body = text.rstrip("?.!")
        made.append(f"{body} at {chance.choice(_PLACES)} {number}{text[len(body) :] or '?'}")
    return made


def write_study(folder: Path, calls: int) -> None:
    """Calls of 25 questions with a mark on each answer, and a guide of 40 that they draw on."""
    folder.mkdir()
    guide = questions(40, seed=2)
    WRITERS["md"](folder / "guide.md", guide)
    improvised = iter(questions(calls * _MARKS_IN_A_CALL))
    chance = random.Random(1)
    people = []
    marks: list[str] = []
    for call in range(calls):
        name = f"call-{call}.txt"
        turns = []
        for number in range(_MARKS_IN_A_CALL):
            question = chance.choice(guide) if number % 2 else next(improvised)
            place = chance.choice(_PLACES)
            quote = f"Last week I paid {len(marks) + 2} dollars at the {place}."
            turns += [f"Interviewer: {question}", f"Guest: No. I usually cope. {quote}"]
            ties = f'themes = ["Pays the {place}"], supports = ["The {place} costs money"]'
            marks.append(f'{{ file = "{name}", kind = "fact", {ties}, quote = "{quote}" }},')
        people.append(f'{{ file = "{name}", person = "Person {call}", quote = "{quote}" }},')
        (folder / name).write_text("\n".join(turns), encoding="utf-8")
    lines = [
        "version = 1",
        'guide = "guide.md"',
        "calls = [",
        *people,
        "]",
        "marks = [",
        *marks,
        "]",
    ]
    (folder / "mom-study.toml").write_text("\n".join(lines), encoding="utf-8")


def hour_long_call(number: int) -> str:
    """About 750 sentences and 9,000 words, most of them the guest's."""
    chance = random.Random(number)
    turns = []
    for question in questions(125, seed=number):
        answer = [
            chance.choice(_ANSWERS).format(
                place=chance.choice(_PLACES), n=chance.randrange(2, 9000)
            )
            for _ in range(5)
        ]
        turns += [f"Interviewer: {question}", f"Guest: {' '.join(answer)}"]
    return "\n".join(turns)


def _docx(path: Path, lines: list[str]) -> None:
    import docx

    document = docx.Document()
    last = document.add_paragraph()
    for line in lines:
        last.insert_paragraph_before(line)
    document.save(str(path))


def _xlsx(path: Path, lines: list[str]) -> None:
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in [["Question", "Notes"], *([line, "Wait."] for line in lines)]:
        sheet.append(row)
    book.save(path)


def _pdf(path: Path, lines: list[str]) -> None:
    from fpdf import FPDF

    document = FPDF()
    document.set_font("helvetica", size=5)
    for number, line in enumerate(lines):
        if number % 50 == 0:
            document.add_page()
        document.text(10, 30 + number % 50 * 4.5, line.encode("ascii", "ignore").decode())
    document.output(str(path))


def _csv(path: Path, lines: list[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["Question", "Notes"], *([line, "Wait."] for line in lines)])


def _cues(number: int, line: str) -> str:
    time = f"{number // 3600:02}:{number // 60 % 60:02}:{number % 60:02}"
    answer = f"I usually cope, but last week I paid {number} dollars."
    asked = f"{time}.000 --> {time}.400\nInterviewer: {line}\n"
    return f"{asked}\n{time}.500 --> {time}.900\nGuest: {answer}\n"


def _text(
    head: str, line: Callable[[int, str], str], tail: str = ""
) -> Callable[[Path, list[str]], object]:
    return lambda path, lines: path.write_text(
        "\n".join([head, *map(line, range(len(lines)), lines), tail]), encoding="utf-8"
    )


WRITERS: dict[str, Callable[[Path, list[str]], object]] = {
    "txt": _text("", lambda _, line: line),
    "md": _text("# Guide", lambda _, line: f"- {line}"),
    "docx": _docx,
    "pdf": _pdf,
    "csv": _csv,
    "xlsx": _xlsx,
    "json": _text('{"questions": [', lambda _, line: f"{json.dumps(line)},", '"Why?"]}'),
    "yaml": _text("questions:", lambda _, line: f"- {json.dumps(line)}"),
    "py": _text("QUESTIONS = [", lambda _, line: f"    {line!r},", "]"),
    "vtt": _text("WEBVTT\n", _cues),
}
