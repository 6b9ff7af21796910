"""What figures are built from: the theme, label placement and plain charts."""
