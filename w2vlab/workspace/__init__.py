"""Stored texts, corpora and runs."""
