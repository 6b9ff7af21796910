"""Plumbing for files: archives, delimited tables and atomic writes."""
