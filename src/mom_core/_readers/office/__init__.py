"""Readers of office files: Word, Excel, OpenDocument and Rich Text."""
