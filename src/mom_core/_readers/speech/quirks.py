"""The steps that some services need, beyond the paths in the table of services."""

from collections import Counter
from typing import Any

from mom_core._base.errors import MomError
from mom_core._model.text import joined
from mom_core._readers.json_tree import Record, records, value_at
from mom_core._readers.speech.copies import (
    SECONDS,
    SPEAKER_KEYS,
    Clock,
    Copy,
    Said,
    letters_of,
    records_at,
)

# AssemblyAI

_UNFINISHED = ("queued", "processing", "error")


def is_assemblyai_job(document: Any) -> bool:
    is_job = value_at(document, "audio_url") and value_at(document, "status")
    return bool(is_job) and "text" in document


def assemblyai_text(job: Record) -> list[Said]:
    if job.get("status") in _UNFINISHED:
        raise MomError(
            f"this AssemblyAI job has no transcript, as its status is '{job['status']}'; "
            "fetch it again"
        )
    return Copy("")(job)


# AWS Transcribe

AWS_WORDS = Copy("results.items.alternatives", ["content"], is_words=True)


def aws_words_by_time(job: Record) -> list[Said]:
    """Older jobs name the speaker of each word only in a separate list of times."""
    speakers_by_start: dict[float | None, str | None] = {}
    for segment in records_at(job, "results.speaker_labels.segments"):
        turn = AWS_WORDS.said_by(segment, Said())
        for item in records(segment, "items"):
            word = AWS_WORDS.said_by(item, turn)
            speakers_by_start[word.start] = word.speaker
    if not speakers_by_start:
        return []
    return [word._replace(speaker=speakers_by_start.get(word.start)) for word in AWS_WORDS(job)]


# ElevenLabs


def without_elevenlabs_envelope(document: Any) -> Any:
    """A webhook's message wraps the response. Any other document is given back as it is."""
    if value_at(document, "type") != "speech_to_text_transcription":
        return document
    return value_at(document, "data", "transcription")


# Google

_GOOGLE_WORDS = Copy("alternatives.words", ["word"], is_words=True)
_GOOGLE_TEXT = Copy("alternatives", ["transcript"])
_GOOGLE_END = Clock(("resultEndTime", "result_end_time", "resultEndOffset", "result_end_offset"))
_GOOGLE_BATCH_PATHS = ("inlineResult.transcript", "inline_result.transcript", "transcript")
_OPENING_WORDS = 10
"""If most of this many words are the same, and at the same times, two lists start together."""


def without_google_envelope(document: Any) -> list[Any]:
    """An operation wraps its response, and a batch holds a response for each recording.

    Any other document is given back as it is.
    """
    response = value_at(document, "response") or document
    if any(records_at(response, "results.alternatives")):
        return [response]
    by_address = value_at(response, "results")
    if not isinstance(by_address, dict):
        return [document]
    responses: list[Record] = []
    for recording in by_address.values():
        for path in _GOOGLE_BATCH_PATHS:
            if any(records_at(recording, f"{path}.results.alternatives")):
                responses += records_at(recording, path)
                break
    return responses or [document]


def google_words(response: Record) -> list[Said]:
    """To name the speakers, a result may list the words of all the earlier ones again."""
    by_channel: dict[str | None, list[Said]] = {}
    for result in records(response, "results"):
        words = _GOOGLE_WORDS(result)
        if not words:
            continue
        for channel, earlier in by_channel.items():
            if _starts_again(earlier, words):
                by_channel[channel] = words
                break
        else:
            by_channel.setdefault(words[0].channel, []).extend(words)
    return [word for words in by_channel.values() for word in words]


def _starts_again(earlier: list[Said], words: list[Said]) -> bool:
    opening = earlier[:_OPENING_WORDS]
    same_count = 0
    for first, again in zip(opening, words, strict=False):
        if first.start == again.start and letters_of([first]) == letters_of([again]):
            same_count += 1
    return same_count > len(opening) / 2


def google_text(response: Record) -> list[Said]:
    """A result says only when it ends, so it is taken to start where the one before ended."""
    found = []
    ends_by_channel: dict[str | None, float | None] = {}
    for result in records(response, "results"):
        end = _GOOGLE_END.start_of(result)
        for said in _GOOGLE_TEXT(result):
            start = None if end is None else ends_by_channel.get(said.channel, 0)
            found.append(said._replace(start=start))
            ends_by_channel[said.channel] = end
    return found


# OpenAI


def is_openai_response(document: Any) -> bool:
    if not isinstance(value_at(document, "text"), str):
        return False
    is_billed = value_at(document, "usage", "type") in ("duration", "tokens")
    return is_billed or document.get("task") == "transcribe"


# Whisper, and the many tools that write its segments

_SEGMENT = Copy("")
_SEGMENT_WORD = Copy("", ["word", "text"], is_words=True)
_COPY_KEYS = {"segments", "text", "word_segments", "words"}
_SEGMENT_KEYS = {"text", "words", "chars", "id", "language", "start", "end", *SPEAKER_KEYS}
_OPENAI_SEGMENT = "transcript.text.segment"


def is_only_segments(document: Any) -> bool:
    """Timed segments are a common shape, so a file with other text too is read as plain data."""
    segments = _segments_of(document)
    if not segments or not all(map(_is_plain_segment, segments)):
        return False
    if all(SECONDS.start_of(segment) is None for segment in segments):
        return False
    if not isinstance(document, dict):
        return True
    return not any("?" in str(document[key]) for key in document.keys() - _COPY_KEYS)


def _segments_of(document: Any) -> list[Record]:
    return records(document, "segments") or records(document)


def _is_plain_segment(segment: Record) -> bool:
    if not segment.keys() >= {"start", "text"}:
        return False
    if segment.get("type") == _OPENAI_SEGMENT:
        return True
    others = [segment[key] for key in segment.keys() - _SEGMENT_KEYS]
    return not any(isinstance(value, str) or "?" in str(value) for value in others)


def segment_texts(document: Any) -> list[Said]:
    return _SEGMENT(_segments_of(document))


def segment_words(document: Any) -> list[Said]:
    """The words of each segment, or its text if the words leave some of that out."""
    found = []
    for segment in _segments_of(document):
        whole = _SEGMENT.said_by(segment, Said())
        words = _words_of(segment, whole)
        if letters_of([whole]) in letters_of(words):
            found += words
        else:
            found.append(whole._replace(speaker=whole.speaker or _main_speaker(words)))
    return found


def _words_of(segment: Record, whole: Said) -> list[Said]:
    """A word that could not be timed, such as a number, goes with the word before it."""
    words = []
    previous = whole
    for record in records(segment, "words"):
        previous = _SEGMENT_WORD.said_by(record, previous)
        if previous.text and record.get("type") != "audio_event":
            words.append(previous)
    return words


def _main_speaker(words: list[Said]) -> str | None:
    counts = Counter(word.speaker for word in words if word.speaker)
    return max(counts, key=lambda speaker: counts[speaker], default=None)


# whisper.cpp

_WHISPER_CPP_SEGMENTS = Copy("transcription", clock=Clock(["offsets"], per_second=1000))


def whisper_cpp_segments(document: Record) -> list[Said]:
    """`--max-len` may cut inside a word. Only a segment that starts a word starts with a space."""
    segments = _WHISPER_CPP_SEGMENTS(document)
    spaced_count = sum(segment.text.startswith(" ") for segment in segments)
    if spaced_count <= len(segments) / 2:
        return segments  # The spaces were trimmed, so they show nothing.
    found: list[Said] = []
    for segment in segments:
        is_rest_of_word = not segment.text.startswith(" ")
        if found and is_rest_of_word and segment.speaker == found[-1].speaker:
            found[-1] = found[-1]._replace(text=joined([found[-1].text, segment.text]))
        else:
            found.append(segment)
    return found
