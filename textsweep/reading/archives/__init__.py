"""Unpacking zip, 7z, RAR and tar files."""
