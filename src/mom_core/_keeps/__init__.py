"""Findings that the user has accepted, with a reason: in the script, or in mom-keep.toml."""
