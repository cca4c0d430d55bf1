"""CNF, WCNF and OPB files, against brute force on what their formats say."""

import bz2
import gzip
import lzma
import re
from itertools import combinations, product
from pathlib import Path

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prover
from paths import EXAMPLES
from prover import InputError
from prover.proof.hints import with_hints
from prover.proof.solver_files import steps_in
from prover.solve.backends.cdcl import methods

VARIABLES = 4
POINTS = [list(each) for each in product((0, 1), repeat=VARIABLES)]
LITERAL = st.integers(-VARIABLES, VARIABLES).filter(bool)
CLAUSE = st.lists(LITERAL, max_size=3)
WEIGHT = st.integers(0, 5) | st.integers(1, 10**20)


def is_true(literal, point):
    return point[abs(literal) - 1] == (literal > 0)


def is_met(clause, point):
    return any(is_true(literal, point) for literal in clause)


def saved(name, text):
    Path(name).write_bytes(text.encode())
    return name


def line(*words):
    return " ".join(map(str, words)) + " 0\n"


def cnf(variables, clauses):
    return saved("file.cnf", f"p cnf {variables} {len(clauses)}\n" + "".join(line(*each) for each in clauses))


@given(st.lists(CLAUSE, max_size=7))
def test_a_cnf_file_has_its_own_models(clauses):
    listing = prover.solutions(cnf(VARIABLES, clauses), certificate=True)
    assert sorted(listing) == [point for point in POINTS if all(is_met(each, point) for each in clauses)]
    assert listing.answer.certified


def agrees_on_optima(name, values):
    for question, best in ((prover.minimise, min), (prover.maximise, max)):
        answer = question(name)
        assert (answer.value, answer.certified) == (best(values.values(), default=None), True)
        assert all(values[tuple(each)] == answer.value for each in answer.solutions)


@settings(max_examples=15)
@given(st.lists(CLAUSE.filter(bool), max_size=3), st.lists(st.tuples(WEIGHT, CLAUSE), max_size=5), st.booleans())
def test_the_value_of_a_wcnf_file_is_its_cost(hard, soft, has_a_header):
    hard, top = [*hard, [VARIABLES, -VARIABLES]], 10**21
    header = f"p wcnf {VARIABLES} {len(hard) + len(soft)} {top}\n" if has_a_header else ""
    text = header + "".join(line(weight, *each) for weight, each in soft)
    text += "".join(line(top if has_a_header else "h", *each) for each in hard)
    allowed = [point for point in POINTS if all(is_met(each, point) for each in hard)]
    costs = {tuple(point): sum(weight for weight, each in soft if not is_met(each, point)) for point in allowed}
    agrees_on_optima(saved("file.wcnf", text), costs)
    assert prover.count("file.wcnf").count == len(allowed)


SUM = st.lists(st.tuples(st.integers(-4, 4), st.lists(LITERAL, min_size=1, max_size=2)), max_size=4)
RELATIONS = {">=": int.__ge__, "=": int.__eq__, "<=": int.__le__, ">": int.__gt__, "<": int.__lt__}


@settings(max_examples=15)
@given(SUM, st.lists(st.tuples(SUM, st.sampled_from(list(RELATIONS)), st.integers(-2, 2)), max_size=2))
def test_the_value_of_an_opb_file_is_its_objective(objective, constraints):
    def written(terms):
        return " ".join(f"{w:+d} " + " ".join(f"{'~' * (v < 0)}x{abs(v)}" for v in each) for w, each in terms)

    def total(terms, point):
        return sum(weight for weight, each in terms if all(is_true(literal, point) for literal in each))

    text = f"* #variable= {VARIABLES} #constraint= {len(constraints)}\nmin: {written(objective)} ;\n"
    text += "".join(f"{written(terms)} {relation} {bound};\n" for terms, relation, bound in constraints)
    allowed = [p for p in POINTS if all(RELATIONS[r](total(terms, p), bound) for terms, r, bound in constraints)]
    agrees_on_optima(saved("file.opb", text), {tuple(point): total(objective, point) for point in allowed})
    assert sorted(prover.solutions("file.opb")) == allowed


CLEAN = "p cnf 3 2\n1 -2 0\n2 3 0\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("satlib.cnf", b"c Gr\xf6\xdfe\nc\np cnf 3  2 \n 1 -2 0\n2 3 0\n%\n0\n\n"),
        ("windows.CNF", b"\xef\xbb\xbfP CNF 3 2\r\n\r\n1\t-2\t0\r\nC comment\r\n2 3 0"),
        ("wrapped.cnf", b"p cnf 3 2\n1\n-2\n 0 +2 3 3\n0\n"),
        ("named.dimacs", b"c long\n" * 500 + CLEAN.encode()),
        ("named.txt", CLEAN.encode()),
        ("packed.cnf.gz", gzip.compress(CLEAN.encode())),
        ("packed.cnf.bz2", bz2.compress(CLEAN.encode())),
        ("packed.cnf.xz", lzma.compress(CLEAN.encode())),
        ("packed.cnf.lzma", lzma.compress(CLEAN.encode(), lzma.FORMAT_ALONE)),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_as_people_have_it_reads_as_a_clean_one(name, content):
    Path(name).write_bytes(content)
    problem = prover.load(name)
    assert problem == prover.load(saved("clean.cnf", CLEAN))
    assert problem.origin.name == name.partition(".")[0]


def test_older_headers_of_maxsat_make_every_clause_soft():
    assert prover.minimise(saved("weighted.wcnf", "p wcnf 1 2\n5 1 0\n3 -1 0\n")).value == 3
    assert prover.minimise(prover.load(cnf(1, [[1], [-1], [-1]]), format="wcnf")).value == 1


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.cnf", "", "neither a header nor a clause"),
        ("a.cnf", "1 2 0\n", "line 1: the header"),
        ("a.cnf", "p cnf 3\n", "line 1: write the header"),
        ("a.cnf", "p cnf 3 2\n1 0\n", "line 2: the file ends after 1 of the 2"),
        ("a.cnf", "p cnf 3 2\n1 0\n2 3\n", "line 3: the last clause does not end in 0"),
        ("a.cnf", CLEAN + "0\n", "line 4: there are more clauses"),
        ("a.cnf", CLEAN + "%\n1 0\n", "line 5: this comes after"),
        ("a.cnf", CLEAN + CLEAN, "line 4: a file has one header"),
        ("a.cnf", "p cnf 3 1\n1 4 0\n", "line 2: there is no variable 4"),
        ("a.cnf", "p cnf 3 1\nx1 2 0\n", "line 2: 'x1' is no literal"),
        ("a.cnf", "p cnf 3 1\n1_0 0\n", "no literal"),
        ("a.cnf", "p cnf 99999999999 0\n", "over the limit"),
        ("a.cnf", "p wcnf 1 1 9\n3 1 0\n", "--format wcnf"),
        ("a.cnf.gz", CLEAN, "cannot be decompressed"),
        ("a.wcnf", "h 1 0\n1.5 2 0\n", "line 2: a weight is a whole number"),
        ("a.wcnf", "h 1 0\n-1 2 0\n", "line 2: a weight"),
        ("a.wcnf", "h 1 0\n3\n", "line 2: the last clause"),
        ("a.wcnf", "h 99999999999 0\n", "over the limit"),
        ("a.opb", "* nothing\n", "neither a header nor a constraint"),
        ("a.opb", "+1 x1 >= 1;\n+1 x2 >= 1\n", "line 2: this does not end in a semicolon"),
        ("a.opb", "+1 x1 >= 1\n+1 x2 >= 1;\n", "line 1: .* cannot be read"),
        ("a.opb", "min: +1 x1\n+1 x2 >= 1;\n", "line 1: write each term"),
        ("a.opb", "min: +1 x1;\nmin: +1 x2;\n", "line 2: this is a second objective"),
        ("a.opb", "+1 x1 + x2 >= 1;\n", "write each term"),
        ("a.opb", "+0.5 x1 >= 1;\n", "write each term"),
        ("a.opb", "+1 x0 >= 1;\n", "no variable x0"),
        ("a.opb", "soft: 3;\n", "cannot be read"),
        ("a.opb", "* #variable= 1 #constraint= 1\n+1 x2 >= 1;\n", "line 2: there is no variable x2"),
        ("a.opb", "* #variable= 1 #constraint= 2\n+1 x1 >= 1;\n", "line 2: the file ends after 1 of the 2"),
        ("a.opb", "* #variable= 1 #constraint= 0\n+1 x1 >= 1;\n", "line 2: there are more constraints"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(name, text, words):
    with pytest.raises(InputError, match=words):
        prover.load(saved(name, text))


def test_a_compressed_file_is_refused_if_it_is_cut_short_or_too_large(cli):
    Path("short.cnf.xz").write_bytes(lzma.compress(CLEAN.encode())[:-8])
    assert "cannot be decompressed" in cli("prove", "short.cnf.xz").err
    Path("large.cnf.gz").write_bytes(gzip.compress(bytes(10**6)) * 81)
    assert "over the limit of 80 MB" in cli("prove", "large.cnf.gz").err


def test_a_projected_count_is_not_answered_with_another():
    name = saved("shown.cnf", "c p show 1 0\n" + CLEAN)
    assert prover.prove(name).verdict == "possible"
    with pytest.raises(InputError, match="line 1 asks for a projected"):
        prover.count(name)


def test_variables_keep_their_numbers(cli):
    name = saved("a.cnf", CLEAN)
    printed = cli("unique", name, "--fix", "1=0").out
    assert "\nv -1 -2 3 0\n" in printed
    assert cli("verify", name, saved("model.txt", printed)).status == 0
    assert "clause 2" in cli("verify", name, "v 1 -2\nv -3 0").out
    assert cli("verify", name, "v 110").status == 0
    assert "variable 3 is given no value" in cli("verify", name, "v 1 2 0").err
    assert "\nv -x1 x2\n" in cli("prove", saved("a.opb", "-1 x1 +1 x2 >= 1;")).out


@pytest.mark.parametrize("to", ["opb", "opb24", "wcnf"])
def test_an_export_reads_back_with_the_same_optimum(to):
    board = prover.Board(3, 3)
    board.connected("black")
    board.at_least(3, [(0, 0), (0, 2), (2, 0), (2, 2)], "black")
    board.objective(2 * board.sum(board.cells, "black") - 3 * board.has((1, 1), "black") + 10)
    name = f"board.{to.removesuffix('24')}"
    prover.export(board, name, to=to, sense="minimise")
    assert prover.minimise(name).value == prover.minimise(board).value == 19


@pytest.mark.parametrize(("source", "verdict"), [("grid:4,2", "impossible"), (EXAMPLES / "path.json", "impossible")])
def test_an_export_reads_back_with_the_same_verdict(source, verdict):
    for name in ("out.cnf", "out.opb", "out.wcnf", "out.dimacs"):
        prover.export(source, name)
        assert prover.prove(name).verdict == verdict


# Arguments


def matchings(graph, covered):
    """Each of the covered vertices has an edge, and no vertex has two."""
    number = {frozenset(edge): variable for variable, edge in enumerate(graph.edges, 1)}
    at = {vertex: [number[frozenset(edge)] for edge in graph.edges(vertex)] for vertex in graph}
    pairs = [[-first, -second] for own in at.values() for first, second in combinations(own, 2)]
    return len(number), [at[vertex] for vertex in covered] + pairs


def pigeons(number):
    return matchings(networkx.complete_bipartite_graph(number, number - 1), range(number))


def xor(variables, parity):
    wrong = [bits for bits in product((0, 1), repeat=len(variables)) if sum(bits) % 2 != parity]
    return [[-v if bit else v for v, bit in zip(variables, bits, strict=True)] for bits in wrong]


@pytest.fixture
def arguments_first(monkeypatch, solver_alone):
    monkeypatch.setattr(methods, "FIRST_SLICE", 0)


def test_pigeons_are_counted_and_an_odd_matching_has_the_wrong_parity(arguments_first):
    for formula, argument in ((pigeons(13), "counting"), (matchings(networkx.complete_graph(13), range(13)), "parity")):
        answer = prover.prove(cnf(*formula))
        assert (answer.verdict, answer.certified, answer.extra["argument"]) == ("impossible", True, argument)


@pytest.mark.parametrize("seed", range(4))
def test_exclusive_ors_are_added_up(seed, arguments_first):
    """Tseitin's formula: the edges at each vertex have a parity, and those of all the vertices add up to an odd one."""
    graph = networkx.gnm_random_graph(12, 14 + 4 * seed, seed)
    graph.add_edges_from([(0, 12), (0, 1)])
    number = {frozenset(edge): variable for variable, edge in enumerate(graph.edges, 1)}
    at = {vertex: [number[frozenset(edge)] for edge in graph.edges(vertex)] for vertex in graph if graph.degree(vertex)}
    clauses = [clause for vertex, own in at.items() for clause in xor(own, vertex in (0, 1, 12))]
    answer = prover.prove(cnf(len(number), clauses))
    assert (answer.verdict, answer.certified, answer.extra["argument"]) == ("impossible", True, "parity")


# DRAT


@pytest.mark.parametrize("more", [[], ["--backend", "glucose"], ["--no-certificate"], ["--seed", "3"]])
def test_a_drat_proof_is_of_the_file_itself(more, cli):
    variables, clauses = pigeons(6)
    clauses = [[1, -1], [variables + 1, 2], *clauses]
    answer = cli("prove", cnf(variables + 1, clauses), "--drat", "out.drat", "--json", *more).json
    assert (answer["verdict"], answer["argument"]) == ("impossible", "clause learning")
    assert answer["certified"] == (more != ["--no-certificate"])
    assert with_hints(variables + 1, clauses, steps_in(Path("out.drat"))).positions


def test_a_drat_proof_is_written_only_of_a_cnf_file_that_is_impossible(cli):
    name = saved("a.cnf", CLEAN)
    assert "is not written" in str(prover.prove(name, drat="out.drat"))
    for arguments in (["grid:4,2"], [name, "--fix", "1=0"], [name, "--backend", "cpsat"], [name, "--workers", "2"]):
        assert re.match("error: --drat", cli("prove", *arguments, "--drat", "out.drat").err)
    assert not Path("out.drat").exists()
    assert "would overwrite the problem" in cli("prove", name, "--drat", name).err
