"""A passage with no words is never counted as a question."""

import pytest

from support import GOOD, read, texts


@pytest.mark.parametrize("name", ["g.txt", "g.md", "g.html"])
def test_bare_punctuation_is_no_question(folder, name):
    lines = [GOOD, "?", "?!?", "…", "Your van"]
    gap = "<p>" if name == "g.html" else "\n\n"
    assert texts(read(folder, name, gap.join(lines))) == [GOOD, "Your van"]


def test_bare_punctuation_is_no_question_in_speech(folder):
    captions = "WEBVTT\n\n00:01.000 --> 00:02.000\n?\n\n00:03.000 --> 00:04.000\n?\n"
    assert texts(read(folder, "call.vtt", captions)) == []
