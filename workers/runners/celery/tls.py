"""TLS for rediss:// URLs. The server's certificate and host name are always checked."""

import ssl
from urllib.parse import parse_qsl, urlencode

from textsweep.errors import TextsweepError

_OPTIONS = ("ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile", "ssl_password")
# A URL may ask for these, since they change nothing.
_CHECKS = {("ssl_cert_reqs", "required"), ("ssl_cert_reqs", "cert_required"), ("ssl_check_hostname", "true")}
CA_ADVICE = "To trust your own certificate authority, end TEXTSWEEP_BROKER_URL with ?ssl_ca_certs=/path/to/ca.pem."


def split_tls_options(url: str) -> tuple[str, dict[str, object] | None]:
    """Split a broker URL into the URL without its ssl_* options, and Celery's `broker_use_ssl`.

    Left in the URL, those options would replace all of `broker_use_ssl` in kombu, and would not reach Flower.
    """
    address, _, query = url.partition("?")
    given = dict(parse_qsl(query))
    options = {name: given.pop(name) for name in list(given) if name.startswith("ssl")}
    if not url.startswith("rediss://"):
        if options:
            raise TextsweepError("TEXTSWEEP_BROKER_URL has TLS options, so it must start with rediss://.")
        return url, None
    for name, value in options.items():
        if name not in _OPTIONS and (name, value.lower()) not in _CHECKS:
            raise TextsweepError(
                f"Remove {name} from TEXTSWEEP_BROKER_URL: Redis's certificate and host name are always checked, "
                f"and the TLS options are {', '.join(_OPTIONS)}. {CA_ADVICE}"
            )
    _check_files(options)
    checks = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
    return f"{address}?{urlencode(given)}" if given else address, {**options, **checks}


def _check_files(options: dict[str, str]) -> None:
    """Load the certificates now, since a failed connection does not say which file is at fault."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        if files := options.get("ssl_ca_certs"):
            context.load_verify_locations(files)
        certificate, key = options.get("ssl_certfile", ""), options.get("ssl_keyfile")
        if files := " and ".join(filter(None, (certificate, key))):
            context.load_cert_chain(certificate, key, options.get("ssl_password", ""))
    except OSError as error:
        raise TextsweepError(f"TEXTSWEEP_BROKER_URL: cannot load a PEM certificate from {files}: {error}") from None
