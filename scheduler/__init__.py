"""The producer: plans sweeps as jobs, dispatches and recovers them, and starts scheduled sweeps."""
