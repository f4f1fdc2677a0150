"""Plain text."""

from charset_normalizer import from_bytes

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "gb18030", "big5", "cp1251", "koi8_r", "cp866", "cp1252"]


def decode(data: bytes) -> str:
    return str(from_bytes(data, cp_isolation=ENCODINGS).best() or "")
