"""Running parsers and unpackers in a child process, under limits on memory and time."""
