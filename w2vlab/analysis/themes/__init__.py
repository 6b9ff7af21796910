"""Groups of documents that are about the same thing, and a map of them."""
