"""One reader for each kind of file. Each imports its library on first use."""
