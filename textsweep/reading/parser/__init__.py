"""Parsing files in a child process, under limits on memory and time."""
