"""From blocks to what the interviewer will say. Written once, for every format."""
