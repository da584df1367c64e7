"""One module for each output format. A reporter's `render` turns a report into a string."""
