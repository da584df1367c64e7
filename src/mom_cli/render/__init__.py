"""From results to text: `lint/` and `review/` have a module for each format, and share what is here."""
