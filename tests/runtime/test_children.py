"""`process.run`, here and on each target that has processes."""

import os
import shutil
import signal
from pathlib import Path

import pytest
from support.command import RUNNABLE_TARGETS, execute, execute_for
from support.programs import build_text, command_for

WINDOWS = "x86_64-windows-gnu"

CHILD = """use io; use os;
if os.args() == ["flood"] {
    // Both pipes are full before it reads anything.
    write("o".repeat(300_000));
    eprint("e".repeat(300_000));
    write(io.read_all());
} else {
    for word in os.args() { write(word, "|"); }
}
exit(7);
"""

PARENT = r"""use process;
let words := ["", "a b", "\"", "a\\\"b\\", "c d\\", "*", "$HOME %PATH% & ;", "é 🙂", "\t\n"];
let input := "i\0\r\n".repeat(200_000);
let (quiet, flood) := (process.run(["CHILD"], input)?, process.run(["CHILD", "flood"], input)?);
print(quiet, flood.output == "o".repeat(300_000) + input, flood.errors.len());
let all := ["CHILD"];
all.extend(words);
print(process.run(all, "")?.output == words.join("|") + "|");
for wrong in [["no-such-program"], ["./none"], [""], [], ["CHILD", "\0"]] {
    print(process.run(wrong, ""));
}
"""

EXPECTED = """Finished(status: 7, output: "", errors: "") true 300001
true
Err("no-such-program: No such file or directory")
Err("./none: No such file or directory")
Err(": No such file or directory")
Err("no program is named")
Err("./child: Invalid argument")
"""

here = pytest.mark.parametrize("way", ["native", "interpreted"])


@here
def test_words_and_large_streams_arrive_whole(way, folder):
    build_text(CHILD, folder, "child.toy")
    assert execute(*command_for(way, PARENT.replace("CHILD", "./child"), folder)) == (
        0,
        EXPECTED,
        "",
    )


@pytest.mark.slow
@pytest.mark.parametrize("target", [each for each in RUNNABLE_TARGETS if each != "wasm32-wasi"])
def test_they_do_on_every_target(target, folder):
    """Under qemu, a child is a program of this machine."""
    child = build_text(CHILD, folder, "child.toy", targets=[WINDOWS] * (target == WINDOWS))
    if target == WINDOWS:
        child.rename("child.exe")
    parent = build_text(PARENT.replace("CHILD", "./child"), folder, targets=[target])
    assert execute_for(target, parent) == (0, EXPECTED, "")


@pytest.mark.slow
def test_wasi_has_none(folder):
    built = build_text(
        'use process; print(process.run(["ls"], ""));', folder, targets=["wasm32-wasi"]
    )
    assert execute_for("wasm32-wasi", built).stdout == 'Err("ls: Not supported on this system")\n'


@pytest.mark.slow
def test_windows_runs_no_batch_file_and_nothing_from_the_current_folder(folder):
    text = """use path; use process;
    print(process.run(["./a.bat", "& echo"], ""), process.run(["beside"], ""));
    print(process.run(["cmd", "/c", "exit", "300"], "")?.status);
    print(path.name("C:\\\\a\\\\b.c"), path.parent("C:\\\\a"), path.join("a", "D:/b"));"""
    built = build_text(text, folder, targets=[WINDOWS])
    Path("a.bat").write_text("echo %1")
    shutil.copy(built, "beside.exe")
    assert execute_for(WINDOWS, built).stdout == (
        'Err("./a.bat: Exec format error") Err("beside: No such file or directory")\n'
        "300\nb.c C:\\ D:/b\n"
    )


@here
def test_a_child_has_only_its_three_streams(way, folder):
    text = """use fs; use process;
    let _open := (fs.create("log")?, fs.open("log")?);
    write(process.run(["sh", "-c", "ls /proc/$$/fd"], "")?.output);"""
    with open(os.devnull) as stray:
        run = execute(*command_for(way, text, folder), pass_fds=[stray.fileno()])
    assert run.stdout.split() == ["0", "1", "2"]


@here
def test_a_signal_is_in_the_status_and_none_is_left_ignored(way, folder):
    text = 'use process; print(process.run(["sh", "-c", "kill -PIPE $$"], "")?.status);'
    assert execute(*command_for(way, text, folder)).stdout == f"{128 + signal.SIGPIPE}\n"


@here
def test_what_is_no_program_is_not_given_to_a_shell(way, folder):
    for name, mode in {"plain": 0o644, "script": 0o755}.items():
        Path(name).write_text("echo run\n")
        Path(name).chmod(mode)
    text = """use process;
    for name in ["./plain", "./script", "./."] { print(process.run([name], "")); }"""
    assert execute(*command_for(way, text, folder)).stdout.splitlines() == [
        'Err("./plain: Permission denied")',
        'Err("./script: Exec format error")',
        'Err("./.: Permission denied")',
    ]
