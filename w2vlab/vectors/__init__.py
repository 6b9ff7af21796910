"""The Embedding value and its file formats."""
