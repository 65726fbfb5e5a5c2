"""`python -m bezzel` is the program."""

from ._program import main

main()
