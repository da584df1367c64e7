"""`mom lsp`: a language server, on pygls."""
