"""The process and its terminal: safe writing, progress, where a report goes, and a clean exit."""
