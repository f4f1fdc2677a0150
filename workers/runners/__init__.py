"""The two ways to run jobs: on Celery workers, and on a pool of local processes."""
