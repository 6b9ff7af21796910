"""Scores on similarity pairs and analogy questions."""
