"""Books, office documents and plain text."""
