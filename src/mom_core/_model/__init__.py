"""Plain values: mapped text, blocks, documents, findings and a language's word lists."""
