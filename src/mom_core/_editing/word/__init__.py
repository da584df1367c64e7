"""Edits a Word file as XML, with the standard library alone, so that it also runs in a browser."""
