"""Writes new guides, and turns decisions about a guide into edits."""
