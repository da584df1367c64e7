"""The reader of PDF, which works lines and their order out from where the letters stand."""
