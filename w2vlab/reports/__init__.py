"""Results gathered for a co-author: their tables, figures and methods, and a script."""
