"""The lessons' arithmetic, worked with the same functions that train and explore."""
