"""Where modules are found, what they are called, and the order in which they run."""

import pytest
from support.checking import check_file


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def loaded(folder, *module_folders):
    checked = check_file(folder / "app/main.toy", [folder / name for name in module_folders])
    assert checked.errors == []
    return [
        (module.name, module.source.name, module.source.text.partition("//")[2])
        for module in checked.program.modules
    ]


def test_a_module_runs_once_and_before_its_importers(tmp_path):
    write(
        tmp_path / "app",
        {
            "main.toy": "use parts.left; use parts.right; use parts.base;",
            "parts/left.toy": "use base;",
            "parts/right.toy": "use base;",
            "parts/base.toy": "",
        },
    )
    assert [entry[:2] for entry in loaded(tmp_path)] == [
        ("parts.base", "parts/base.toy"),
        ("parts.left", "parts/left.toy"),
        ("parts.right", "parts/right.toy"),
        ("main", "main.toy"),
    ]


def test_the_search_goes_beside_then_through_each_folder_then_to_the_library(tmp_path):
    write(
        tmp_path,
        {
            "app/main.toy": "use a; use b; use math; use time; print(time.now());",
            "app/a.toy": "//beside",
            "one/a.toy": "//one",
            "one/b.toy": "//one",
            "two/b.toy": "//two",
            "two/math.toy": "//two",
        },
    )
    found = {name: origin for name, _, origin in loaded(tmp_path, "one", "two")}
    assert found == {"a": "beside", "b": "one", "math": "two", "main": ""}


def test_two_files_of_one_name_get_different_names(tmp_path):
    write(
        tmp_path,
        {
            "app/main.toy": "use util; use tool;",
            "app/util.toy": "//app",
            "one/tool.toy": "use util;",
            "one/util.toy": "//one",
        },
    )
    assert loaded(tmp_path, "one")[:2] == [
        ("util", "util.toy", "app"),
        ("util.2", "util.2.toy", "one"),
    ]


def test_a_module_is_one_by_whatever_path_it_is_reached(tmp_path):
    write(
        tmp_path / "app",
        {
            "main.toy": "use parts.key; use key as same; let _: key.Key := same.Key();",
            "parts/key.toy": "pub struct Key { }",
        },
    )
    assert len(loaded(tmp_path, "app/../app/parts")) == 2


def test_the_library_ignores_the_users_modules(tmp_path):
    write(tmp_path / "app", {"main.toy": "use os; os.args().sort();", "primitives.toy": "wrong"})
    program = check_file(tmp_path / "app/main.toy", [tmp_path / "app"]).program
    assert program.library.function("os", "args").body.diverges


@pytest.mark.parametrize("own", ["print(6 * 7);", "def sqrt() {}"])
def test_an_error_in_a_module_that_hides_the_librarys_names_the_file(own, tmp_path):
    (tmp_path / "math.toy").write_text(own)
    (tmp_path / "area.toy").write_text("use math; print(math.sqrt(4.0));")
    [error] = check_file(tmp_path / "area.toy").errors
    assert error.help.startswith(f"{tmp_path / 'math.toy'} hides the library's `math`")
