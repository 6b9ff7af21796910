"""What a word is: the rules that a text and a query share."""
