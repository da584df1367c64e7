"""Rules, overrides and packs: what they are, how they are written and how they are chosen."""
