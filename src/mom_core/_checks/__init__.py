"""What a check is, and the two that ship: the pattern matcher and the judge."""
