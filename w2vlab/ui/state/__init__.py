"""What lasts between drawings of a page: controls, the chosen model, jobs and cached results."""
