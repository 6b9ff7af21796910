"""`python -m w2vlab` is the `w2vlab` command."""

from w2vlab.cli import main

main()
