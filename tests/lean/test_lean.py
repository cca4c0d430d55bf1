"""`prover lean`. The tests marked `lean` run Lean itself, and fail without it."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prover
from oracle import all_colourings, problems
from paths import FROZEN
from prover import CertificationError, Connected, Count, Differ, InputError, Problem, balanced_grid, to_lean
from prover.checker.sequences import Periodic
from prover.lean import limits
from prover.lean.families import condition_on_n
from prover.lean.project import THEOREM
from prover.lean.statements.graph import GraphStatement, graph_statement
from prover.lean.statements.grid import GridStatement, grid_statement
from prover.lean.syntax import library

NATIVE = "Prover.established._native.native_decide.ax_1_1"
AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
ACCEPTED = "'impossible' depends on axioms: [propext, Classical.choice,\n Quot.sound]"
NASTY = ('-/ #exit /-"', "a\n#eval 1\r\u2028b", "\\")


def graph(vertices, colours, edges):
    return Problem(vertices, colours, (), [Differ(edge) for edge in edges])


def groetzsch(colours):
    ring = [(v, (v + 1) % 5) for v in range(5)]
    shadows = [(a + 5, b) for u, v in ring for a, b in ((u, v), (v, u))]
    return graph(11, colours, [*ring, *shadows, *((v, 10) for v in range(5, 10))])


def text_of(subject, **options):
    to_lean(subject, "X.lean", check=False, **options)
    return Path("X.lean").read_text(encoding="utf-8")


# Without Lean


@pytest.fixture
def fake_lean(tmp_path, monkeypatch):
    """Empties the path, and gives a way to put a script named `lean` on it."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))

    def install(code):
        (folder / "lean").write_text(f"#!{sys.executable} -S\nimport os, sys, time\n{code}\n")
        (folder / "lean").chmod(0o755)

    return install


@pytest.mark.parametrize("connect", ["black", "both"])
@pytest.mark.parametrize("adjacency", ["orthogonal", "king", "torus"])
def test_a_grid_is_known_by_its_data(connect, adjacency):
    grid = balanced_grid(4, 2, connect=connect, adjacency=adjacency)
    bare = Problem(16, 2, [edge[::-1] for edge in grid.edges], grid.constraints[::-1])
    assert grid_statement(bare) == GridStatement(4, 2, connect, adjacency)


def test_near_misses_get_the_general_statement():
    grid = balanced_grid(4, 2)
    first, *others = grid.constraints
    for problem in (
        grid.narrowed({0: [1]}),
        replace(grid, edges=grid.edges[1:]),
        replace(grid, constraints=others),
        replace(grid, constraints=[replace(first, max=3), *others]),
        replace(grid, constraints=[replace(first, min=1, max=1), *others]),
        replace(grid, constraints=[*grid.constraints[:-1], Connected(0)]),
        replace(grid, constraints=[*grid.constraints, Differ([0, 1])]),
        groetzsch(4).narrowed({0: [1]}),
    ):
        assert (grid_statement(problem), graph_statement(problem)) == (None, None)


def test_differs_become_edges():
    problem = Problem(4, 3, [(0, 3)], [Differ([2, 0, 1]), Differ([1, 0]), Differ([3, 3])])
    assert graph_statement(problem) == GraphStatement(problem, ((0, 1), (0, 2), (1, 2), (3, 3)))


@pytest.mark.parametrize(
    ("sample", "wanted"),
    [
        ("2-count-of-tilings", {"verdict": "counted", "count": 5, "total": 18}),
        ("1-unique", {"verdict": "unique"}),
        ("2-minimum-with-weights", {"verdict": "optimal", "value": 15, "lower": 15, "upper": 15}),
        ("2-chromatic-with-holes", {"verdict": "optimal", "colours": 3}),
        ("2-possible-division", {"verdict": "possible"}),
    ],
)
def test_a_certificate_gives_a_theorem_of_its_claim(cli, sample, wanted):
    result = cli("lean", FROZEN / sample, "--no-check", "--json")
    assert result.json.items() >= (wanted | {"file": f"results/{sample}.lean", "certified": False}).items()
    text = Path(result.json["file"]).read_text(encoding="utf-8")
    assert text.endswith(f"#print axioms {wanted['verdict']}\n")
    assert not re.search(r"sorry|native_decide|^import|^axiom", text, re.MULTILINE)


@pytest.mark.parametrize("as_given", [str, Path])
def test_the_library_takes_a_certificates_folder_as_text_or_as_a_path(as_given):
    answer = prover.to_lean(as_given(FROZEN / "1-unique"), "Unique.lean", check=False)
    assert (answer.verdict, answer.extra["file"]) == ("unique", Path("Unique.lean"))


@pytest.mark.parametrize("sample", ["2-count-of-tilings", "2-minimum-with-weights", "2-chromatic-with-holes"])
def test_a_theorem_that_lean_rejects_gives_no_figures(cli, fake_lean, sample):
    fake_lean("sys.exit(1)")
    result = cli("lean", FROZEN / sample, "--json")
    assert (result.status, result.json["verdict"]) == (1, "unknown")
    assert not result.json.keys() & {"count", "total", "colours", "value", "lower", "upper"}


def test_a_rejected_certificate_gives_no_theorem(cli):
    shutil.copytree(FROZEN / "1-unique", "forged")
    Path("forged/proof.lrat").write_text("")
    result = cli("lean", "forged", "--json")
    assert (result.status, result.json["verdict"], os.listdir()) == (1, "unknown", ["forged"])
    assert "takes no options" in cli("lean", FROZEN / "1-unique", "--fix", "r1c1=1").err


@pytest.mark.parametrize("asked", [False, True])
def test_the_axiom_of_compiled_code_is_accepted_only_when_asked_for(cli, fake_lean, asked):
    fake_lean(f"print({ACCEPTED.replace('propext', NATIVE)!r})")
    result = cli("lean", "grid:2,1", *["--native"] * asked)
    assert (result.status, NATIVE in result.out) == ((0, True) if asked else (1, False))


def test_rat_steps_need_compiled_code(cli, general):
    result = cli("lean", FROZEN / "2-impossible-with-rat-steps", "--no-check")
    assert (result.status, "RAT steps" in result.err, "--native" in result.err) == (2, True, True)


def test_without_lean_the_file_is_written_and_not_certified(cli, fake_lean):
    result = cli("lean", "grid:4,2", "--out", "new/folder/Four.lean")
    assert result.status == 0 and "conda install" in result.out and "verified" not in result.out
    assert os.listdir("new/folder") == ["Four.lean"]
    text = Path("new/folder/Four.lean").read_text(encoding="utf-8")
    assert text.endswith("#print axioms impossible\n")
    assert not re.search(r"sorry|native_decide|^import|^axiom", text, re.MULTILINE)
    definitions = text[text.index("abbrev N") : text.index("namespace Prover")]
    assert len([line for line in definitions.splitlines() if line]) < 20


def test_no_check_does_not_run_lean(cli, fake_lean):
    fake_lean("sys.exit(1)")
    result = cli("lean", "grid:3,3", "--no-check", "--json")
    wanted = {"verdict": "possible", "certified": False, "certificate": None, "solutions": [[[1] * 3] * 3]}
    assert result.status == 0
    assert result.json.items() >= (wanted | {"file": "results/grid-3-3.lean", "axioms": None}).items()


@pytest.mark.parametrize(
    ("code", "accepted"),
    [
        (f"print({ACCEPTED!r})", True),
        (f"print({ACCEPTED!r}); sys.exit(1)", False),
        (f"print('X.lean:1:1: error: no'); print({ACCEPTED!r})", False),
        (f"print({ACCEPTED.replace('propext', 'sorryAx')!r})", False),
        (f"print({ACCEPTED.replace('propext', 'Lean.ofReduceBool')!r})", False),
        (f"print({ACCEPTED.replace('impossible', 'possible')!r})", False),
        (f"print({ACCEPTED!r}); open(sys.argv[-1], 'w').close()", False),
        ("pass", False),
    ],
)
def test_only_a_clean_run_certifies(cli, fake_lean, code, accepted):
    fake_lean(code)
    result = cli("lean", "grid:2,1", "--out", "X.lean", "--json")
    seen = result.status, result.json["verdict"], result.json["certified"], result.json["certificate"]
    assert seen == ((0, "impossible", True, "X.lean") if accepted else (1, "unknown", False, None))


def test_a_rejection_is_an_error_in_python(fake_lean):
    fake_lean("sys.exit(1)")
    with pytest.raises(CertificationError, match="Lean did not verify"):
        to_lean(balanced_grid(2, 1), "X.lean")


def test_a_theorem_gives_way_only_to_one_that_lean_has_accepted(fake_lean):
    Path("X.lean").write_text("an earlier theorem")
    fake_lean("sys.exit(1)")
    with pytest.raises(CertificationError, match=r"X\.unchecked\.lean"):
        to_lean(balanced_grid(2, 1), "X.lean")
    assert Path("X.lean").read_text() == "an earlier theorem"
    fake_lean(f"print({ACCEPTED!r})")
    assert to_lean(balanced_grid(2, 1), "X.lean").certificate == Path("X.lean")
    assert "theorem" in Path("X.lean").read_text("utf-8") != "an earlier theorem"
    assert not Path("X.unchecked.lean").exists()


def has_ended(process):
    for _ in range(200):
        try:
            os.kill(process, 0)
        except ProcessLookupError:
            return True
        with suppress(OSError):
            if ") Z " in Path(f"/proc/{process}/stat").read_text():
                return True
        time.sleep(0.01)
    return False


@pytest.mark.parametrize("interrupt", [False, True])
def test_a_time_limit_or_ctrl_c_ends_lean(cli, fake_lean, interrupt, request):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts out ignoring it
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    ctrl_c = f"os.kill({os.getpid()}, {signal.SIGINT:d})" if interrupt else ""
    fake_lean(f"print(os.getpid(), file=open('pid', 'w'), flush=True)\n{ctrl_c}\ntime.sleep(60)")
    result = cli("lean", "grid:2,1", "--time-limit", 30 if interrupt else 1)
    assert result.status == (130 if interrupt else 3) and "verified" not in result.out
    assert has_ended(int(Path("pid").read_text()))


def test_an_unfinished_run_leaves_an_earlier_file_alone(cli):
    Path("X.lean").write_text("earlier")
    result = cli("lean", "grid:30,15", "--fix", "r1c1=1", "--out", "X.lean", "--time-limit", 0.05, "--json")
    assert (result.status, result.json["verdict"], result.json["file"]) == (3, "unknown", None)
    assert os.listdir() == ["X.lean"] and Path("X.lean").read_text() == "earlier"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["grid:71,4", "--connect", "both", "--adjacency", "king"], "too large for Lean"),
        (["grid:4,2", "--out", "notes.txt"], "must end in .lean"),
        (["grid:4,2", "--time-limit", 0], "time limit"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, words):
    result = cli("lean", *arguments)
    assert (result.status, result.err.count("\n"), os.listdir()) == (2, 1, []) and words in result.err


def test_a_long_refutation_is_refused(monkeypatch, forked):
    monkeypatch.setattr(limits, "MAX_WORK", 10)
    with pytest.raises(InputError, match=r"too large for Lean's kernel: checking it would take .* --native"):
        to_lean(balanced_grid(5, 3).narrowed({0: [1]}), "X.lean")
    assert not os.listdir()


def test_names_stay_inside_line_comments():
    plain = graph(3, 2, [(0, 1)])
    before, after = (text_of(p).splitlines() for p in (plain, plain.with_legend(vertex_names=NASTY)))
    assert [line for line in after if not line.startswith("-- vertex ")] == before
    assert len(after) == len(before) + len(NASTY)


def test_a_file_has_only_the_rules_that_its_proof_uses():
    text = text_of("grid:6,3")
    assert "theorem byCut_sound" in text and "theorem byWall_sound" not in text and "theorem claim_holds" not in text
    assert "theorem byWall_sound" in text_of(FROZEN / "2-impossible-by-walls")


def test_a_wide_sweep_needs_compiled_code():
    with pytest.raises(InputError, match=r"limit is 900,000; with --native"):
        text_of(FROZEN / "3-count-by-a-sweep")
    assert "def claim : Claim :=\n  .count 100352\n" in text_of(FROZEN / "3-count-by-a-sweep", native=True)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("3-possible-for-every-n", "∀ n ≥ 1, (family.strip n).IsPossible ↔ n % 2 = 0 :="),
        ("3-count-for-every-n", "∀ n ≥ 5, (a n : Int) = 4 * a (n - 1) - 4 * a (n - 2) + a (n - 4) :="),
        ("3-minimum-for-every-n", "∀ n ≥ 5, a n = (a (n - 4)).map (· + 3) :="),
    ],
)
def test_a_formula_is_stated_as_one(name, said):
    assert said in text_of(FROZEN / name).partition("\ntheorem formula :")[2]


@given(st.lists(st.sampled_from([None, 0]), min_size=4, max_size=12), st.integers(1, 4), st.integers(-3, 3))
def test_the_condition_on_n_is_the_formula(terms, period, first):
    values = Periodic(terms, [0] * period)
    condition = condition_on_n(values, first)
    for lean, python in (" = ", " == "), ("≥", ">="), ("∧", "and"), ("∨", "or"):
        condition = condition.replace(lean, python)
    assert all(eval(condition, {"n": first + i}) == (values.value(i) is not None) for i in range(30))


# With Lean


def run_lean(text, **environment):
    assert shutil.which("lean"), "Lean 4 is not on the path"
    Path("Test.lean").write_text(text, encoding="utf-8")
    return subprocess.run(
        ["lean", "Test.lean"], capture_output=True, encoding="utf-8", timeout=900, env=os.environ | environment
    )


def rulings(texts):
    """Whether Lean accepts each of these general files. They share one run, and the checker that Lake has built."""
    whole = "import Checker.Certificate\nimport Checker.KernelReplay\nopen Prover\nset_option maxRecDepth 100000\n"
    whole += "set_option Elab.async false\n" + library("Formulas")
    spans = {}
    for number, (name, text) in enumerate(texts.items()):
        own = text[re.search("^(noncomputable )?def (problem|integer0|column0) ", text, re.MULTILINE).start() :]
        definitions, certificate = own[: own.index("set_option linter")], own[own.index("/-! ## The certificate") :]
        own = definitions + ("noncomputable section\n" if "noncomputable section" in own else "") + certificate
        start = whole.count("\n")
        whole += f"namespace Case{number}\n{own}end Case{number}\n"
        spans[name] = range(start + 1, whole.count("\n") + 1)
    output = run_lean(whole, LEAN_PATH=str(THEOREM / ".lake" / "build" / "lib" / "lean")).stdout
    errors = [int(line) for line in re.findall(r"^Test\.lean:(\d+):\d+: error", output, re.MULTILINE)]
    found = {name: not any(line in span for line in errors) for name, span in spans.items()}
    for number, accepted in enumerate(found.values()):  # every theorem was reached, and none failed unnoticed
        (axioms,) = re.findall(rf"^'Case{number}\.\w+' ([^']*)", output, re.MULTILINE)
        assert ("sorryAx" not in axioms) == accepted
    return found


@pytest.fixture
def general(forked, monkeypatch):
    """No problem is taken for a grid or a graph."""
    for name in ("theorem.grid_statement", "statements.grid_statement", "statements.graph_statement"):
        monkeypatch.setattr(f"prover.lean.{name}", lambda problem: None)


@pytest.mark.lean
@pytest.mark.parametrize(
    ("arguments", "verdict"),
    [
        ("grid:6,3", "impossible"),
        ("grid:4,1 --adjacency torus --connect both", "impossible"),
        ("grid:5,1 --adjacency king --connect both", "possible"),
        ("grid:2,3 --connect none", "impossible"),
        ("grid:3,1 --connect none", "possible"),
        ("grid:6,3 --adjacency torus", "possible"),
        ("grid:8,4", "possible"),
        ("grid:1,0 --connect both", "possible"),
    ],
)
def test_lean_verifies_grids(cli, arguments, verdict):
    result = cli("lean", *arguments.split(), "--out", "-a b/Grid.lean", "--json")
    assert (result.status, result.json["verdict"], result.json["certified"]) == (0, verdict, True)
    assert result.json["certificate"] == result.json["file"] == "-a b/Grid.lean"
    assert set(result.json["axioms"]) <= AXIOMS and len(result.json["solutions"]) == (verdict == "possible")


@pytest.mark.lean
@pytest.mark.parametrize(
    ("problem", "verdict"),
    [
        (groetzsch(3).with_constraint(Differ([0, 1, 1])).with_legend(vertex_names=NASTY), "impossible"),
        (groetzsch(4), "possible"),
        (graph(0, 0, []), "possible"),
    ],
)
def test_lean_verifies_graphs(problem, verdict):
    answer = to_lean(problem, "Graph.lean")
    assert (answer.verdict, answer.certified) == (verdict, True) and answer.statement.startswith("this graph")


@pytest.mark.lean
def test_lean_agrees_with_trying_everything(general):
    path = [(0, 1), (1, 2), (2, 2), (1, 0)]
    row = [(v, 1) for v in range(14)]
    cases = [
        Problem(0, 0, (), [Count(min=1)]),
        Problem(0, 2, (), [Connected(1), Count(max=0)]),
        Problem(2, 0),
        Problem(13, 12, (), [Differ(range(13))]),
        graph(2, 2, [(0, 1), (1, 1)]),
        Problem(2, 2, domains={1: []}),
        Problem(1, 2, (), [Count([(0, 1)] * 2, min=1, max=1)]),
        Problem(1, 2, (), [Count([(0, 1)], [(0, 1)], min=2)]),
        Problem(1, 2, (), [Count([(0, 1)], min=-(10**500), max=10**500)]),
        Problem(1, 2, (), [Count([(0, 1)], max=-1)]),
        Problem(14, 2, (), [Count(row, min=8, max=7)]),
        Problem(14, 2, (), [Count(row, min=8), *(Differ([v, v + 1]) for v in range(0, 14, 2))]),
        Problem(3, 3, path, [Connected(2), Connected(2)], domains={0: [2], 2: [2]}, helpers=1),
        Problem(3, 3, path, [Connected(2)], domains={2: [2], 1: [0, 1], 0: [2]}, helpers=1),
        Problem(4, 4, (), [Differ(range(4))], domains={v: [0, 2, 3] for v in range(4)}),
        Problem(4, 3, path, [*map(Connected, range(3)), *map(Differ, combinations(range(3), 2))]),
    ]

    for possible in (False, True):

        @settings(max_examples=20)
        @given(problems().filter(lambda problem, possible=possible: bool(all_colourings(problem)) == possible))
        def collect(problem):
            cases.append(problem)

        before = len(cases)
        collect()
        assert len(cases) - before >= 15
    texts = {number: text_of(problem) for number, problem in enumerate(cases)}
    for number, problem in enumerate(cases):
        assert texts[number].endswith(" possible\n") == bool(all_colourings(problem) if problem.colours < 9 else [])
    assert len(texts) > 40
    assert [cases[number] for number, accepted in rulings(texts).items() if not accepted] == []


def changed(text, pattern, replacement):
    result = re.sub(pattern, replacement, text, count=1)
    assert result != text, pattern
    return result


@pytest.mark.lean
@pytest.mark.parametrize("version", [1, 2, 3])
def test_the_kernel_proves_every_kind_of_claim_and_rule(general, version):
    too_long = {"1-impossible", "2-impossible-in-parts", "2-impossible-with-rat-steps", "3-count-by-a-sweep"}
    texts = {each.name: text_of(each) for each in sorted(FROZEN.glob(f"{version}-*")) if each.name not in too_long}
    assert [name for name, accepted in rulings(texts).items() if not accepted] == []


@pytest.mark.lean
def test_lean_rejects_a_claim_that_is_not_the_certificates(general):
    count, least = text_of(FROZEN / "2-count-in-parts"), text_of(FROZEN / "2-minimum-with-weights")
    cut, witness = text_of(FROZEN / "2-impossible-by-a-derived-cut"), text_of(balanced_grid(4, 3))
    native = text_of(FROZEN / "2-impossible-with-rat-steps", native=True)
    swept, formula = text_of(FROZEN / "3-minimum-by-a-sweep"), text_of(FROZEN / "3-count-for-every-n")
    lemmas, integers = text_of(FROZEN / "3-minimum-with-lemmas"), text_of(FROZEN / "3-minimum-with-integers")
    corrupted = {
        "a sweep with a higher bound": changed(swept, r"\] 5 5\n", "] 6 5\n"),
        "another recurrence": formula.replace("+ a (n - 4)", "- a (n - 4)"),
        "a stronger lemma": changed(lemmas, r"(def lemmas (?s:.*?)\], )2⟩", r"\g<1>3⟩"),
        "a weaker inequality": changed(integers, r"\(some \(-5\)\)", "(some 5)"),
        "one more solution": changed(count, r"\.count 2\n", ".count 3\n"),
        "a wider count": changed(count, r"\] 1 1\]", "] 1 2]"),
        "a gap between the parts": changed(count, r"(scope : Scope := ⟨\[)", r"\1(nat_lit 4), "),
        "a higher minimum": changed(least, r"\] 15 15\n", "] 16 15\n"),
        "another edge": changed(cut, r"\(0, 1\), ", "(0, 1), (0, 2), "),
        "a stronger derived bound": changed(cut, r"(Bound\.mk .*) \(Int\.\w+ \(nat_lit \d+\)\)", r"\1 9"),
        "no hints": changed(cut, r"(\.extend \(nat_lit \d+\) \[\n  )\(nat_lit \w+\)", r"\g<1>0"),
        "another clause": changed(cut, r"Shelf\.leaf \(nat_lit \w+\)", "Shelf.leaf 0"),
        "a witness with no edges": changed(witness, r"edges := \[[^\]]*\]", "edges := []"),
        "compiled, with no constraints": changed(
            native, r"(?s)constraints := .*?\n  visible", "constraints := []\n  visible"
        ),
    }
    found = rulings({"native": native} | corrupted)
    assert [name for name, accepted in found.items() if accepted] == ["native"]


@pytest.mark.lean
def test_a_file_for_a_count_stands_alone():
    answer = to_lean(FROZEN / "2-count-of-tilings", "Count.lean")
    assert (answer.verdict, answer.count, answer.certified) == ("counted", 5, True)
    assert set(answer.extra["axioms"]) <= AXIOMS


@pytest.mark.lean
def test_the_knights_tours_of_three_rows(cli):
    def tours(n):
        board = prover.Board(3, n)
        board.choose_edges(moves="knight").loop(board.cells)
        return board

    result = cli("lean", prover.prove(prover.family(tours)).certificate, "--native", "--out", "Tours.lean", "--json")
    assert (result.json["verdict"], result.json["certified"]) == ("formula", True)
    said = "theorem formula : ∀ n ≥ 1, (family.strip n).IsPossible ↔ n % 2 = 0 ∧ n ≥ 10 :="
    assert said in Path("Tours.lean").read_text("utf-8")


@pytest.mark.lean
def test_formulas_of_other_shapes():
    def pairs(n):
        board = prover.Board(1, n + 3)
        board.tile(["##", "#####"])
        return board

    def spaced(n):
        board = prover.Board(1, n)
        for cell in range(1, n):
            board.differ([(0, cell - 1), (0, cell)])
        return board

    def never(n):
        board = spaced(n)
        board.exactly(2, [(0, 0)], "black")
        return board

    answers = {
        "exceptions, from a negative n": prover.prove(prover.family(pairs, first=-2), out="a"),
        "counts, from a negative n": prover.count(prover.family(pairs, first=-2), out="b"),
        "always": prover.prove(prover.family(spaced), out="c"),
        "never": prover.prove(prover.family(never), out="d"),
        "none at all": prover.count(prover.family(never), out="e"),
        "no optimum": prover.minimise(prover.family(never), "black", out="f"),
    }
    assert all(rulings({name: text_of(answer.certificate) for name, answer in answers.items()}).values())


@pytest.mark.lean
def test_compiled_code_takes_a_problem_that_is_too_large_to_write_out(forked, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CHOICES", 1)
    named = prover.unique(groetzsch(3).with_legend(vertex_names=[*NASTY, *"abcdefgh"], authored=True), out="c")
    answer = to_lean(named.certificate, "Native.lean", native=True)
    (extra,) = set(answer.extra["axioms"]) - AXIOMS
    assert answer.certified and "native_decide" in extra and "statementIn" in answer.statement


@pytest.mark.lean
@pytest.mark.parametrize(
    ("problem", "old", "new"),
    [
        (
            balanced_grid(4, 2),
            "(a.2 = b.2 ∧ Next a.1 b.1)",
            "(a.2 = b.2 ∧ Next a.1 b.1) ∨ (Next a.1 b.1 ∧ Next a.2 b.2)",
        ),
        (balanced_grid(4, 2, adjacency="king"), " ∨ (Next a.1 b.1 ∧ Next a.2 b.2)", ""),
        (groetzsch(3), "(9, 10)]", "(8, 10)]"),
    ],
)
def test_lean_rejects_an_altered_statement(problem, old, new):
    done = run_lean(changed(text_of(problem), re.escape(old), new))
    assert done.returncode == 1 and "decide" in done.stdout and "sorryAx" in done.stdout
