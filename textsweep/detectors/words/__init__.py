"""The default detector, which matches word stems."""
