"""The columns beside a text: gathering them, reading dates, filtering and grouping by them."""
