"""`mom web`: a page, the functions that it calls, and a server on this machine between them."""
