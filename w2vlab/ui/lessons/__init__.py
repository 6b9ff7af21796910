"""Parts of the longer lessons, each of which draws one tab."""
