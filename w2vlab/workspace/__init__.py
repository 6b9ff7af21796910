"""Stored corpora and runs, background jobs and repeated runs."""
