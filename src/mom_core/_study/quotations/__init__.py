"""Finds the quotations of a write-up, and looks for each of them in the calls."""
