"""The style check: features, FCBF, the one-class SVM and the block scan."""
