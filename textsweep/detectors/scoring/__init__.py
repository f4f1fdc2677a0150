"""What detectors share to score a passage against its class."""
