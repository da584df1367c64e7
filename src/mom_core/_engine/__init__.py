"""Plugins, the choice of rules, and the one pipeline: read, check, override, keep."""
