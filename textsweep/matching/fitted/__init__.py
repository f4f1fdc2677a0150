"""The default positioning: slope-density clusters of runs, which fitted trees choose among and trim."""
