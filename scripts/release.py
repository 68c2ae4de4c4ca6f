#!/usr/bin/env python3
"""Build a program for many targets, smoke-run it, and write archives with a checksum file.

    python scripts/release.py examples/mandelbrot.toy --version 1.0

Each build that this machine can run must exit with status 0 and print what the others print.
Unless all is well, nothing is written. The same program always gives the same archives.
"""

import argparse
import gzip
import io
import shlex
import subprocess
import sys
import tarfile
import zipfile
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import toyc
from toyc.backend.run.runners import find_runner
from toyc.backend.targets import Target
from toyc.backend.tools import Tools
from toyc.system.errors import BuildError
from toyc.system.files import write_whole


class Printer(toyc.Observer):
    def diagnostic(self, diagnostic: toyc.Diagnostic) -> None:
        print(toyc.render(diagnostic), file=sys.stderr)

    def waiting(self, reason: str) -> None:
        print(reason, file=sys.stderr)


def smoke_run(target: Target, program: Path, arguments: list[str], timeout: float) -> bytes | None:
    """What the program prints, or `None` where it cannot run here."""
    tools = Tools(on_command=lambda line: None, on_wait=Printer().waiting)
    try:
        runner = find_runner(target, tools)
    except BuildError as error:
        print(f"{target.name}: built, not run ({error.message})")
        return None
    command = runner._replace(words=[*runner.words, str(program), *arguments])
    child = tools.start(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
    try:
        output, _ = child.communicate(timeout=timeout)
    except subprocess.TimeoutExpired:
        sys.exit(f"{target.name}: the smoke run took over {timeout:g} seconds")
    finally:
        tools.close()
    if child.returncode:
        sys.exit(f"{target.name}: the smoke run ended with status {child.returncode}")
    print(f"{target.name}: built and run")
    return output


def archive(target: Target, program: Path, folder: str) -> tuple[str, bytes]:
    """The name and content of an archive that holds `folder/program`, with no date or owner."""
    member, content, packed = f"{folder}/{program.name}", program.read_bytes(), io.BytesIO()
    if target.system == "windows":
        with zipfile.ZipFile(packed, "w") as zipped:
            zipped.writestr(zipfile.ZipInfo(member), content, zipfile.ZIP_DEFLATED)
        return f"{folder}.zip", packed.getvalue()
    entry = tarfile.TarInfo(member)
    entry.size, entry.mode = len(content), 0o755
    with tarfile.open(fileobj=packed, mode="w") as tar:
        tar.addfile(entry, io.BytesIO(content))
    return f"{folder}.tar.gz", gzip.compress(packed.getvalue(), mtime=0)


def release(asked: argparse.Namespace, scratch: str) -> dict[str, bytes]:
    """The archives, by name."""
    options = toyc.Options(targets=asked.target or ["all"], out_dir=scratch)
    builds = toyc.build(asked.program, options, Printer())
    title = "-".join(filter(None, [asked.program.stem, asked.version]))
    archives, outputs = {}, set()
    for target, build in zip(options.chosen_targets(), builds, strict=True):
        assert build.output
        outputs.add(smoke_run(target, build.output, shlex.split(asked.args), asked.timeout))
        if len(outputs - {None}) > 1:
            sys.exit(f"{target.name}: the smoke run printed something else than on earlier targets")
        name, content = archive(target, build.output, f"{title}-{target.name}")
        archives[name] = content
    return archives


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("program", type=Path)
    parser.add_argument("--target", action="append", help="repeatable; the default is all")
    parser.add_argument("--version", help="goes into the archives' names")
    parser.add_argument("--args", default="", help="the smoke run's arguments, as one string")
    parser.add_argument("--timeout", type=float, default=60, help="seconds for each smoke run")
    parser.add_argument("--out-dir", type=Path, default=Path("dist"))
    asked = parser.parse_args()
    try:
        with TemporaryDirectory() as scratch:
            files = release(asked, scratch)
        sums = "".join(f"{sha256(data).hexdigest()}  {name}\n" for name, data in files.items())
        asked.out_dir.mkdir(parents=True, exist_ok=True)
        for name, data in {**files, "SHA256SUMS": sums.encode()}.items():
            write_whole(asked.out_dir / name, data)
    except toyc.OptionError as error:
        parser.error(toyc.render(error.diagnostic).removeprefix("toyc: error: "))
    except toyc.CompileError:
        return 1  # The printer has shown why.
    except (BuildError, OSError) as error:
        sys.exit(str(error))
    return 0


if __name__ == "__main__":
    sys.exit(main())
