"""What goes from a text before it is sent on, and what stays."""

import pytest

from mom_core._study.redaction.redactor import Redactor

NAMES = {
    "Moss, Dana (Acme)": "P1",
    "Interview 2: Ravi": "P2",
    "Speaker 1": "P3",
    "Practice Manager": "P4",
    "José Müller": "P5",
    "Will Turner": "the interviewer",
    "May": "P6",
    "Mark O'Brien": "P7",
    "Don": "P8",
    "Ravi Shah": "P2",
    "Lena Shah": "P9",
    "王伟": "P10",
}
FILES = ["calls/2026-03-02_ines-okoro.vtt", "notes.md", "pricing.txt", "2026-03-04.md", "b07.txt"]


def redact(text):
    return Redactor(NAMES, FILES).redact(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dana Moss met RAVI and dana's boss.", "P1 met P2 and P1's boss."),
        ("Moss, Dana works for Acme.", "P1 works for [name]."),
        ("Ask jose muller, Mueller or Jose\u0301.", "Ask P5, P5 or P5."),
        ("Will said he will. Will you?", "the interviewer said he will. Will you?"),
        ("I told will turner.", "I told the interviewer."),
        ("May may come in May. Ask May.", "P6 may come in May. Ask P6."),
        ("Mark the date for Mark O’Brien.", "Mark the date for P7."),
        ("Don't tell Don.", "Don't tell P8."),
        ("Lena Shah, or the other Shah", "P9, or the other [name]"),
        ("我是王伟。", "我是P10。"),
        ("#dana-moss-3 danamoss", "#P1-3 P1"),
        ("See calls/2026-03-02_ines-okoro.vtt, notes.md or B07.", "See [file], [file] or [file]."),
        ("In 2026-03-02_ines-okoro, Ines Okoro left.", "In [file], [name] left."),
        ("so ines left", "so [name] left"),
        ("My zip code is 94110.", "My zip code is [address]."),
        ("Call me on 612 345 678.", "Call me on [phone]."),
        ("I looked at shop dot com.", "I looked at [link]."),
    ],
)
def test_names_and_files_go(text, expected):
    assert redact(text) == expected


DETAILS = {
    "[email]": [
        "dana.moss+x@acme.co.uk",
        "dana at acme dot com",
        "dana dot moss at acme dot co dot uk",
        "kit [at] acme [dot] org",
    ],
    "[link]": ["https://acme.test/a?b=dana", "www.acme.bakery", "acme.io/team", "@dana_m"],
    "[address]": [
        "12 Baker Street",
        "Flat 2, 221b old mill road",
        "350 W. 5th Ave",
        "9 Elm Drive",
        "Hauptstraße 5",
        "PO Box 12",
        "SW1A 1AA",
        "K1A 0B1",
        "QLD 4067",
    ],
    "[phone]": [
        "+44 (0)20 7946 0958",
        "07700 900123",
        "(415) 555-0132",
        "415.555.0132",
        "4155550132",
        "555-0132",
        "(07) 5550 1234",
        "01 99 00 12 34",
        "98765 43210",
        "oh seven seven double oh nine one two three",
    ],
}


@pytest.mark.parametrize(
    ("detail", "stand_in"),
    [(detail, stand_in) for stand_in, details in DETAILS.items() for detail in details],
)
def test_a_way_to_reach_somebody_goes(detail, stand_in):
    assert redact(f"Try {detail}.") == f"Try {stand_in}."


@pytest.mark.parametrize(
    "text",
    [
        "The practice manager had 1 speaker in interview 2. Practice helps.",
        "My notes on pricing. Pricing is hard.",
        "Will people pay? May I mark the page? I WILL not. It was 3 May.",
        "It cost $1,200,000, or 1 200 000, or 500-1000, or £4155550132, or 0.123456789.",
        "On 2026-03-04, 03.02.2026 10:30 and 02-03-2026, in 2019-2024 or 2019 2020 2021.",
        "From 09:00-17:30, 0900-1730 or 09.00-17.30, or @5pm.",
        "It is a 20 minute drive, 2 miles down the road, with 3000000000 rows.",
        "We use Node.js, e.g. for Q1 2nd week.It broke.so we left.",
        "",
    ],
)
def test_what_stays(text):
    assert redact(text) == text


def test_what_was_replaced_is_counted():
    redactor = Redactor(NAMES, iter(FILES))
    redactor.redact("Dana wrote to dana@acme.com.")
    redactor.redact("Dana left.")
    assert redactor.replaced == {("Dana", "P1"): 2, ("dana@acme.com", "[email]"): 1}


def test_a_name_in_a_file_takes_the_stand_in_of_the_file_or_of_the_known_name():
    assert Redactor({}, {"ines-okoro.md": "P4"}).redact("Ines Okoro") == "P4"
    assert Redactor({"Ines": "P2"}, ["ines-okoro.md"]).redact("Ines Okoro") == "P2"


def test_an_initial_goes_only_with_its_name():
    redactor = Redactor({"Dana A. S.": "P1"}, [])
    assert redactor.redact("Dana S, a Dana, Dana's plan A") == "P1, a P1, P1's plan A"


def test_a_stand_in_is_not_replaced_again():
    redactor = Redactor({"Ada": "Link", "Link": "P2"}, [])
    assert redactor.redact("Ada, Link and acme.com") == "Link, P2 and [link]"
