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
from prover.cli.main import Commands

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
NEEDS_LEAN = re.compile(r"prover lean |--verified")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def pages_with(language):
    marks = {"every-n.md": [pytest.mark.slow]}
    return [pytest.param(p, id=p.name, marks=marks.get(p.name, [])) for p in PAGES if blocks(p, language)]


def files_on(page):
    """The blocks that are headed by a file's name."""
    return dict(re.findall(r"^```\w+ (\S+)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL))


def set_up_as_a_reader(page):
    """A reader has the examples, and saves each file that the page shows under a name with no folder."""
    shutil.copytree(ROOT / "examples", "examples")
    for name, text in files_on(page).items():
        if "/" not in name:
            Path(name).write_text(text, "utf-8")


def run_as_shown(examples, cli):
    """Each line that is shown must be among those printed, where … stands for any text."""
    text = "".join(examples).replace("make prove N=6", "prover prove grid:6,3")
    commands = re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]
    assert commands
    for command, *shown in map(str.splitlines, commands):
        if command == "make test":
            continue
        assert shown, command
        printed = cli(*shlex.split(command)[1:]).out
        for line in shown:
            pattern = re.escape(line).replace("…", ".*")
            assert re.search(f"^{pattern}$", printed, re.MULTILINE), f"{command} printed:\n{printed}"


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands_print_what_the_page_shows(page, cli):
    set_up_as_a_reader(page)
    run_as_shown([block for block in blocks(page, "console") if not NEEDS_LEAN.search(block)], cli)


@pytest.mark.lean
def test_the_commands_that_need_lean_print_what_the_page_shows(cli):
    (page,) = {page for page in PAGES for block in blocks(page, "console") if NEEDS_LEAN.search(block)}
    run_as_shown(blocks(page, "console"), cli)


@pytest.mark.parametrize("page", pages_with("python"))
def test_python_prints_what_its_comments_say(page, capsys):
    set_up_as_a_reader(page)
    code = "\n".join(blocks(page, "python"))
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^print\(.*\)  # (.*)", code, re.MULTILINE)


def test_the_toml_files_that_are_shown_have_solutions():
    shown = blocks(DOCS / "toml.md", "toml")
    assert shown
    for text in shown:
        Path("shown.toml").write_text(text, "utf-8")
        assert prover.prove("shown.toml").verdict == "possible", text


def test_the_lean_theorems_that_are_shown_are_the_real_ones():
    prover.to_lean("grid:6,3", "Grid6.lean", check=False)
    prover.to_lean(ROOT / "tests" / "frozen" / "3-possible-for-every-n", "Tours.lean", check=False)
    files = [Path("Grid6.lean"), Path("Tours.lean"), *(ROOT / "prover" / "theorem").glob("*.lean")]
    files += (ROOT / "prover" / "theorem" / "Checker").glob("*.lean")
    sources = " ".join(word for file in files for word in file.read_text("utf-8").split())
    shown = [" ".join(block.split()) for page in PAGES for block in blocks(page, "lean")]
    assert shown
    assert [theorem for theorem in shown if theorem not in sources] == []


def test_the_certificate_that_is_explained_is_the_one_that_is_written():
    prover.prove(ROOT / "examples" / "path.json", out="path")
    shown = files_on(DOCS / "certificate.md")
    assert len(shown) == 4
    for name, text in shown.items():
        assert Path(name).read_text("utf-8").endswith(text)


@pytest.mark.parametrize(("page", "number"), [("extending.md", 3), ("every-n.md", 1)])
def test_the_files_that_are_shown_are_the_examples(page, number):
    shown = files_on(DOCS / page)
    assert len(shown) == number
    for name, text in shown.items():
        assert (ROOT / name).read_text("utf-8").endswith(text)


def test_the_kind_of_constraint_that_is_shown_is_the_real_one():
    name = "prover/constraints/differ.py"
    assert files_on(DOCS / "development.md")[name] in (ROOT / name).read_text("utf-8")


def test_a_genre_is_one_file():
    shutil.copytree(ROOT / "prover", "prover", ignore=shutil.ignore_patterns(".lake"))
    name = "prover/puzzles/genres/mines.py"
    Path(name).write_text(files_on(DOCS / "development.md")[name], "utf-8")
    out, err = start("unique", "mines/2/2/3i", "--json").communicate()
    assert err == ""
    answer = json.loads(out)
    assert (answer["verdict"], answer["certified"]) == ("unique", True)


# Nothing that is named is missing


def leads_somewhere(path, anchor):
    if not (path.exists() and anchor):
        return path.exists()
    prose = re.sub(r"^```.*?^```", "", path.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def links_on(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in links]


def test_links_lead_somewhere():
    pages = {*PAGES, *ROOT.glob("*.md"), ROOT / "prover" / "theorem" / "README.md"}
    links = [(page, *link) for page in pages for link in links_on(page)]
    assert len(links) > 100
    assert [(page, path, anchor) for page, path, anchor in links if not leads_somewhere(path, anchor)] == []


def test_the_pages_that_the_source_mentions_exist():
    files = [ROOT / "Makefile", ROOT / "pyproject.toml", ROOT / "CITATION.cff", ROOT / ".ci" / "run"]
    for folder in ("prover", "encodings", "examples", "benchmarks", "tests"):
        files += (file for file in (ROOT / folder).rglob("*") if file.suffix in {".py", ".lean", ".md", ".toml"})
    pattern = re.compile(r"(docs/[\w-]+\.md)#?([\w-]*)")
    mentions = [(file, *found) for file in files for found in pattern.findall(file.read_text("utf-8"))]
    assert mentions
    assert [(file, page) for file, page, anchor in mentions if not leads_somewhere(ROOT / page, anchor)] == []


def test_the_files_that_the_development_page_names_exist():
    named = re.findall(r"`([\w./]+(?:\.py|\.toml|/))`", (DOCS / "development.md").read_text("utf-8"))
    assert named
    assert [name for name in named if not ((ROOT / name).exists() or (ROOT / "prover" / name).exists())] == []


# Nothing that exists is left out


def test_the_readme_leads_to_every_page():
    assert set(DOCS.glob("*.md")) - {path for path, _ in links_on(ROOT / "README.md")} == set()


def test_every_picture_is_shown():
    pictures = {path for path in (DOCS / "images").rglob("*") if path.is_file()}
    assert pictures
    assert pictures - {path for page in PAGES for path, _ in links_on(page)} == set()


def test_every_script_is_among_the_examples_to_start_from():
    page = (DOCS / "modelling.md").read_text("utf-8")
    assert set(re.findall(r"examples/(\w+\.py)", page)) == {path.name for path in (ROOT / "examples").glob("*.py")}


@pytest.mark.parametrize(("module", "page"), [(prover, "python.md"), (prover.plugins, "extending.md")])
def test_every_public_name_exists_and_is_documented(module, page):
    names = set(module.__all__) - {"minimize", "maximize", "__version__"}
    text = (DOCS / page).read_text("utf-8")
    assert names
    assert [name for name in names if not (hasattr(module, name) and re.search(rf"`{name}[`(]", text))] == []


def test_every_command_and_option_is_documented():
    reference = (DOCS / "command-line.md").read_text("utf-8")
    commands = {name: Commands().get_command(None, name) for name in Commands().list_commands(None)}
    assert [name for name in commands if not re.search(rf"`{name}[` ]", reference)] == []
    shown = set(re.findall(r"--[a-z-]+", "".join(page.read_text("utf-8") for page in PAGES)))
    parameters = [parameter for command in commands.values() for parameter in command.params]
    options = [{*each.opts, *each.secondary_opts} for each in parameters if each.param_type_name == "option"]
    assert options
    assert [spellings for spellings in options if not spellings & shown] == []
