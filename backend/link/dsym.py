"""Debug information for macOS, where it is a file beside the executable.

A Mach-O linker leaves DWARF in the objects, and Apple's `dsymutil` later gathers it. A debug build
has one object, so there is little to do: move its addresses to where the linker put each section,
and write its DWARF under the executable's UUID. <mach-o/loader.h> and <mach-o/reloc.h> give the
format, which here is always 64-bit and little-endian.
"""

from __future__ import annotations

from collections.abc import Iterator
from struct import Struct, iter_unpack, pack, pack_into, unpack_from
from typing import NamedTuple

_HEADER = Struct("<8I")  # magic, CPU, its subtype, file type, commands, their size, flags, unused
_SEGMENT = Struct("<2I16s4Q4I")  # command, size, name, memory and file range, rights, sections...
_SECTION = Struct("<16s16s2Q8I")
_SYMBOL = "<IBBHQ"  # name, type, section, description, address
_FLAGS_OFFSET, _SUBSECTIONS_VIA_SYMBOLS = 24, 0x2000
_LC_SYMTAB, _LC_SEGMENT_64, _LC_UUID, _LC_BUILD_VERSION = 0x2, 0x19, 0x1B, 0x32
_MH_DSYM, _N_SECT, _N_EXT = 0xA, 0xE, 0x1
_S_ATTR_DEBUG, _READ, _PAGE = 0x0200_0000, 0x1, 0x4000


class _Section(NamedTuple):
    name: bytes
    segment: bytes
    address: int
    size: int
    offset: int
    alignment: int
    relocations: int
    relocation_count: int
    flags: int
    reserved1: int = 0
    reserved2: int = 0
    reserved3: int = 0


class _Symbol(NamedTuple):
    name: bytes
    section: int
    """Counted from 1. It is 0 for a symbol that is not defined in one."""
    address: int


def for_linker(code: bytes) -> bytes:
    """The object, changed so that its sections move whole, and its DWARF goes unseen.

    A linker that saw it would record the object's path, which is soon gone and never the same.
    """
    changed = bytearray(code)
    [flags] = unpack_from("<I", code, _FLAGS_OFFSET)
    pack_into("<I", changed, _FLAGS_OFFSET, flags & ~_SUBSECTIONS_VIA_SYMBOLS)
    end = _HEADER.size + _HEADER.unpack_from(code)[5]
    changed[:end] = changed[:end].replace(b"__debug_info", b"__aside_info")
    return bytes(changed)


def debug_file(code: bytes, executable: bytes) -> bytes:
    """What goes in `NAME.dSYM/Contents/Resources/DWARF/NAME`."""
    commands, end = [], 0
    for kind, command in _commands(executable):
        if kind in (_LC_UUID, _LC_BUILD_VERSION):
            commands.append(command)
        elif kind == _LC_SEGMENT_64:
            _, _, name, address, size, _, _, rights, *_ = _SEGMENT.unpack_from(command)
            hollow = [each._replace(offset=0) for each in _sections(command)]
            commands.append(_segment(name, (address, size, 0, 0), rights, hollow))
            end = max(end, address + size)

    sections, contents = [], b""
    for section, data in _relocated_dwarf(code, executable):
        placed = section._replace(address=end + len(contents), offset=_PAGE + len(contents))
        sections.append(placed._replace(relocations=0, relocation_count=0))
        contents += data
    size = -(-len(contents) // _PAGE) * _PAGE
    commands.append(_segment(b"__DWARF", (end, size, _PAGE, len(contents)), _READ, sections))

    joined = b"".join(commands)
    header = _HEADER.pack(
        *_HEADER.unpack_from(code)[:3], _MH_DSYM, len(commands), len(joined), 0, 0
    )
    return (header + joined).ljust(_PAGE, b"\0") + contents


def _relocated_dwarf(code: bytes, executable: bytes) -> Iterator[tuple[_Section, bytes]]:
    symbols = _symbols(code)
    linked = {each.name: each.address for each in _symbols(executable) if each.section}
    # A name with a dot is the program's own, where one like `ltmp0` may be any object's.
    moved_by = {
        each.section: linked[each.name] - each.address
        for each in symbols
        if each.section and b"." in each.name and each.name in linked
    }
    segment = next(command for kind, command in _commands(code) if kind == _LC_SEGMENT_64)
    for number, section in enumerate(_sections(segment), 1):
        if section.name.startswith(b"__text\0"):
            yield _address_ranges(section.address + moved_by[number], section.size)
        if not section.segment.startswith(b"__DWARF"):
            continue
        data = bytearray(code[section.offset : section.offset + section.size])
        relocations = code[section.relocations :][: 8 * section.relocation_count]
        for offset, details in iter_unpack("<2I", relocations):
            target, names_symbol = details & 0xFFFFFF, details >> 27 & 1
            _, home, base = symbols[target] if names_symbol else (b"", target, 0)
            [address] = unpack_from("<Q", data, offset)
            # Address 0 tells a debugger that the linker dropped the thing.
            pack_into(
                "<Q", data, offset, address + base + moved_by[home] if home in moved_by else 0
            )
        yield section, bytes(data)


def _address_ranges(start: int, size: int) -> tuple[_Section, bytes]:
    """Says that all the code is the first compilation unit's. lldb needs this of a dSYM."""
    body = pack("<HI2B4x4Q", 2, 0, 8, 0, start, size, 0, 0)  # version, unit, sizes, range, end
    data = pack("<I", len(body)) + body
    return _Section(b"__debug_aranges", b"__DWARF", 0, len(data), 0, 0, 0, 0, _S_ATTR_DEBUG), data


def _commands(image: bytes) -> Iterator[tuple[int, bytes]]:
    start = _HEADER.size
    for _ in range(_HEADER.unpack_from(image)[4]):
        kind, size = unpack_from("<2I", image, start)
        yield kind, image[start : start + size]
        start += size


def _sections(segment: bytes) -> list[_Section]:
    return [*map(_Section._make, _SECTION.iter_unpack(segment[_SEGMENT.size :]))]


def _symbols(image: bytes) -> list[_Symbol]:
    command = next(command for kind, command in _commands(image) if kind == _LC_SYMTAB)
    start, count, names = unpack_from("<3I", command, 8)
    return [
        _Symbol(
            image[names + name : image.index(0, names + name)],
            section if type & ~_N_EXT == _N_SECT else 0,
            address,
        )
        for name, type, section, _, address in iter_unpack(_SYMBOL, image[start:][: 16 * count])
    ]


def _segment(name: bytes, place: tuple[int, ...], rights: int, sections: list[_Section]) -> bytes:
    """`place` is its address and size in memory, and then its offset and size in the file."""
    headers = b"".join(_SECTION.pack(*each) for each in sections)
    fields = name, *place, rights, rights, len(sections), 0
    return _SEGMENT.pack(_LC_SEGMENT_64, _SEGMENT.size + len(headers), *fields) + headers
