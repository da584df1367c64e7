"""One module for each format of `mom review`. `render` turns the reviews into a string."""
