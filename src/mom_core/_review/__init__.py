"""What an interview really told you."""
