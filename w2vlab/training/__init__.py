"""Settings in, Run out: one file for each method, listed in `methods`."""
