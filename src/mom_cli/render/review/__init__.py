"""One module for each format of `mom review`. `render` turns the summary into a string."""
