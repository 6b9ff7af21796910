"""Sums of words, and differences between words as arrows."""
