"""The command `bezzel`. As a script it loads nothing else, and so is a quick child for HiGHS."""

import sys

if __package__:
    from . import _native
else:
    sys.path.insert(0, __file__.removesuffix("_program.py"))
    import _native  # type: ignore[import-not-found, no-redef]

# An application that is frozen into one file has no interpreter to start.
if sys.executable and not hasattr(sys, "frozen"):
    _native.set_launcher([sys.executable, "-I", "-S", __file__])


def main() -> None:
    """Runs the program on the command line, and ends the process."""
    _native.main(["bezzel", *sys.argv[1:]])


if __name__ == "__main__":
    main()
