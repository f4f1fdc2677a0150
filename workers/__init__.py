"""The stages, and the two ways to run them: Celery and a local process pool."""
