"""From documents to lines, sentences and words."""
