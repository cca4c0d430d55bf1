"""The cache of the compiled theorem, with a project of three modules and a script in Lean's place."""

import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from prover import to_lean
from prover.lean import project
from prover.lean.cache import cache_home

FAKE_LEAN = """\
import os, sys, time
from pathlib import Path
home = Path(sys.argv[0]).parent
if sys.argv[1] == "--version":
    print("Lean", (home / "version").read_text())
    sys.exit()
source = Path(sys.argv[-1])
hook = home / f"on-{source.stem}"
if hook.exists():
    exec(hook.read_text())
if "-o" in sys.argv:
    print(source.stem, file=open(home / "log", "a"))
    Path(sys.argv[sys.argv.index("-o") + 1]).write_text(f"compiled {source.read_text()}")
else:
    for name in ("Tiny", "Tiny/First", "Tiny/Second"):
        Path(os.environ["LEAN_PATH"], f"{name}.olean").read_text()
    print("'impossible' depends on axioms: [propext]")
"""
ALL = ["First", "Second", "Tiny"]


@pytest.fixture(autouse=True)
def tiny(tmp_path, monkeypatch):
    for name, text in {
        "bin/lean": f"#!{sys.executable} -S\n{FAKE_LEAN}",
        "bin/version": "4.33",
        "bin/log": "",
        "sources/lakefile.toml": 'name = "Tiny"\n[leanOptions]\nElab.async = false\n',
        "sources/Tiny.lean": "import Tiny.Second\n",
        "sources/Tiny/Second.lean": "import Tiny.First\n",
        "sources/Tiny/First.lean": "-- nothing\n",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "bin/lean").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(project, "THEOREM", tmp_path / "sources")


@pytest.fixture
def ask(cli):
    return lambda *options: cli("lean", "grid:1000,3", "--out", "Grid.lean", "--json", *options)


def compiled():
    """The modules that were compiled since the last call."""
    names = Path("bin/log").read_text().split()
    Path("bin/log").write_text("")
    return names


def test_the_theorem_is_built_once_for_its_sources_and_lean(ask):
    folder = Path(ask().json["lean_path"])
    assert folder.parent == Path("cache/prover").absolute() and compiled() == ALL
    assert ask().json["certified"] and compiled() == []
    for changed in ("bin/version", "sources/Tiny/Second.lean"):
        Path(changed).write_text(Path(changed).read_text() + "\n")
        assert ask().json["lean_path"] != str(folder) and compiled() == ALL


def test_the_lakefile_gives_the_options():
    assert project.read_project(Path("sources")).flags == ("-DElab.async=false",)


@pytest.mark.parametrize("setting", ["", "relative"])
def test_the_cache_is_otherwise_in_the_home_folder(monkeypatch, setting):
    monkeypatch.setenv("XDG_CACHE_HOME", setting)
    assert cache_home() == Path.home() / ".cache" / "prover"


def in_its_place(path, make):
    shutil.rmtree(path) if path.is_dir() else path.unlink()
    make(path)


def another_module_with_its_seal(folder):
    for suffix in ("olean", "seal"):
        shutil.copy(folder / f"Tiny/First.{suffix}", folder / f"Tiny/Second.{suffix}")


DAMAGE = {
    "a module cut short": (lambda folder: (folder / "Tiny/Second.olean").write_text("comp"), ["Second"]),
    "a module gone": (lambda folder: (folder / "Tiny.olean").unlink(), ["Tiny"]),
    "a seal emptied": (lambda folder: (folder / "Tiny/First.seal").write_text(""), ["First"]),
    "another module with its seal": (another_module_with_its_seal, ["Second"]),
    "a folder for a module": (lambda folder: in_its_place(folder / "Tiny.olean", Path.mkdir), ["Tiny"]),
    "a file for the folder": (lambda folder: in_its_place(folder, Path.touch), ALL),
    "a stray module": (lambda folder: (folder / "Init.olean").touch(), []),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_mended_before_the_check(ask, damage):
    folder = Path(ask().json["lean_path"])
    before = {path: path.read_bytes() for path in folder.rglob("*.*")}
    compiled()
    spoil, rebuilt = DAMAGE[damage]
    spoil(folder)
    in_its_place(folder.with_suffix(".lock"), Path.mkdir)
    assert ask().json["certified"] and compiled() == rebuilt
    assert {path: path.read_bytes() for path in folder.rglob("*.*")} == before


def test_damage_during_the_check_is_not_verified(ask):
    Path("bin/on-Grid").write_text("Path(os.environ['LEAN_PATH'], 'Tiny.olean').write_text('other')")
    result = ask()
    assert (result.status, result.json["certified"]) == (1, False) and "changed during the check" in result.err
    Path("bin/on-Grid").unlink()
    assert ask().json["certified"]


@pytest.mark.parametrize(
    ("hook", "options", "status", "words"),
    [
        ("time.sleep(60)", ["--time-limit", 3], 3, "the next run goes on"),
        ("os.kill(os.getpid(), 9)", [], 3, "killed"),
        ("print('Second.lean:1:1: error: no'); sys.exit(1)", [], 1, "could not build Tiny.Second"),
        ("print('Second.lean:1:1: error: no')", [], 1, "could not build Tiny.Second"),
    ],
)
def test_an_unfinished_build_gives_no_answer_and_is_resumed(ask, hook, options, status, words):
    folder = ask().json["lean_path"]
    for name in ("Tiny/Second.olean", "Tiny.olean"):
        Path(folder, name).unlink()
    Path("bin/on-Second").write_text(hook)
    result = ask(*options)
    assert (result.status, result.json["verdict"], result.json["certified"]) == (status, "unknown", False)
    assert words in result.json["reason"]
    compiled()
    Path("bin/on-Second").unlink()
    assert ask().json["certified"] and compiled() == ["Second", "Tiny"]


def test_a_foreign_axiom_is_not_verified(ask):
    Path("bin/on-Grid").write_text("""print("'impossible' depends on axioms: [sorryAx]"); sys.exit()""")
    result = ask()
    assert (result.status, result.json["certified"]) == (1, False) and "sorryAx" in result.err


def test_a_cache_that_cannot_be_made_gets_one_line(ask):
    Path("cache").touch()
    result = ask()
    assert (result.status, result.err.count("\n")) == (2, 1) and "XDG_CACHE_HOME" in result.err


def test_two_runs_share_one_build_and_show_progress():
    Path("bin/on-Second").write_text("while not (home / 'go').exists(): time.sleep(0.02)")
    lines = []
    with ThreadPoolExecutor() as threads:
        runs = [threads.submit(to_lean, "grid:1000,3", f"{n}.lean", progress=lines.append, time_limit=30) for n in "AB"]
        while not any(line.startswith("waiting") for line in lines) and not any(run.done() for run in runs):
            time.sleep(0.02)
        Path("bin/go").touch()
        assert [run.result().certified for run in runs] == [True, True]
    assert compiled() == ALL
    assert "building the theorem, once: module 2 of 3, Tiny.Second" in lines
