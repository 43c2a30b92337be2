import textwrap


def declare(folder, decls):
    (folder / "userlibs").mkdir(exist_ok=True)
    (folder / "userlibs/test.decls").write_text(textwrap.dedent(decls))
