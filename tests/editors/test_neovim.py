"""A real editor, set up as the manual says."""

import json
import tomllib
from pathlib import Path

import pytest
from support.command import ROOT


@pytest.mark.slow
def test_a_visit(shell, need, tmp_path):
    main = 'use shapes;\nlet width:=3;\nprint( "😀é", shapes.area(widht, 2) );\n'
    Path("main.toy").write_text(main, encoding="utf-8", newline="\r\n")
    Path("shapes.toy").write_text("pub def area(a: int, b: int) -> int { return a * b; }\n")
    shell(
        f"XDG_STATE_HOME={tmp_path} {need('nvim')} --headless --clean -n"
        f" --cmd 'set runtimepath+={ROOT}/editors/neovim'"
        f" -c 'autocmd VimEnter * ++nested luafile {Path(__file__).with_name('session.lua')}'"
    )
    seen = json.loads(Path("seen.json").read_text())
    assert seen["ok"], seen
    assert (seen["marked"], seen["colour"], seen["hint"]) == ("widht", "toyKeyword", ": int")
    assert "func @size(a: int, b: int)" in seen["tac"]
    mended = 'use shapes;\r\nlet width := 3;\r\nprint("😀é", shapes.size(width, 2));\r\n'
    assert Path("main.toy").read_bytes().decode() == mended
    assert shell("toyc --interpret main.toy").stdout == "😀é 6\n"


def test_helix_is_told_of_the_same_command():
    settings = tomllib.loads((ROOT / "editors/helix/languages.toml").read_text())
    [name] = settings["language"][0]["language-servers"]
    assert settings["language-server"][name] == {"command": "toyc", "args": ["lsp"]}
