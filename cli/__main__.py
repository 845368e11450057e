"""`python -m tabletop.cli`, for when the `tabletop` script is not on the path."""

from tabletop.cli.main import main

if __name__ == "__main__":
    main()
