"""Signed cookies, and the CSRF tokens that go with them."""

import secrets

from fastapi import Request, Response
from itsdangerous import BadData, Signer, URLSafeSerializer

YEAR_SECONDS = 365 * 86_400


class Cookies:
    def __init__(self, secret: str, store_id: str) -> None:
        self._secret = secret
        self._store_id = store_id

    def get(self, request: Request, name: str) -> str | None:
        try:
            return str(URLSafeSerializer(self._secret, name).loads(request.cookies.get(self._full(request, name), "")))
        except BadData:
            return None

    def set(self, request: Request, response: Response, name: str, value: str, seconds: int | None = None) -> None:
        """Set a signed cookie. With no `seconds` it ends when the browser closes, and with 0 at once."""
        signed, secure = URLSafeSerializer(self._secret, name).dumps(value), is_https(request)
        response.set_cookie(self._full(request, name), signed, seconds, secure=secure, httponly=True, samesite="lax")

    def csrf_token(self, key: str) -> str:
        return Signer(self._secret, "csrf").get_signature(key).decode()

    def is_csrf_token(self, key: str, token: str) -> bool:
        return secrets.compare_digest(self.csrf_token(key).encode(), token.encode())

    def _full(self, request: Request, name: str) -> str:
        """Name a cookie. The id tells services on one host apart, and no sibling domain can set a __Host- cookie."""
        return f"{'__Host-' * is_https(request)}textsweep-{self._store_id}-{name}"


def is_https(request: Request) -> bool:
    return bool(request.scope["scheme"] == "https")
