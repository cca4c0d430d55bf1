"""Nothing finished is lost: certificates, batches, b-files and the other files that a run writes."""

import os
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import prover
from forging import edit_json
from prover.cli.sequences import BFile
from prover.io.reading import Reading
from prover.proof.certificate import Claim
from prover.solve.answer import Answer
from prover.solve.events import Result
from prover.solve.options import Options
from prover.solve.supervisor import ask

ON_TRUST = ("--cardinality", "pysat-seqcounter")
ROW = """import prover
def problem(n, k=1):
    board = prover.Board(1, n)
    board.exactly(k, board.cells, "black")
    return board
"""


@pytest.fixture(autouse=True)
def row_script():
    """A row of n cells, of which k are black. It has n solutions if k is 1."""
    Path("row.py").write_text(ROW)


def digests_in(folder):
    """Of the certificates in a folder, every one of which must check."""
    checks = [prover.check(each) for each in prover.checker.certificates_in(Path(folder))]
    assert all(checks)
    return sorted(each.sha256 for each in checks)


def assert_is_where_it_says(answer):
    assert prover.check(answer["certificate"]).sha256 == answer["sha256"]


# One certificate


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("count a/p.toml", "count b/p.toml"),
        ("count grid:4,3", "prove grid:4,3"),
        ("prove grid:4,3", "count grid:4,3"),
        ("count grid:4,3 --up-to-symmetry", "count grid:4,3"),
        ("unique grid:4,3", "prove grid:4,3"),
        ("minimise a/p.toml --colour 0", "minimise a/p.toml --colour 1"),
        ("minimise a/p.toml --colour 0", "maximise a/p.toml --colour 0"),
        ("count a/p.toml", "count a/p.toml --fix r1c1=1"),
    ],
)
def test_the_default_folder_gets_the_latest_answer_and_the_earlier_one_moves(first, second, cli):
    for folder, columns in (("a", 2), ("b", 3)):
        Path(folder).mkdir()
        Path(folder, "p.toml").write_text(f'rows = 1\ncolumns = {columns}\ncolours = ["white", "black"]')
    earlier, latest = (cli(*command.split(), "--json").json for command in (first, second))
    assert latest["certificate"] == earlier["certificate"]
    assert_is_where_it_says(latest)
    assert prover.check(latest["earlier"]).sha256 == earlier["sha256"]
    for command in (first, second) * 2:
        printed = cli(*command.split()).out
    assert f"the earlier result is kept in: {latest['earlier']}\n" in printed
    assert len(digests_in("certificates")) == 3  # going back and forth piles nothing up


def test_the_same_result_replaces_itself_even_if_its_script_has_a_new_comment(cli):
    cli("count", "row.py", "--set", "n=2")
    Path("row.py").write_text(ROW + "# a comment")
    assert "earlier" not in cli("count", "row.py", "--set", "n=2", "--seed", 1, "--json").json
    assert os.listdir("certificates") == ["row-n-2"]


@pytest.mark.parametrize("out", [(), ("--out", "certificates/mine")])
@pytest.mark.parametrize("question", ["prove", "count"])
def test_files_that_are_no_certificate_do_not_displace_one(question, out, cli):
    certified = cli("prove", "grid:4,2", *out, "--json").json
    for _ in range(2):
        trusted = cli(question, "grid:4,2", *ON_TRUST, *out, "--json").json
    assert_is_where_it_says(certified)
    assert (trusted["earlier"], Path(trusted["files"], "proof.drat").exists()) == (certified["certificate"], True)
    assert (digests_in("certificates"), len(os.listdir("certificates"))) == ([certified["sha256"]], 2)


def test_a_certificate_replaces_such_files(cli):
    cli("prove", "grid:4,2", *ON_TRUST)
    assert_is_where_it_says(cli("prove", "grid:4,2", "--json").json)
    assert os.listdir("certificates") == ["grid-4-2"]


def bounds(lower, upper, out):
    """Certify these bounds on the fewest black cells in a row of five, of which at least two are black."""
    board = prover.Board(1, 5)
    board.at_least(2, board.cells, "black")

    def query(problem, context):
        search = context.search(problem, bound=prover.Count([(cell, 1) for cell in range(5)], max=lower - 1))
        assert search.next_solution() is None
        witness = (1,) * upper + (0,) * (5 - upper)
        claim = Claim("minimum", problem, [witness], {"colours": [1], "lower": lower, "upper": upper})
        yield Result(context.certify(Answer("unknown"), claim, search.refutation))

    return ask(query, board.problem().with_origin(name="row"), Options(out=out))


@pytest.mark.parametrize("out", [None, "certificates/row"])
@pytest.mark.parametrize(
    ("first", "second", "in_place", "kept"),
    [((2, 2), (1, 3), 0, 2), ((1, 3), (2, 2), 1, 1), ((1, 3), (1, 3), 1, 1), ((1, 2), (2, 3), 1, 2)],
)
def test_bounds_give_way_only_to_bounds_that_say_something_new(first, second, in_place, kept, out, forked):
    answers = [bounds(*first, out), bounds(*second, out)]
    assert prover.check("certificates/row").sha256 == answers[in_place].sha256
    assert prover.check(answers[1].certificate).sha256 == answers[1].sha256
    assert len(digests_in("certificates")) == kept


def test_out_keeps_the_answer_to_another_question():
    counted, proved = prover.count("grid:4,3", out="c"), prover.prove("grid:4,3", out="c")
    assert (proved.certificate, prover.check(proved.earlier).sha256) == (Path("c"), counted.sha256)


def test_a_certificate_that_cannot_be_read_is_kept_out_of_the_way():
    Path(prover.prove("grid:4,2").certificate, "claim.json").write_text('{"format": 99, "claim": "new"}')
    answer = prover.prove("grid:4,2")
    assert (digests_in("certificates"), "99" in (answer.earlier / "claim.json").read_text()) == ([answer.sha256], True)


def test_a_file_that_turns_up_during_the_run_costs_neither_itself_nor_the_answer():
    listing = prover.solutions("grid:4,3", out="c")
    next(listing)
    Path("c").mkdir()
    Path("c/notes.txt").write_text("mine")
    list(listing)
    assert (os.listdir("c"), prover.check(listing.answer.certificate).verified) == (["notes.txt"], True)


def test_a_run_leaves_the_cubes_of_another_search():
    (part := Path("certificates/.grid-4-2.cubes/of-another-problem/1.part")).mkdir(parents=True)
    prover.prove("grid:4,2")
    assert part.exists()


@pytest.mark.parametrize("problem", [["grid:4,2"], ["row.py", "--set", "n=1..2"]])
def test_a_folder_with_a_number_for_its_name_is_no_entry_of_a_batch(problem, cli):
    for year in ("2023", "2024"):
        Path("years", year).mkdir(parents=True)
    assert (cli("prove", *problem, "--out", "years").status, sorted(os.listdir("years"))) == (2, ["2023", "2024"])


# Batches


def count_rows(cli, values, *options):
    return cli("count", "row.py", "--set", values, *options, "--json")


def check_rows(cli, values, folder="certificates/row"):
    return cli("check", folder, "--problem", "row.py", "--set", values, "--json")


def test_a_misspelt_argument_costs_nothing(cli):
    count_rows(cli, "n=2..3", "--b-file", "b.txt")
    before = digests_in("certificates/row")
    assert count_rows(cli, "m=2..3", "--b-file", "b.txt").status == check_rows(cli, "m=2..3").status == 2
    assert (digests_in("certificates/row"), Path("b.txt").read_text()) == (before, "2 2\n3 3\n")


@pytest.mark.parametrize("out", [(), ("--out", "certificates/row")])
@pytest.mark.parametrize("later", ["n=5..6", "n=4..6", "n=2..6"])
def test_a_sequence_is_extended(later, out, cli):
    count_rows(cli, "n=2..4", "--b-file", "b.txt", *out)
    result = count_rows(cli, later, "--b-file", "b.txt", *out)
    assert (result.err, Path("b.txt").read_text()) == ("", "2 2\n3 3\n4 4\n5 5\n6 6\n")
    for number, answer in enumerate(result.objects, 1):
        assert answer["certificate"] == f"certificates/row/{number}"
        assert_is_where_it_says(answer)
    assert [check_rows(cli, values).status for values in ("n=2..6", "n=2..4", later, "n=3")] == [0] * 4
    assert check_rows(cli, "n=2..6", "certificates/row/1").status == 0


def test_a_batch_and_a_single_certificate_make_way_for_each_other(cli):
    batch = count_rows(cli, "n=2..3", "--out", "all/c").objects
    single = count_rows(cli, "n=4", "--out", "all/c").json
    assert check_rows(cli, "n=2..3", single["earlier"]).status == check_rows(cli, "n=4", "all/c").status == 0
    again = count_rows(cli, "n=5..6", "--out", "all/c").objects
    assert check_rows(cli, "n=4", again[0]["earlier"]).status == check_rows(cli, "n=5..6", "all/c").status == 0
    assert digests_in("all") == sorted(answer["sha256"] for answer in (*batch, single, *again))


def test_a_batch_that_proves_less_leaves_one_that_checks(cli):
    count_rows(cli, "n=4..5", "--set", "k=2")
    before = digests_in("certificates/row")
    assert not any(answer["certified"] for answer in count_rows(cli, "n=4..5", "--set", "k=2", *ON_TRUST).objects)
    assert digests_in("certificates/row") == before


def test_check_says_which_certificates_are_missing_without_building_their_problems(cli):
    Path("row.py").write_text(ROW.replace("    board =", "    assert n < 6\n    board ="))
    count_rows(cli, "n=2..5")
    shutil.rmtree("certificates/row/3")
    result = check_rows(cli, "n=3..8")
    assert (result.status, [each["index"] for each in result.objects if each.get("missing")]) == (1, [2, 4, 5, 6])
    assert "passed over 1 certificate" in result.err
    printed = cli("check", "certificates/row", "--problem", "row.py", "--set", "n=3..8").out
    assert "rejected: the certificate of problem 2 (n=4) is missing\n" in printed


def test_check_trusts_neither_an_entrys_number_nor_its_recorded_arguments(cli):
    count_rows(cli, "n=2..3")
    edit_json(
        "certificates/row/2/problem.json",
        lambda data: data["names"].update(source="row.py with n=4, whose SHA-256 is 0"),
    )
    assert [each["verdict"] for each in check_rows(cli, "n=2,4").objects] == ["verified", "rejected"]
    edit_json("certificates/row/2/claim.json", lambda data: data.update(count=4))
    assert check_rows(cli, "n=2..3").status == 1
    Path("certificates/row/2/problem.json").write_text("")
    assert check_rows(cli, "n=2").status == 1


@pytest.mark.parametrize(
    ("command", "name", "lines"),
    [
        ("chromatic", "some.g6", ["Bw", "Bg", "C~"]),
        ("unique", "some.sdm", [".2.4.4.221434321", "1234341221434321", "1..4.4.221434321"]),
    ],
)
def test_check_finds_the_certificates_of_a_file_that_has_been_reordered(command, name, lines, cli):
    Path(name).write_text("\n".join(lines[:2]))
    cli(command, name)
    Path(name).write_text("\n".join(reversed(lines)))
    result = cli("check", "certificates/some", "--problem", name, "--json")
    assert [each["certificate"] for each in result.objects] == [None, "certificates/some/2", "certificates/some/1"]
    assert result.status == 1


# b-files


@pytest.mark.parametrize("other", [("--set", "k=2"), ("--up-to-symmetry",), ("--fix", "r1c1=0")])
def test_a_b_file_never_mixes_two_sequences(other, cli):
    count_rows(cli, "n=2..3", "--b-file", "b.txt")
    result = count_rows(cli, "n=4..5", "--b-file", "b.txt", *other)
    assert Path("b.txt").read_text() == "".join(f"{each['set']['n']} {each['count']}\n" for each in result.objects)
    assert (Path("b.1.txt").read_text(), "is now b.1.txt" in result.err) == ("2 2\n3 3\n", True)


@pytest.mark.parametrize(("command", "colour"), [("minimise", "white"), ("maximise", "black")])
def test_nor_the_optima_of_two_questions(command, colour, cli):
    cli("minimise", "row.py", "--set", "n=2", "--colour", "black", "--b-file", "b.txt")
    cli(command, "row.py", "--set", "n=3", "--colour", colour, "--b-file", "b.txt")
    assert (Path("b.txt").read_text().count("\n"), Path("b.1.txt").read_text()) == (1, "2 1\n")


@pytest.mark.parametrize("content", ["1 1\n2 2\n3 7\n", "my notes\n", "2 2\n2 5\n"])
def test_a_file_that_the_new_terms_contradict_is_kept(content, cli):
    Path("b.txt").write_text(content)
    assert "is now b.1.txt" in count_rows(cli, "n=2..3", "--b-file", "b.txt").err
    assert (Path("b.txt").read_text(), Path("b.1.txt").read_text()) == ("2 2\n3 3\n", content)


def test_a_b_file_from_elsewhere_is_extended_with_a_warning(cli):
    Path("b.txt").write_text("# A000027\n1 1\n")
    result = count_rows(cli, "n=3..4", "--b-file", "b.txt")
    assert Path("b.txt").read_text() == "# A000027\n1 1\n3 3\n4 4\n"
    assert ("nothing records" in result.err, "lacks the term for n=2" in result.err) == (True, True)


def test_a_b_file_owns_up_until_every_term_is_certified(cli):
    owns_up = []
    for values, *options in (["n=2..3", "--no-certificate"], ["n=4"], ["n=2..4"], ["n=2", "--no-certificate"]):
        count_rows(cli, values, "--b-file", "b.txt", *options)
        owns_up.append(Path("b.txt").read_text().startswith("# Not every term"))
    assert owns_up == [True, True, False, False]


def test_runs_at_once_share_a_b_file():
    def add_terms(first):
        b_file = BFile(Path("b.txt"), "row.py", Reading(set=[f"n={first}..{first + 19}"]), {})
        for n in range(first, first + 20):
            b_file.add(Answer("counted", certified=True, count=n))

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(add_terms, [0, 20, 40]))
    assert Path("b.txt").read_text() == "".join(f"{n} {n}\n" for n in range(60))


# Other files


def test_the_default_lean_file_of_another_question_is_kept(cli):
    cli("lean", "grid:2,2", "--no-check")
    first = Path("results/grid-2-2.lean").read_text()
    assert (cli("lean", "grid:2,2", "--no-check").err, os.listdir("results")) == ("", ["grid-2-2.lean"])
    assert "is now in" in cli("lean", prover.count("grid:2,2").certificate, "--no-check").err
    assert Path("results/grid-2-2.1.lean").read_text() == first != Path("results/grid-2-2.lean").read_text()


def test_what_is_written_again_keeps_its_mode(cli):
    Path("f.cnf").touch(0o600)
    cli("export", "grid:2,2", "--out", "f.cnf")
    prover.prove("grid:2,2", out="c").certificate.chmod(0o700)
    prover.prove("grid:2,2", out="c")
    assert [stat.S_IMODE(os.stat(name).st_mode) for name in ("f.cnf", "c")] == [0o600, 0o700]


@pytest.mark.parametrize(
    "command",
    [
        "prove grid:2,2 --out locked/c",
        "count row.py --set n=1..2 --out locked/c",
        "count row.py --set n=1 --b-file locked/b.txt",
        "export grid:2,2 --out locked/f.cnf",
        "lean grid:2,2 --no-check --out locked/f.lean",
    ],
)
def test_a_read_only_folder_is_named_as_the_user_wrote_it(command, cli, monkeypatch):
    """Permissions do not bind root, so the refusal is staged."""

    def refusing(method):
        def refuse(path, *arguments, **keywords):
            if path.parent.name == "locked":
                raise PermissionError(13, "Permission denied", str(path))
            return method(path, *arguments, **keywords)

        return refuse

    for name in ("open", "mkdir"):
        monkeypatch.setattr(Path, name, refusing(getattr(Path, name)))
    result = cli(*command.split())
    assert (result.status, result.err) == (2, f"error: Permission denied: {command.split()[-1]}\n")


@pytest.mark.parametrize("command", ["export grid:2,2", "prove grid:2,2"])
def test_what_its_owner_has_made_read_only_is_not_replaced(command, cli, monkeypatch):
    cli(*command.split(), "--out", "mine")
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK or Path(path).name != "mine")
    assert cli(*command.split(), "--out", "mine").err == "error: Permission denied: mine\n"
