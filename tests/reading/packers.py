"""Archives of each kind, made in memory."""

import base64
import io
import struct
import tarfile
import zipfile
import zlib

import libarchive


def make_zip(files, encoding="utf-8", method=zipfile.ZIP_DEFLATED, flags=0x800):
    class Info(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), flags

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(Info(name), content, method)
    return data.getvalue()


def make_tar(files, mode="w:gz"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


def make_7z(files):
    data = io.BytesIO()
    with libarchive.custom_writer(data.write, "7zip", options="compression=deflate") as archive:
        for name, content in files.items():
            archive.add_file_from_memory(name, len(content), content)
    return data.getvalue()


def make_rar(files, flags=0):
    """A RAR 4 archive of stored files, with UTF-8 names."""

    def block(kind, flags, body):
        header = struct.pack("<BHH", kind, flags, 7 + len(body)) + body
        return struct.pack("<H", zlib.crc32(header) & 0xFFFF) + header

    data = b"Rar!\x1a\x07\x00" + block(0x73, 0, bytes(6))
    for name, content in files.items():
        fields = len(content), len(content), 3, zlib.crc32(content), 0, 20, 0x30, len(name.encode()), 0o100644
        data += block(0x74, 0x8200 | flags, struct.pack("<IIBIIBBHI", *fields) + name.encode()) + content
    return data + block(0x7B, 0x4000, b"")


def make_rar5(files, encrypted=False):
    """A RAR 5 archive of stored files. Sizes stay under 128, so that each number takes one byte."""

    def block(body):
        header = bytes([len(body)]) + body
        return struct.pack("<I", zlib.crc32(header)) + header

    extra = bytes([36, 1, 0, 0, 15]) + bytes(32) if encrypted else b""  # an encryption record, with its salt and IV
    data = b"Rar!\x1a\x07\x01\x00" + block(bytes([1, 0, 0]))
    for name, content in files.items():
        fields = [2, 3, len(extra), len(content), 0, len(content), 0x20, 0, 0, len(name)]
        data += block(bytes(fields) + name.encode() + extra) + content
    return data + block(bytes([5, 0, 0]))


# ann.txt and bo.txt under the password "x". libarchive cannot write this.
ENCRYPTED_7Z = base64.b64decode(
    "N3q8ryccAASMokKjkgAAAAAAAAAWAAAAAAAAAMsSwuYybGxT8NBLquvNaCh15sas4ACKAHpdAACBMweuD87zclCA0fSWoXb4kznBDDlvbCEZUB"
    "bUC3ZttImh7Ddt/sOFooDwWBLS2aDB7dOI44ydWBIn4HlhZUmuxcEhtWCPj2uQvkTrAtiroVYDWCWbMf0KZUjXdvEk3Nb4bCPJoy0VRMmhtUDY"
    "2BCWyoiqvCfjAAAAABcGEAEJgIIABwsBAAEhIQEYDICLAAA="
)

PACKERS = {
    "zip": make_zip,
    "bzip2.zip": lambda files: make_zip(files, method=zipfile.ZIP_BZIP2),
    "tar": lambda files: make_tar(files, "w"),
    "tar.gz": make_tar,
    "tar.xz": lambda files: make_tar(files, "w:xz"),
    "7z": make_7z,
    "rar": make_rar,
}
