"""Running jobs on Celery workers, through Redis."""
