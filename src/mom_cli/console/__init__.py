"""The process and its terminal: safe writing, progress, where a report goes, and ending without a traceback."""
