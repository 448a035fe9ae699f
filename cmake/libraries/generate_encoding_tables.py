"""Usage: generate_encoding_tables.py OUTPUT

Records how this system's glibc iconv decodes every single-byte encoding and the common East Asian ones,
for the builds that cannot load its modules. src/platform/tables/encoding_table.cpp reads the result.

OUTPUT is a 32-bit size and a zlib stream of that many bytes. Numbers are 32-bit, little-endian. Each encoding is:
its names as " NAME ALIAS " and a NUL; a count N; then N key deltas, N code point deltas and N run lengths,
each array stored as four byte planes. A run maps consecutive keys to consecutive code points.
A key is a byte sequence as a big-endian number, or FOUR_BYTE_BASE plus the index of a four-byte GB18030 sequence.
A code point has DECODE_ONLY set if iconv encodes it as another sequence.
"""

import ctypes
import errno
import itertools
import struct
import subprocess
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

FOUR_BYTE_BASE = 1 << 24
DECODE_ONLY = 1 << 24
GB18030_BMP_COUNT = 39420
GB18030_SUPPLEMENTARY_INDEX = 189000
MULTI_BYTE_NAMES = [
    "CP932 WINDOWS-31J MS932 SJIS-WIN SJIS-OPEN CSWINDOWS31J", "EUC-JP EUCJP UJIS", "GB18030",
    "GBK CP936 MS936 WINDOWS-936", "GB2312 EUC-CN EUCCN", "BIG5 BIG-5 CP950", "CP949 UHC MSCP949", "EUC-KR EUCKR"]

libc = ctypes.CDLL(None, use_errno=True)
libc.iconv_open.restype = ctypes.c_void_p
libc.iconv.argtypes = [ctypes.c_void_p] * 5
libc.iconv_close.argtypes = [ctypes.c_void_p]
Run = tuple[int, int, int]


class Converter:
    def __init__(self, source: str, target: str) -> None:
        self.handle = libc.iconv_open(target.encode(), source.encode())
        self.buffer = ctypes.create_string_buffer(64)

    def __del__(self) -> None:
        libc.iconv_close(self.handle)

    def convert(self, data: bytes) -> tuple[bytes | None, bool]:
        """Return the output, or None for invalid input, and whether a longer sequence may start with `data`."""
        source, source_size = ctypes.c_char_p(data), ctypes.c_size_t(len(data))
        target, capacity = ctypes.c_void_p(ctypes.addressof(self.buffer)), ctypes.c_size_t(len(self.buffer))
        output = ctypes.byref(target), ctypes.byref(capacity)
        has_failed = libc.iconv(self.handle, ctypes.byref(source), ctypes.byref(source_size), *output) < 0
        is_incomplete = ctypes.get_errno() == errno.EINVAL if has_failed else capacity.value == len(self.buffer)
        libc.iconv(self.handle, None, None, *output)
        return None if has_failed else self.buffer[:len(self.buffer) - capacity.value], is_incomplete  # type: ignore


def get_gb18030_sequence(index: int) -> bytes:
    return bytes([0x81 + index // 12600, 0x30 + index // 1260 % 10, 0x81 + index // 10 % 126, 0x30 + index % 10])


def find_characters(decoder: Converter, max_length: int, prefix: bytes = b"") -> Iterator[tuple[int, bytes, bytes]]:
    """Yield the key, bytes and UTF-32 of each character that starts with `prefix`, composed ones included."""
    for byte in range(256):
        sequence = prefix + bytes([byte])
        output, is_incomplete = decoder.convert(sequence)
        if output is not None and len(output) == 4:
            yield int.from_bytes(sequence), sequence, output
        if is_incomplete and len(sequence) < max_length:
            yield from find_characters(decoder, max_length, sequence)


def build_runs(name: str) -> list[Run]:
    decoder, encoder = Converter(name, "UTF-32LE"), Converter("UTF-32LE", name)
    characters = list(find_characters(decoder, 2 if name == "GB18030" else 3))
    if name == "GB18030":
        for index in range(GB18030_BMP_COUNT):
            sequence = get_gb18030_sequence(index)
            if output := decoder.convert(sequence)[0]:
                characters.append((FOUR_BYTE_BASE + index, sequence, output))
    runs: list[Run] = []
    for key, sequence, output in sorted(characters):
        code_point = int.from_bytes(output, "little") | (0 if encoder.convert(output)[0] == sequence else DECODE_ONLY)
        if runs and key - runs[-1][0] == code_point - runs[-1][1] == runs[-1][2]:
            runs[-1] = (runs[-1][0], runs[-1][1], runs[-1][2] + 1)
        else:
            runs.append((key, code_point, 1))
    if name == "GB18030":
        runs.append((FOUR_BYTE_BASE + GB18030_SUPPLEMENTARY_INDEX, 0x10000, 0x100000))
    return runs


def group_single_byte_names() -> list[str]:
    """Return the names of the encodings in which each byte is one character or invalid, grouped by mapping."""
    groups: dict[tuple[bytes | None, ...], list[str]] = {}
    for name in subprocess.check_output(["/usr/bin/iconv", "-l"], text=True).replace("//", "").split():
        if "/" in name:
            continue
        decoder = Converter(name, "UTF-32LE")
        outputs = []
        for byte in range(256):
            output, is_incomplete = decoder.convert(bytes([byte]))
            if is_incomplete if output is None else len(output) != 4:
                break
            outputs.append(output)
        else:
            groups.setdefault(tuple(outputs), []).append(name)
    return [" ".join(names) for names in groups.values()]


def pack_planes(numbers: list[int]) -> bytes:
    data = struct.pack(f"<{len(numbers)}I", *(number & 0xFFFFFFFF for number in numbers))
    return b"".join(data[plane::4] for plane in range(4))


def pack_encoding(names: str) -> bytes:
    keys, code_points, lengths = zip(*build_runs(names.split()[0]))
    deltas = [[after - before for before, after in itertools.pairwise((0, *array))] for array in (keys, code_points)]
    return f" {names} \0".encode() + struct.pack("<I", len(keys)) + b"".join(map(pack_planes, [*deltas, list(lengths)]))


def main() -> None:
    data = b"".join(map(pack_encoding, group_single_byte_names() + MULTI_BYTE_NAMES))
    Path(sys.argv[1]).write_bytes(struct.pack("<I", len(data)) + zlib.compress(data, 9))


if __name__ == "__main__":
    main()
