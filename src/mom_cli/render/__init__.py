"""From results to text.

`lint/` and `review/` each have a module for every format. The modules here are what they share.
"""
