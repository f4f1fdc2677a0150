"""From passages to findings: exclusions, shares and groups."""
