"""The figures that belong to one lesson, in a file named as the lesson is."""
