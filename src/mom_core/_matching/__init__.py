"""From a question to the spans that patterns match in it."""
