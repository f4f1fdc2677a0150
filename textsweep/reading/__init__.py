"""From bytes to text: members.py finds the files under a path, and readers.py reads each one."""
