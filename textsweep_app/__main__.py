"""`python -m textsweep_app`, by which `textsweep up` starts its processes."""

from textsweep_app.cli.main import main

if __name__ == "__main__":
    main()
