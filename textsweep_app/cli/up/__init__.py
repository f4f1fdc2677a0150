"""`textsweep up`: the whole service on one host."""
