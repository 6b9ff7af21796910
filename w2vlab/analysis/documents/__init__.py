"""Vectors for whole documents, and what they are used for."""
