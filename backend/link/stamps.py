"""Removes what would make two debug builds for Windows differ.

zig's linker also writes a PDB file, and stamps the executable with its hash. That file names the
scratch folder and is thrown away: the executable holds the DWARF that debuggers read.
"""

from __future__ import annotations

from struct import unpack_from

# Offsets in a 64-bit PE file: from its start, then from its PE header, then in a section's header.
_PE_HEADER = 0x3C
_SECTION_COUNT, _TIME_STAMP, _OPTIONAL_SIZE, _OPTIONAL_HEADER, _DEBUG_DIRECTORY = 6, 8, 20, 24, 184
_RAW_SIZE_AND_START, _SECTION_HEADER_SIZE = 16, 40


def without_pdb_stamps(executable: bytes) -> bytes:
    image = bytearray(executable)

    def clear(start: int, size: int) -> None:
        image[start : start + size] = bytes(size)

    [header] = unpack_from("<I", image, _PE_HEADER)
    [count] = unpack_from("<H", image, header + _SECTION_COUNT)
    [optional_size] = unpack_from("<H", image, header + _OPTIONAL_SIZE)
    clear(header + _TIME_STAMP, 4)
    clear(header + _DEBUG_DIRECTORY, 8)
    for number in range(count):
        section = header + _OPTIONAL_HEADER + optional_size + number * _SECTION_HEADER_SIZE
        if image.startswith(b".buildid", section):
            size, start = unpack_from("<II", image, section + _RAW_SIZE_AND_START)
            clear(start, size)
    return bytes(image)
