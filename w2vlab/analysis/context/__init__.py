"""What a word means in a sentence, and its senses in a text."""
