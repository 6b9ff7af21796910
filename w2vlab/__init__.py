"""A visual lab for word embeddings."""
