"""From files to documents, sentences and a Corpus; co-occurrence counts."""
