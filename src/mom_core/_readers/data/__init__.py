"""Readers of data and code: CSV, JSON, YAML, Python and Qualtrics surveys."""
