"""How the use of a word changes over time and between groups of documents."""
