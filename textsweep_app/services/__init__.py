"""What a user can do, written once for the command line, the pages and the API."""
