"""The public fronts on the pipeline."""
