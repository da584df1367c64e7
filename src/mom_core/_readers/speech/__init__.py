"""Readers of speech: captions, and the JSON that transcription services write."""
