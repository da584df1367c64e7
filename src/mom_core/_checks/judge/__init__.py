"""The optional model: a second opinion on questions, and rewrites."""
