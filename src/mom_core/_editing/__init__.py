"""Applies edits to a file's own bytes, so that everything else in it stays."""
