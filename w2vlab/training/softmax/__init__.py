"""The two models from before negative sampling, which score the whole vocabulary at every step."""
