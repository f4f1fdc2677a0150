"""What tells a line that was wrapped from one that its writer ended."""

# No editor or page wraps lines at more columns than this, so a longer line is a paragraph.
WIDEST_WRAP = 140
# A wrapped line is at least this share as long as the lines around it.
FULL_LINE = 0.6
