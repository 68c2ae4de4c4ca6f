"""Building a program that a test spells out."""

import toyc


def build_text(text, folder, name="program.toy", **options):
    """The path of the executable."""
    source = folder / name
    source.write_text(text, encoding="utf-8")
    toyc.build(source, toyc.Options(output=source.with_suffix(""), **options))
    return source.with_suffix("")


def dump_text(text, stage, name="program.toy", **options):
    return toyc.dump(toyc.Text(text, name), stage, toyc.Options(**options))[stage]
