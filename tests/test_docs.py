"""The README and the manual stay true."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

import prover
import prover.plugins
from paths import ROOT
from processes import start

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def pages_with(language):
    marks = {"lean.md": pytest.mark.lean}
    return [pytest.param(p, id=p.name, marks=marks.get(p.name, ())) for p in PAGES if blocks(p, language)]


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands_print_what_the_page_shows(page, cli):
    shutil.copytree(ROOT / "examples", "examples")
    for example in "".join(blocks(page, "console")).split("$ ")[1:]:
        command, *shown = example.replace("make prove N=6", "prover prove grid:6,3").splitlines()
        if command != "make test":
            printed = cli(*shlex.split(command, comments=True)[1:]).out
            for line in shown:
                prefix = "sha256: " if line.startswith("sha256: ") else line.removesuffix("…")
                assert re.search("^" + re.escape(prefix) + ("$" if prefix == line else ""), printed, re.MULTILINE), (
                    command
                )


@pytest.mark.parametrize("page", pages_with("python"))
def test_python_prints_what_its_comments_say(page, capsys):
    code = "\n".join(blocks(page, "python"))
    exec(code, {"prover": prover})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^print\(.*\)  # (.*)", code, re.MULTILINE)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def files_on(page):
    """The blocks that are headed by a file's name."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    return dict(re.findall(r"^```\w+ (\S+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL))


def test_the_certificate_that_is_explained_is_the_one_that_is_written():
    folder = prover.prove(prover.load(ROOT / "examples" / "path.json")).certificate
    shown = files_on("first-certificate.md")
    assert len(shown) == 4
    for name, text in shown.items():
        assert (folder / name).read_text().endswith(text)


def test_a_genre_is_one_file():
    shutil.copytree(ROOT / "prover", "prover")
    ((name, text),) = files_on("adding-a-genre.md").items()
    Path(name).write_text(text, "utf-8")
    out, err = start("unique", "https://puzz.link/p?mines/2/2/3i", "--json").communicate()
    assert err == ""
    answer = json.loads(out)
    assert (answer["verdict"], answer["certified"]) == ("unique", True)


def test_the_plugins_that_are_shown_are_the_examples():
    shown = files_on("extending.md")
    assert len(shown) == 4
    for name, text in shown.items():
        assert (ROOT / name).read_text("utf-8").endswith(text)


def test_every_name_for_plugins_is_documented():
    page = (ROOT / "docs" / "extending.md").read_text("utf-8")
    for name in prover.plugins.__all__:
        assert re.search(rf"`{name}[`(]", page), name


def test_every_public_name_exists_and_is_documented():
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    for name in set(prover.__all__) - {"minimize", "maximize", "__version__"}:
        assert callable(getattr(prover, name))
        assert re.search(rf"`{name}[`(]", page), name


def test_the_toml_files_that_are_shown_have_solutions():
    for text in blocks(ROOT / "docs" / "toml.md", "toml"):
        Path("shown.toml").write_text(text, "utf-8")
        assert prover.prove("shown.toml").verdict == "possible", text


def test_every_script_is_in_the_gallery():
    page = (ROOT / "docs" / "gallery.md").read_text("utf-8")
    assert set(re.findall(r"examples/(\w+\.py)", page)) == {path.name for path in (ROOT / "examples").glob("*.py")}
