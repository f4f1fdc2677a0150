"""The stages: ids in, rows out. Each computes outside any transaction, and says what to write."""
