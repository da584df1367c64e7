"""Readers of plain text and markup: text, Markdown and HTML."""
