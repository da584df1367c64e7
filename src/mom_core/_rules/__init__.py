"""Packs and their rules: what they are, how they are written, and how they are matched."""
