"""From results to HTML, JSON and CSV."""
