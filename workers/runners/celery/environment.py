"""Shielding the service from environment variables that are meant for another Celery application."""

import os

_PREFIXES = ("CELERY_", "FLOWER_", "KOMBU_")
# The other variables that change what Celery, kombu and billiard do.
_NAMES = {
    "AUTOSCALE_KEEPALIVE",
    "C_BENCH",
    "C_BENCH_EVERY",
    "C_IMPDEBUG",
    "C_REMDEBUG",
    "C_STRICT_APP",
    "C_WARN_APP",
    "DISABLE_TRACEBACKS",
    "FORKED_BY_MULTIPROCESSING",
    "MP_LOG",
    "MP_MAIN_FILE",
    "PICKLE_PROTOCOL",
    "REMAP_SIGTERM",
    "TIMER_DEBUG",
    "USE_FAST_LOCALS",
}


def drop_celery_variables() -> None:
    """Remove Celery's, kombu's and Flower's variables from this process's environment.

    These libraries prefer them to any configuration, and have no switch against that. Some are read on import.
    """
    for name in list(os.environ):
        if name.startswith(_PREFIXES) or name in _NAMES:
            del os.environ[name]
