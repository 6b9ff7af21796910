"""The negative-sampling methods. Start reading at objectives.py, then loop.py."""
