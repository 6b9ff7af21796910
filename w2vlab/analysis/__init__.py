"""Questions put to vectors, however those were made."""
