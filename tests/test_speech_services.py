"""Speech-to-text JSON in the shapes that each service documents, and a folder of calls."""

import json
from pathlib import Path

import pytest

from mom_core import MomError, Options, Run
from mom_core._readers.data.json import read
from mom_core._readers.model import Source
from mom_core._readers.speech import subtitles
from support import BAD, LINTER

TALK = [(0, 1, "Who paid the 40 dollars?"), (1, 10, "I did, in March."), (0, 65, BAD)]
"""The speaker, the second at which they start, and what they say."""
WHOLE_TEXT = " ".join(text for _, _, text in TALK)


def per_turn(make):
    return [make(*turn) for turn in TALK]


def per_word(make, talk=TALK):
    records = []
    for who, start, text in talk:
        for index, word in enumerate(text.split()):
            records.append(make(who, start + index / 4, word))
    return records


def rev_monologue(who, start, text):
    elements = []
    for word in text.split():
        elements.append({"type": "text", "value": word.rstrip(".,?"), "ts": start})
        if word[-1] in ".,?":
            elements.append({"type": "punct", "value": word[-1]})
        elements.append({"type": "punct", "value": " "})
    return {"speaker": who, "elements": elements}


def rev_named_monologue(who, start, text):
    speaker_info = {"id": who, "display_name": ["Ana", "Bo"][who]}
    return rev_monologue(who, start, text) | {"speaker_info": speaker_info}


def elevenlabs_word(who, start, word):
    return {"text": word, "start": start, "type": "word", "speaker_id": f"speaker_{who}"}


def elevenlabs(talk=TALK):
    words = [{"text": "(laughter)", "start": 0, "type": "audio_event"}]
    for word in per_word(elevenlabs_word, talk):
        words += [word, word | {"text": " ", "type": "spacing"}]
    text = " ".join(text for _, _, text in talk)
    return {"language_probability": 1, "text": text, "words": words}


def elevenlabs_channel(channel):
    talk = [turn for turn in TALK if turn[0] == channel]
    return elevenlabs(talk) | {"channel_index": channel}


def azure_phrase(who, start, text):
    guesses = [{"display": text}, {"display": "A less likely guess."}]
    return {"channel": 0, "speaker": who + 1, "offsetInTicks": start * 1e7, "nBest": guesses}


def azure_fast_phrase(who, start, text):
    return {"speaker": who + 1, "offsetMilliseconds": start * 1000, "text": text}


def azure_event(who, start, text):
    return {
        "RecognitionStatus": "Success",
        "Offset": start * 10_000_000,
        "DisplayText": text,
        "SpeakerId": f"Guest-{who + 1}",
    }


def google_v1():
    """The last result lists every word again, and only it names the speakers."""
    results = []
    for turn in TALK:
        words = per_word(lambda _, start, word: {"startTime": f"{start}s", "word": word}, [turn])
        results.append({"alternatives": [{"transcript": turn[2], "words": words}]})
    tagged = per_word(
        lambda who, start, word: {"startTime": f"{start}s", "word": word, "speakerTag": who + 1}
    )
    return {"results": [*results, {"alternatives": [{"words": tagged}]}]}


def google_v2():
    words = per_word(
        lambda who, start, word: {"startOffset": f"{start}s", "word": word, "speakerLabel": who + 1}
    )
    return {"results": [{"alternatives": [{"transcript": WHOLE_TEXT, "words": words}]}]}


def whisper_cpp_segment(who, start, text):
    return {"offsets": {"from": start * 1000}, "text": f" {text}", "speaker": str(who)}


def openai_segment(who, start, text):
    return {"type": "transcript.text.segment", "start": start, "text": text, "speaker": "AB"[who]}


FROM_0 = ("Speaker 0", "Speaker 1")
FROM_1 = ("Speaker 1", "Speaker 2")
ELEVENLABS = ("speaker_0", "speaker_1")
AZURE_PHRASES = per_turn(azure_phrase)
RESULTS = {
    "Rev": (FROM_0, {"monologues": per_turn(rev_monologue)}),
    "Rev with names": (("Ana", "Bo"), {"monologues": per_turn(rev_named_monologue)}),
    "ElevenLabs": (ELEVENLABS, elevenlabs()),
    "ElevenLabs channels": (
        ELEVENLABS,
        {"transcripts": [elevenlabs_channel(0), elevenlabs_channel(1)]},
    ),
    "ElevenLabs webhook": (
        ELEVENLABS,
        {"type": "speech_to_text_transcription", "data": {"transcription": elevenlabs()}},
    ),
    "Azure batch": (
        FROM_1,
        {
            "combinedRecognizedPhrases": [{"channel": 0, "display": WHOLE_TEXT}],
            "recognizedPhrases": AZURE_PHRASES,
        },
    ),
    "Azure with the same sound on two channels": (
        FROM_1,
        {"recognizedPhrases": AZURE_PHRASES + [said | {"channel": 1} for said in AZURE_PHRASES]},
    ),
    "Azure fast": (
        FROM_1,
        {"combinedPhrases": [{"text": WHOLE_TEXT}], "phrases": per_turn(azure_fast_phrase)},
    ),
    "Azure real-time": (("Guest-1", "Guest-2"), per_turn(azure_event)),
    "Google V1": (FROM_1, google_v1()),
    "Google operation": (FROM_1, {"done": True, "response": google_v1()}),
    "Google V2": (FROM_1, google_v2()),
    "Google batch": (
        FROM_1,
        {"results": {"gs://calls/a.wav": {"inlineResult": {"transcript": google_v2()}}}},
    ),
    "whisper.cpp": (FROM_0, {"transcription": per_turn(whisper_cpp_segment)}),
    "OpenAI": (
        ("Speaker A", "Speaker B"),
        {"task": "transcribe", "text": WHOLE_TEXT, "segments": per_turn(openai_segment)},
    ),
}


def said_in(result):
    source = Source("call.json", json.dumps(result).encode())
    return [(block.speaker, block.location.time, block.text) for block in read(source)]


@pytest.mark.parametrize("service", RESULTS)
def test_a_call_is_read_once_with_its_speakers_and_times(service):
    (asker, answerer), result = RESULTS[service]
    assert said_in(result) == [
        (asker, "0:01", "Who paid the 40 dollars?"),
        (answerer, "0:10", "I did, in March."),
        (asker, "1:05", BAD),
    ]


def test_a_segment_keeps_the_text_that_its_words_leave_out():
    asked = [{"word": "Who", "speaker": "A"}, {"word": "paid?", "speaker": "A"}]
    segments = [
        {"start": 0, "text": f"Who paid? {BAD}", "words": asked},
        {"start": 9, "text": "Me.", "words": [{"word": "Me.", "speaker": "B"}]},
    ]
    assert said_in({"segments": segments}) == [
        ("Speaker A", "0:00", f"Who paid? {BAD}"),
        ("Speaker B", "0:09", "Me."),
    ]


def test_google_s_last_result_replaces_words_that_it_spells_another_way():
    result = google_v1()
    first_words = result["results"][0]["alternatives"][0]["words"]
    first_words[0]["word"] = "WHO"
    first_words[3]["word"] = "forty"
    assert said_in(result) == said_in(google_v1())


def test_whisper_cpp_s_unknown_voice_is_nobody():
    captions = b"WEBVTT\n\n00:01.000 --> 00:02.000\n<v Speaker?> Who paid?\n"
    [block] = subtitles.read(Source("call.vtt", captions))
    assert (block.speaker, block.text) == (None, "Who paid?")


def test_a_first_segment_with_no_text_does_not_hide_the_service():
    segments = per_turn(whisper_cpp_segment)
    silence = {"offsets": {"from": 0}}
    assert said_in({"transcription": [silence, *segments]}) == said_in({"transcription": segments})


def test_one_number_for_everybody_is_no_speaker():
    monologues = [rev_monologue(0, start, text) for _, start, text in TALK]
    assert {speaker for speaker, _, _ in said_in({"monologues": monologues})} == {None}


def test_a_word_that_whisper_cpp_cut_in_two_is_joined():
    pieces = [" Will", " you", " re", "new?"]
    segments = [{"offsets": {"from": 0}, "text": piece} for piece in pieces]
    assert [text for _, _, text in said_in({"transcription": segments})] == BAD.split()


CALL = json.dumps(RESULTS["Rev"][1])
LABELLED = "".join(per_turn(lambda who, _, text: f"{['Interviewer', 'Bo'][who]}: {text}\n"))
CUES = per_turn(lambda _, start, text: f"00:{start}.000 --> 00:99.000\n{text}\n\n")
ROWS = per_turn(lambda who, start, text: f'{start * 1000},{who},"{text}"\n')
TABLE = "start,speaker,text\n" + "".join(ROWS)
UNLABELLED_CAPTIONS = "WEBVTT\n\n" + "".join(CUES)


@pytest.fixture
def review(folder, monkeypatch):
    """Writes files and reviews their folder. It gives the paths reviewed, and notices by path."""
    monkeypatch.chdir(folder.path)

    def review_files(files, paths="."):
        for name, content in files.items():
            folder.write(name, content)
        run = Run(Options())
        reviewed = [review.path for review in run.review(paths)]
        assert not run.problems
        return reviewed, {notice.path: notice.message for notice in run.notices}

    return review_files


def test_a_folder_s_speech_json_is_reviewed_in_order_and_other_json_is_not(review):
    files = {f"call {number}.json": CALL for number in (10, 2, 1)}
    files["questions.json"] = json.dumps({"questions": [BAD]})
    files["settings.json"] = "{ // A comment is no valid JSON.\n}"
    reviewed, notices = review(files)
    assert reviewed == ["call 1.json", "call 2.json", "call 10.json"]
    assert notices["questions.json"].startswith("passed over, with 1 more beside it: JSON that")


def test_linting_a_folder_leaves_its_json_and_recordings_alone(folder):
    folder.write("call.json", CALL)
    folder.write("call.mp3", b"ID3")
    guide = folder.write("guide.txt", BAD)
    report = Run().lint(folder.path)
    assert [file.path for file in report.files] == [str(guide)]
    assert not report.notices


def test_speech_json_that_was_cut_short_is_named(review):
    reviewed, notices = review({"ana.json": CALL, "bo.json": CALL[:200]})
    assert reviewed == ["ana.json"]
    assert notices["bo.json"].startswith("passed over: not valid JSON at line 1")


@pytest.mark.parametrize(
    ("files", "best"),
    [
        ({"ana.en.vtt": UNLABELLED_CAPTIONS, "ana.txt": LABELLED, "ana.wav.json": CALL}, 2),
        ({"ana.txt": LABELLED, "ana.vtt": UNLABELLED_CAPTIONS}, 0),
        ({"ana.csv": TABLE, "ana.json": CALL}, 1),
        ({"json/ana.json": CALL, "text/ana.txt": WHOLE_TEXT}, 0),
    ],
)
def test_a_call_in_several_formats_is_reviewed_once_from_the_best(review, files, best):
    others = list(files)
    best_name = others.pop(best)
    reviewed, notices = review(files)
    assert reviewed == [best_name]
    for name in others:
        assert notices[name] == f"left out: it says the same as {best_name}"


def test_different_calls_of_one_name_are_both_reviewed(review):
    another = LABELLED.replace("I did, in March.", "My landlord sent the money last week.")
    reviewed, _ = review({"call.json": CALL, "call.txt": another})
    assert reviewed == ["call.json", "call.txt"]


def test_a_file_that_is_named_is_reviewed_though_it_repeats_a_call(review):
    reviewed, _ = review({"ana.json": CALL, "ana.txt": LABELLED}, [".", "ana.txt"])
    assert reviewed == ["ana.json", "ana.txt"]


def test_a_folder_s_recordings_are_named_as_unread(folder):
    for name, content in {"ana.json": CALL, "ana.m4a": b"\0", "bo.MP4": b"\0"}.items():
        folder.write(name, content)
    summary = Run().summary(folder.path)
    notices = {Path(unread.path).name: unread.message for unread in summary.unread}
    assert notices["ana.m4a"].endswith("ana.json may be its transcript")
    assert "whisper FILE --output_format vtt" in notices["bo.MP4"]


def test_a_recording_that_is_named_gets_a_way_to_transcribe_it(folder):
    with pytest.raises(MomError, match="whisper FILE --output_format vtt"):
        LINTER.review_file(folder.write("call.wav", b"RIFF"))
