"""Many calls together: people, marks, themes, assumptions, search and the summary."""
