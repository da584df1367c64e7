"""A yes or no on the turn that a program is about to say."""
