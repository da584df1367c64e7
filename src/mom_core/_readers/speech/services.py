"""Where each speech-to-text service keeps what was said.

They all give it several times over, as utterances, as words and as one text, so one copy is chosen.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from mom_core._base.errors import MomError
from mom_core._model.text import MappedText
from mom_core._readers.json_tree import Record, records, text_at, value_at

_SECONDS = re.compile(r"\d{1,9}(?:\.\d+)?(?:e-\d+)?")
_SPEAKER_KEYS = ("speaker", "speaker_label", "speaker_name", "speaker_id")
_WHISPER_KEYS = {"text", "words", "chars", "id", "language", "start", "end", *_SPEAKER_KEYS}
_ASSEMBLYAI_COPIES = ("utterances", "sentences", "paragraphs", "words")


class Said(NamedTuple):
    """An utterance, or one word or punctuation mark."""

    text: MappedText
    start: float | None = None
    speaker: str | None = None
    channel: str | None = None
    is_word: bool = False


def said_in(document: Any) -> list[Said] | None:
    """None if this is not a transcript from one of the services."""
    if records(document, "results", "channels") or records(document, "results", "utterances"):
        return _deepgram(document["results"]) or None
    if records(document, "results", "transcripts"):
        return _aws(document["results"]) or None
    if _is_assemblyai(document):
        return _assemblyai(document)
    return _whisper(document)


def _label(value: Any) -> str | None:
    if isinstance(value, str):
        return " ".join(value.split()) or None
    return f"{value:g}" if isinstance(value, float) else None


def _said(record: Record, text: MappedText, *, is_word: bool = False, per_second: int = 1) -> Said:
    start = str(record.get("start", record.get("start_time")))
    speaker = next(filter(None, (_label(record.get(key)) for key in _SPEAKER_KEYS)), None)
    channel = _label(record.get("channel", record.get("channel_label")))
    return Said(
        text,
        float(start) / per_second if _SECONDS.fullmatch(start) else None,
        speaker,
        channel,
        is_word,
    )


def _count_voices(copy: list[Said]) -> int:
    return len({(said.speaker, said.channel) for said in copy if said.speaker or said.channel})


def _best(*copies: list[Said]) -> list[Said]:
    """The first copy that tells speakers apart, or failing that the first with any text."""
    with_text = [copy for copy in copies if any(said.text for said in copy)]
    return max(with_text, key=lambda copy: _count_voices(copy) > 1, default=copies[-1])


def _deepgram(results: Record) -> list[Said]:
    utterances = [
        _said(utterance, text_at(utterance, "transcript"))
        for utterance in records(results, "utterances")
    ]
    by_channel = [
        said._replace(channel=str(index))
        for index, channel in enumerate(records(results, "channels"))
        for alternative in records(channel, "alternatives")[:1]
        for said in _deepgram_channel(alternative)
    ]
    return _best(utterances, by_channel)


def _deepgram_channel(alternative: Record) -> list[Said]:
    sentences = [
        _said(paragraph | sentence, text_at(sentence, "text"))
        for paragraph in records(alternative, "paragraphs", "paragraphs")
        for sentence in records(paragraph, "sentences")
    ]
    words = [
        _said(word, text_at(word, "punctuated_word", "word"), is_word=True)
        for word in records(alternative, "words")
    ]
    return _best(sentences, words, [Said(text_at(alternative, "transcript"))])


def _aws(results: Record) -> list[Said]:
    segments = [
        _said(record, text_at(record, "transcript"))
        for record in records(results, "audio_segments")
    ]
    labels = records(results, "speaker_labels") or [value_at(results, "speaker_labels")]
    speakers = {
        str(item.get("start_time")): item.get("speaker_label", segment.get("speaker_label"))
        for record in labels
        for segment in records(record, "segments")
        for item in records(segment, "items")
    }
    channels = records(results, "channel_labels", "channels") or [results]
    words = [said for channel in channels for said in _aws_words(channel, speakers)]
    return _best(
        segments,
        words,
        [Said(text_at(record, "transcript")) for record in records(results, "transcripts")[:1]],
    )


def _aws_words(channel: Record, speakers: Record) -> Iterator[Said]:
    """Older jobs name the speaker only in a list of times.

    Punctuation has no time, so it takes the time and the speaker of the word before.
    """
    last = Said(MappedText())
    for item in records(channel, "items"):
        text = text_at(next(iter(records(item, "alternatives")), None), "content")
        known = {
            "speaker_label": speakers.get(str(item.get("start_time"))),
            "channel": channel.get("channel_label"),
        }
        is_mark = item.get("type") == "punctuation"
        known = {key: value for key, value in known.items() if value}
        last = last._replace(text=text) if is_mark else _said(known | item, text, is_word=True)
        yield last


def _is_assemblyai(document: Any) -> bool:
    parts = [part for key in _ASSEMBLYAI_COPIES for part in records(document, key)[:1]]
    is_job = (
        bool(value_at(document, "audio_url") and value_at(document, "status"))
        and "text" in document
    )
    return is_job or any(part.keys() >= {"text", "start", "end", "confidence"} for part in parts)


def _assemblyai(job: Record) -> list[Said]:
    if job.get("status") in ("queued", "processing", "error"):
        raise MomError(
            f"this AssemblyAI job has no transcript, as its status is '{job['status']}'; "
            "fetch it again"
        )
    copies = [
        [
            _said(part, text_at(part, "text"), is_word=key == "words", per_second=1000)
            for part in records(job, key)
        ]
        for key in _ASSEMBLYAI_COPIES
    ]
    return _best(*copies, [Said(text_at(job, "text"))])


def _whisper(document: Any) -> list[Said] | None:
    """Timed segments are a common shape, so a file with other text too is read as plain data."""
    segments = records(document, "segments") or records(document)
    beside = (
        document.keys() - {"segments", "text", "word_segments", "words"}
        if isinstance(document, dict)
        else ()
    )
    if not segments or any("?" in str(document[key]) for key in beside):
        return None
    if not all(
        segment.keys() >= {"start", "text"} and not _has_other_text(segment) for segment in segments
    ):
        return None
    said = [_said(segment, text_at(segment, "text")) for segment in segments]
    words = [
        _said(word, text_at(word, "word", "text"), is_word=True)
        for segment in segments
        for word in records(segment, "words")
    ]
    return _best(said, words) if all(records(segment, "words") for segment in segments) else said


def _has_other_text(segment: Record) -> bool:
    others = [segment[key] for key in segment.keys() - _WHISPER_KEYS]
    return any(isinstance(value, str) or "?" in str(value) for value in others)
