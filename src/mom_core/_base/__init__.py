"""Plumbing: errors, limits, reading and saving files, and TOML."""
