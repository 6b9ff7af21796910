"""Whatever judges a result: the verdict, stability, change in meaning and sweeps."""
