"""From passages to findings about students: exclusions, shares, pairs and groups."""
