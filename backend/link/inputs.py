"""The user's C code: sources to compile, objects, and libraries to look for."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from toyc.backend.link.cc import CCompiler, for_linker
from toyc.backend.targets import host_target
from toyc.runtime.names import BYPASS_STDIO
from toyc.system.errors import BuildError


class CInputs(NamedTuple):
    """The C code that a program's externs may come from."""

    files: Sequence[Path] = ()
    libraries: Sequence[str] = ()
    folders: Sequence[Path] = ()

    def files_read(self) -> list[Path]:
        """The user's files that a link may read, apart from headers."""
        names = [name[1:] if name.startswith(":") else f"lib{name}" for name in self.libraries]
        nearby = [path for folder in self.folders for path in folder.glob("*")]
        return [*self.files, *(path for path in nearby if path.stem in names or path.name in names)]


class Prepared(NamedTuple):
    words: list[str | Path]
    """For the linker."""
    headers: list[Path]
    """What the C sources include."""

    @property
    def files(self) -> list[Path]:
        return [each for each in self.words if isinstance(each, Path)]

    @property
    def may_bypass_stdio(self) -> bool:
        """Whether any of the files seems to name such a function. To say so wrongly is only slow.

        A name ends in a NUL, and may share its bytes with a longer one; in WebAssembly, its length
        comes before it.
        """
        names = [name.encode() for name in sorted(BYPASS_STDIO)]
        forms = [form for name in names for form in (name + b"\0", bytes([len(name)]) + name)]
        return any(form in held for held in map(Path.read_bytes, self.files) for form in forms)


def prepare(inputs: CInputs, cc: CCompiler, debug: bool, hides: bool = False) -> Prepared:
    """Compile the sources among the inputs. With `hides`, no library exports what they define."""
    words: list[str | Path] = []
    headers: list[Path] = []
    for number, file in enumerate(inputs.files):
        if not file.is_file():
            raise BuildError(f"cannot link {file}: there is no such file")
        if file.suffix.lower() == ".c":
            words.append(compiled := cc.scratch / f"linked{number}.o")
            headers += _compile(file, compiled, cc, debug, hides)
        else:
            words.append(file.absolute())
    folders = [folder.absolute() for folder in inputs.folders]
    if inputs.libraries:
        folders += _host_folders(cc, "/usr/local/lib", "/usr/lib/{}", "/usr/lib64", "/usr/lib")
    words += [*(f"-L{each}" for each in folders), *(f"-l{name}" for name in inputs.libraries)]
    return Prepared(words, headers)


def remember_folders(inputs: CInputs, cc: CCompiler) -> list[str]:
    """The linker's words that let a program find its shared libraries where they are now."""
    if cc.target.is_static or cc.target.system not in ("linux", "macos"):
        return []
    return for_linker(word for each in inputs.folders for word in ("-rpath", str(each.absolute())))


def _compile(source: Path, output: Path, cc: CCompiler, debug: bool, hides: bool) -> list[Path]:
    """Gives the files that the source includes."""
    rule = output.with_suffix(".d")
    # zig turns `assert` off at -O2, as no other C compiler does.
    flags = ["-g" if debug else "-g0", "-UNDEBUG", "-MD", "-MT", "object", "-MF", str(rule)]
    if hides:
        flags.append("-fvisibility=hidden")
    if cc.target.system == "linux":
        flags.append("-fstack-clash-protection")  # Or a large frame could step over the guard.
    # These come last, so that libc's headers are those of the libc that is linked.
    for folder in _host_folders(cc, "/usr/local/include", "/usr/include/{}", "/usr/include"):
        flags += ["-idirafter", str(folder)]
    if not cc.store:
        cc.compile(source, output, *flags)
        return _prerequisites(rule)
    # Only the preprocessor can tell which headers it would find today.
    cc.compile(source, expanded := output.with_suffix(".i"), *flags, until="-E")
    text, files = expanded.read_bytes(), _prerequisites(rule)
    contents = _digests(source, *files)
    settings = [flag for flag in flags if flag != str(rule)]
    key = cc.store.key("C", cc.identity, settings, contents, content=text)
    if known := cc.store.get(key):
        output.write_bytes(known[0])
        return files
    cc.compile(source, output, *flags)
    is_unchanged = contents == _digests(source, *files)
    if is_unchanged and not re.search(rb"\.(incbin|include)\b", text):  # The assembler reads those.
        cc.store.put(key, [output.read_bytes()])
    return files


def _digests(*files: Path) -> list[bytes]:
    return [sha256(file.read_bytes()).digest() for file in files]


def _prerequisites(rule: Path) -> list[Path]:
    text = os.fsdecode(rule.read_bytes()).replace("\\\n", " ").replace("$$", "$")
    _, *names = re.findall(r"(?:\\ |\S)+", text)
    return [Path(re.sub(r"\\([ #])", r"\1", name)) for name in names]


def _host_folders(cc: CCompiler, *patterns: str) -> list[Path]:
    """Those that exist, in a build for this machine. Given a target, zig looks in none."""
    if cc.zig_cache is None or cc.target != host_target():
        return []
    import sysconfig

    multiarch = sysconfig.get_config_var("MULTIARCH") or ""
    return [folder for each in patterns if (folder := Path(each.format(multiarch))).is_dir()]
