"""The commands. Each imports its machinery only when it runs, so that `--help` and small jobs start fast."""
