"""Many words on one map."""
