"""Files are written whole or not at all."""

import os
import stat
from pathlib import Path

import pytest

from toyc.system.errors import BuildError
from toyc.system.files import write_whole


def test_an_interrupted_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    (path := tmp_path / "out").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_whole(path, b"new")
    assert (os.listdir(tmp_path), path.read_bytes()) == (["out"], b"old")


def test_a_link_is_written_through(tmp_path):
    (link := tmp_path / "link").symlink_to("real")
    write_whole(link, b"new", executable=True)
    assert link.is_symlink()
    assert os.access(tmp_path / "real", os.X_OK)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_whole(pipe, b"new")
        assert reader.read() == b"new"
    assert stat.S_ISFIFO(pipe.stat().st_mode)


def test_a_missing_folder_is_an_error(tmp_path):
    with pytest.raises(BuildError, match=r"cannot write .*No such file"):
        write_whole(tmp_path / "absent" / "out", b"new")
