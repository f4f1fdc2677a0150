"""Timings of whole commands, beside other tools. Run `python -m benchmarks --help`."""
