"""Takes names, file names and ways of reaching a person out of a text.

Every pattern here looks only a bounded way ahead, so the time grows in step with the text.
"""
