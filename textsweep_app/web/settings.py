"""The web app's own TEXTSWEEP_* settings."""

from typing import Annotated

from pydantic import Field

from workers.settings import Settings


class WebSettings(Settings):
    upload_mb: Annotated[int, Field(ge=1)] = 4096  # one request; a large LMS download has 2 GB
    login_hours: Annotated[float, Field(gt=0, le=24 * 365)] = 12
    trusted_proxies: str = "127.0.0.1,::1"  # whose X-Forwarded-For and X-Forwarded-Proto are believed
