"""Graph files as networkx, Gephi, nauty, pandas and spreadsheets write them."""

import csv
import io
import unicodedata
from pathlib import Path

import networkx
import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prover
from prover.draw.terminal import draw_one
from prover.io.solution_text import solution_from
from prover.sources import Reading, read_source

KITE = {"ab", "ac", "bc", "cd"}
NUMBERED_KITE = {"01", "02", "12", "23"}
COMPOSED, DECOMPOSED = (unicodedata.normalize(form, "Bogotá") for form in ("NFC", "NFD"))


def read(name, text=None, **options):
    if text is not None:
        Path(name).write_bytes(text.encode())
    return read_source(name, Reading(colours=3, **options)).only()


def edges(problem):
    return {frozenset(map(problem.vertex_name, each.vertices)) for each in problem.constraints}


def assert_is(problem, pairs):
    assert edges(problem) == set(map(frozenset, pairs))
    assert set(problem.legend.vertex_names) == {name for pair in pairs for name in pair}


def weighted(graph):
    networkx.set_edge_attributes(graph, 0.5, "weight")
    return graph


def named(*names):
    return weighted(networkx.relabel_nodes(networkx.lollipop_graph(3, 2), dict(enumerate(names))))


GRAPHS = {
    "numbers": weighted(networkx.petersen_graph()),
    "words": named("Bogotá", "b", "東京", "d", "e"),
    "tuples": weighted(networkx.grid_2d_graph(2, 3)),
    "nested tuples": named(*(((n, 0), "a, b") for n in range(5))),
    "hashtags": named("a", "#b", "#c", "#d", "e"),
    "directed": weighted(networkx.DiGraph([(0, 1), (1, 0), (1, 2), (2, 0), (3, 2), (4, 3)])),
    "multigraph": weighted(networkx.MultiGraph([(0, 1), (0, 1), (1, 2), (2, 0), (3, 2)])),
}
WRITERS = {
    "data.edgelist": networkx.write_edgelist,
    "bare.edgelist": lambda graph, name: networkx.write_edgelist(graph, name, data=False),
    "weighted.edgelist": networkx.write_weighted_edgelist,
    "commas.csv": lambda graph, name: networkx.write_edgelist(graph, name, delimiter=","),
    "tabs.tsv": lambda graph, name: networkx.write_edgelist(graph, name, delimiter="\t"),
    "g.adjlist": networkx.write_adjlist,
    "multiline.adjlist": networkx.write_multiline_adjlist,
    "g.graphml": networkx.write_graphml_xml,
    "g.gexf": networkx.write_gexf,
    "g.gml": lambda graph, name: networkx.write_gml(networkx.relabel_nodes(graph, str), name),
    "g.net": networkx.write_pajek,
}


@pytest.mark.parametrize("kind", GRAPHS)
@pytest.mark.parametrize("name", WRITERS)
def test_what_networkx_writes(name, kind):
    WRITERS[name](GRAPHS[kind], name)
    problem = read(name)
    assert_is(problem, [(str(u), str(v)) for u, v in GRAPHS[kind].edges()])


@pytest.mark.parametrize("name", ["g.adjlist", "g.graphml", "g.gexf", "g.gml", "g.net"])
def test_isolated_vertices_are_kept_and_numbers_are_in_order(name):
    graph = networkx.Graph([(10, 2)])
    graph.add_node(3)
    WRITERS[name](graph, name)
    assert read(name).legend.vertex_names == ("2", "3", "10")


@pytest.mark.parametrize(
    ("name", "kind", "words"),
    [
        ("data.edgelist", "words", "an edge list: 5 vertices, 5 edges"),
        ("g.graphml", "directed", "a GraphML graph: 5 vertices, 5 edges; directions ignored; 1 repeat merged"),
        ("g.gml", "multigraph", "a GML graph: 4 vertices, 4 edges; 1 repeat merged"),
        ("g.adjlist", "numbers", "an adjacency list: 10 vertices, 15 edges"),
    ],
)
def test_what_was_read_is_said(name, kind, words):
    WRITERS[name](GRAPHS[kind], name)
    assert read(name).origin.read_as == words


def test_a_dropped_loop_is_said():
    assert read("g.edges", "1 2\n2 2\n", drop_loops=True).origin.read_as.endswith("1 edge; 1 loop dropped")


def test_sparse6_and_graph6_may_share_a_file():
    graph = GRAPHS["numbers"]
    Path("g.s6").write_bytes(networkx.to_sparse6_bytes(graph) + networkx.to_graph6_bytes(graph) + b":DaY_~\n")
    sparse, dense, pentagon = prover.load_all("g.s6")
    assert edges(sparse) == edges(dense)
    assert pentagon.origin.read_as == "a sparse6 graph: 5 vertices, 5 edges"


def test_a_heading_is_no_edge(cli):
    Path("g.csv").write_text("target,source\nb,a\nc,b\na,c\nd,c\ne,d\n")
    lines = cli("count", "g.csv", "--colours", 3).out.splitlines()
    assert lines[:2] == ["read as an edge list: 5 vertices, 5 edges", "counted: 24"]


def table(heading, row, pairs=KITE):
    return heading + "\n" + "".join(row.format(*pair, n=n) + "\n" for n, pair in enumerate(sorted(pairs)))


@pytest.mark.parametrize("pairs", [KITE, NUMBERED_KITE], ids=["words", "numbers"])
@pytest.mark.parametrize(
    ("heading", "row"),
    [
        ("TO;FROM", "{};{}"),
        ("Quelle,Ziel", "{},{}"),
        ("Départ;Arrivée;Poids", "{};{};0,5"),
        ("Источник,Цель", "{},{}"),
        ("始点,終点", "{},{}"),
        ("FromNodeId\tToNodeId", "{}\t{}"),
        ("source_id,target_id", "{},{}"),
        ("Node 2,Node 1", "{},{}"),
        ("gene_a,gene_b", "{},{}"),
        ("V1,V2", "{},{}"),
        ("u,v,weight", "{},{},7"),
        ("u v w", "{} {} 7"),
        ("w,v,u", "7,{},{}"),
        ("weight,target,source", "7,{},{}"),
        ("weight,one,other", "7,{},{}"),
        ("Source,Target,Type,Id,Label,timeset,Weight", "{},{},Undirected,{n},,,1.0"),
        ("Id,Label,Source,Target", '{n},"x; y",{},{}'),
        (",source,target", "{n},{},{}"),
        (",0,1", "{n},{},{}"),
        ("\tsource\ttarget\tweight", "{n}\t{}\t{}\t2"),
        ("Unnamed: 0,one,other", "{n},{},{}"),
        ('"","from","to"', '"{n}","{}","{}"'),
        ("source,target,", "{},{},"),
        ("My graph\nExported in May,,\nsource,target,weight", "{},{},1"),
        ("sep=;\nsource;target", "{};{}"),
    ],
)
def test_headings(heading, row, pairs):
    assert_is(read("g.csv", table(heading, row, pairs)), pairs)


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        (table("0,1", "{},{}"), KITE),
        (table("Land,Nachbar", "{},{}", NUMBERED_KITE), NUMBERED_KITE),
        (table('"from" "to"', '"{n}" "{}" "{}"'), KITE),
        (table("source,target", "{},{}") * 2, KITE),
        ("source,target\n0,1.0\n0,2.0\n1,2.0\n2,3.0\n3,\n", NUMBERED_KITE),
        ("a b 0.5 red\na c 1 red\nb c 2 blue\nc d 1 red\n", KITE),
        ("a -> b\na -> c\nb -> c\nc -> d\n", KITE),
        ("node1,node2\nnode2,node3\n", [("node1", "node2"), ("node2", "node3")]),
        ("from to\nsource target\nsource a\na target\n", [("source", "target"), ("source", "a"), ("a", "target")]),
        ("hub 1\nhub 2\n1 2\n", [("hub", "1"), ("hub", "2"), "12"]),
        ("a,b\nc,d\nd,e\n", ["ab", "cd", "de"]),
        ('"a;b",c\n"#d",c\n', [("a;b", "c"), ("#d", "c")]),
        ("New York,Boston\nNew York\n", [("New York", "Boston")]),
        ("a,b\nb,c;d\na,e\n", ["ab", ("b", "c;d"), "ae"]),
        ("a,b\nb,c;\na,e\n", ["ab", ("b", "c;"), "ae"]),
        ("a b {}\nb c,d {}\na e {}\n", ["ab", ("b", "c,d"), "ae"]),
        ("```csv\n0E+00,1\n1E+00,2\n2E+00,3\n0E+00,2\n```\n", NUMBERED_KITE),
        ("Ann,Eve,2\nBob,Dee,1\nDee,Kim,1\n", [("Ann", "Eve"), ("Bob", "Dee"), ("Dee", "Kim")]),
        ("1,2\n2,3\n", ["12", "23"]),
        ("a,b\nb,1\n", ["ab", "b1"]),
        ("1,2,5\n2,3,1\n1,3,2\n", ["12", "23", "13"]),
        ("0 1\n1 0\n", ["01"]),
    ],
)
def test_edge_lists(text, pairs):
    assert_is(read("g.csv", text), pairs)


@pytest.mark.parametrize("numbers", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        ",a,b,c,d\na,0,1,1,0\nb,1,0,1,0\nc,1,1,0,1\nd,0,0,1,0\n",
        "My graph\nname;a;b;c;d;\nb;1;0;2,5;0;\na;0;1;1;0;\nc;1;2,5;0;1;\nd;0;0;1;0;\n",
        "  a b c d\na 0 1 1 0\nb 0 0 1 0\nc 0 0 0 1\nd 0 0 0 0\n",
        ",a,b,c,d\na,,x,x,\nb,x,,x,\nc,x,x,,x\nd,,,x,\n",
        "a,b,c,d\n0.0,1.0,1.0,0.0\n1.0,0.0,1.0,0.0\n1.0,1.0,0.0,1.0\n0.0,0.0,1.0,0.0\n",
        "a\t0\t1\t1\t0\nb\t1\t0\t1\t0\nc\t1\t1\t0\t1\nd\t0\t0\t1\t0\n",
    ],
)
def test_matrices_with_labels(text, numbers):
    if numbers:
        text = text.replace("My graph", "title").replace("name", "").translate(str.maketrans("abcd", "0123"))
    problem = read("g.csv", text)
    assert_is(problem, NUMBERED_KITE if numbers else KITE)
    assert problem.origin.read_as.startswith("an adjacency matrix: 4 vertices, 4 edges")


MATRIX = networkx.to_numpy_array(networkx.lollipop_graph(3, 1), dtype=int)


@pytest.mark.parametrize(
    "text",
    [
        "0, 1, 1, 0, \n1, 0, 1, 0, \n1, 1, 0, 1, \n0, 0, 1, 0, \n",
        "4\n0110\n1010\n1101\n0010\n",
        str(MATRIX),
        str(MATRIX.tolist()),
        str(MATRIX.astype(bool)),
        "\n".join(" ".join(f"{entry:.18e}" for entry in row) for row in MATRIX / 2),
    ],
)
def test_matrices_without_labels(text):
    assert_is(read("g.txt", text), NUMBERED_KITE)


def test_a_matrix_is_not_taken_for_a_sudoku():
    Path("g.csv").write_text("0,1,1,0\n1,0,1,0\n1,1,0,1\n0,0,1,0\n")
    with pytest.raises(prover.InputError, match="adjacency matrix, not a Sudoku"):
        prover.load("g.csv")


def test_a_format_settles_a_small_square():
    text = "0,1,1\n1,0,1\n1,1,0\n"
    assert_is(read("g.csv", text, format="matrix"), ["01", "02", "12"])
    assert_is(read("g.csv", text, format="edges"), ["01", "11"])


@pytest.mark.parametrize(
    "text", ["0 1 2\n1 2\n2 3\n3\n", "  0 : 1 2;\n  1 : 0 2;\n  2 : 0 1 3;\n", "0: 1, 2\n2: 1, 3\n3:\n"]
)
def test_adjacency_lists(text):
    assert_is(read("g.adjlist", text), NUMBERED_KITE)


def test_names_before_colons_may_have_spaces():
    assert_is(read("g.adjlist", "New York: Boston\nBoston: New York\n"), [("New York", "Boston")])


def test_gml_from_other_programs():
    nodes = 'node [ id 0 label "x" ] node [ id 1 label "x" ] node [ id 2 ]'
    problem = read("g.gml", f'Creator "igraph"\ngraph\n[\n{nodes}\n' + "edge [ source 0 target 1 ]\n" * 2 + "]")
    assert (problem.vertices, edges(problem)) == (3, {frozenset("01")})


NODES = '<node id="1"/><node id="2"/><node id="3"/>'
EDGES = '<edge source="1" target="2"/><edge source="2" target="3"/><edge source="3" target="1" directed="true"/>'
GML_NODES = "graph [ node [ id 1 ] node [ id 2 ] node [ id 3 ] edge [ source 1 target 2 ]\n"
BANNER = "%%MatrixMarket matrix "


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("g.gexf", f'<gexf xmlns="http://www.gexf.net/1.3"><graph><nodes>{NODES}</nodes>{EDGES}</graph></gexf>'),
        (
            "g.gexf",
            f'<gexf><graph><attribute id="0" type="listfloat"/>{NODES}{EDGES}</graph></gexf>',
        ),
        ("g.graphml", f'<graphml><graph><data key="k"> true <node/></data>{EDGES}{NODES}</graph></graphml>'),
        ("g.graphml", f'<graphml><graph><node id="1"><graph>{NODES[14:]}</graph></node>{EDGES}</graph></graphml>'),
        ("g.gml", GML_NODES + 'edge [ source 2 target 3\n# a 5" pipe\n] edge [ source 1 target 3 label "c # ]" ] ]'),
        ("g.gml", GML_NODES + "edge [ source 2 target 3 value W1 ] edge [ source 1 target 3 graphics [ w -1.5e3 ] ] ]"),
        ("g.net", "*Vertices 3\n*Edges\n1 2\n2 3 0.5\n*Arcs\n3 1\n"),
        ("g.net", '*Network n\n*Vertices 3\n1 "a"\n2 "a"\n*Edgeslist\n1 2 3\n2 3\n'),
        ("g.net", "*vertices 3\n*matrix\n0 1 1\n1 0 1\n1 1 0\n"),
        ("g.mtx", BANNER + "coordinate pattern symmetric\n% a comment\n3 3 3\n2 1\n3 1\n3 2\n"),
        ("g.txt", BANNER + "coordinate real general\n3 3 4\n1 2 .5\n3 1 -1e0\n3 2 2\n1 1 0.0\n"),
        ("g.mtx", BANNER + "array integer symmetric\n3 3\n0\n1\n1\n0\n1\n0\n"),
        ("g.mtx", BANNER + "array complex skew-symmetric\n3 3\n0 1\n1 0\n1 1\n"),
        ("g.mtx", BANNER + "coordinate unsigned-integer symmetric\n3 3 3\n2 1 1\n3 1 1\n3 2 1\n"),
        ("g.mtx", BANNER + "coordinate pattern symmetric\n3 3 3\n2 1 0.5\n3 1 2\n3 2 1\n"),
        ("g.txt", "c a triangle\np edge 3 3\ne 1 2\ne 2 3\ne 1 3\n"),
        ("g.txt", "*Vertices 3\n*Edges\n1 2\n2 3\n3 1\n"),
        ("g.col", "1 2\np edge 3 6\ne 1 2\ne 2 3\ne 1 3\n"),
        ("g.col", "p edge 3 2\ne 1 2\ne 2 3\ne 1 3\n"),
        ("g.edges", "#1 4\n#source target\n1 2 // the base\n2\t3\n3,1\n3 2\n"),
        ("g.csv", 'source,target,note\n1,2,"two\nlines"\n2,3,"a ""b"", c"\n3,1,Total\n'),
        ("g.csv", 'from,to\n"1" , "2"\n2,3\nFROM,TO\n3,1\n'),
        ("g.edges", "1\u00a02\n2\u30003\n3 1\n"),
        ("g.adjlist", "1 -> 2 3\n2 -> 3\n3 -\n"),
        ("g.csv", ",1,2\n,2,3\n,3,1\n,,\n"),
    ],
    ids=lambda value: value[:30],
)
def test_a_triangle_in_every_dress(name, text):
    assert_is(read(name, text), ["12", "23", "13"])


@pytest.mark.parametrize("name", ["g.graphml", "g.gexf", "g.gml", "g.net", "g.adjlist"])
def test_declared_nodes_stay_apart_even_if_they_are_one_number(name):
    WRITERS[name](networkx.Graph([("1", "2"), ("1.0", "2")]), name)
    assert_is(read(name), ["12", ("1.0", "2")])


@pytest.mark.parametrize("symmetry", ["general", "symmetric", "skew-symmetric", "hermitian"])
@pytest.mark.parametrize("layout", ["coordinate", "array"])
def test_matrix_market_lists_its_entries_column_by_column(layout, symmetry):
    graph = networkx.path_graph([2, 4, 1, 3])
    places = [(row, column) for column in range(1, 5) for row in range(1, 5)]
    if symmetry != "general":
        places = [(row, column) for row, column in places if row >= column + (symmetry == "skew-symmetric")]
    if layout == "array":
        lines = ["4 4", *(f"0 {int(graph.has_edge(*place))}" for place in places)]
    else:
        lines = [f"4 4 {len(places)}", *(f"{u} {v} 0 {int(graph.has_edge(u, v))}" for u, v in places)]
    assert_is(read("g.mtx", "\n".join([f"{BANNER}{layout} complex {symmetry}", *lines])), ["24", "41", "13"])


def test_graph6_may_start_like_a_fence():
    Path("g.g6").write_text("```\n```" + "?" * 86 + "\nCl\n```\n")
    assert [graph.vertices for graph in prover.load_all("g.g6")] == [33, 4]


@pytest.mark.parametrize(
    ("name", "text", "why", "settled", "vertices"),
    [
        ("g.edges", "Lima Quito\nQuito LIMA\n", "'Lima' and 'LIMA' look like one", "{}Lima\nLIMA\n", 3),
        ("g.csv", "Bogotá,b\nb,Bogota\n", "look like one", "{}Bogota\nBogotá\n", 3),
        ("g.cliques", "New_York a b\nb NewYork.\n", "look like one", "{}New_York\nNewYork.\n", 4),
        ("g.adjlist", "1 2 7\n2 007\n", "look like one", "{}7\n007\n", 4),
        ("g.edges", "a b\nb c\nc A\n", "look like one", "{}a\nA\n", 4),
        ("g.edges", "#a b\n#a c\nb c\n", "line 1 may be a comment", '"#a" b\nb c\n', 3),
        ("g.cliques", "a b c\n%d a\n", "line 2 may be a comment", "a b c\n% d a\n", 3),
        ("g.cliques", "a b\na b c #note\n", "'#note' may be no vertex", "a b c # note\n", 3),
        ("g.csv", "Hall,Room # 5\nHall,Roof\n", "line 1: # may start a comment", 'Hall,"Room # 5"\n', 2),
        ("g.edges", "land nachbar\nSpain France\nFrance Italy\n", "a title or a heading", "# {}", 3),
        ("g.edges", "land nachbar\nSpain France\nFrance Italy\n", "a title or a heading", "{}land\n", 5),
        ("g.edges", "Borders\nSpain France\n", "a title or a heading", "{}Borders\n", 3),
        ("g.csv", "u,v\na,b\nb,c\n", "a title or a heading", "source,target\n{}", 5),
        ("g.cliques", "My cliques\na b c\n", "a title or a heading", "# {}", 3),
        ("g.adjlist", "Graph of 3\n1 2 3\n2 3\n", "a title or a heading", "# {}", 3),
        ("g.edges", "source target\nsource a\n", "a heading or an edge", "from to\n{}", 3),
        ("g.edges", "5 3\n1 2\n2 3\n1 4\n", "the graph's size", "{}5\n", 5),
        ("g.adjlist", "3\n0 1 2\n1 2\n", "the graph's size", "# {}", 3),
        ("g.csv", "0,5,6\n1,6,7\n2,7,5\n3,7,8\n", "may number the rows", "id,source,target\n{}", 4),
        ("g.csv", "1,2\n2,3\nnan,3\nnan,1\n", "line 3: 'nan' may be no vertex", "{}nan\n", 4),
        ("g.edges", "1 2\n2 3\n3 l\n", "line 3: 'l' may be no vertex", "{}l\n", 4),
        ("g.edges", "a b\nb c\nSumme 2\n", "line 3: '2' may be no vertex", "{}2\n", 5),
        ("g.csv", "from,to\na,b\nTotal,\n", "line 3: 'Total' may be no vertex", "{}Total\n", 3),
        (
            "g.csv",
            "from,to,weight\na,b,1.5\nGesamt,,1.5\n",
            "'Gesamt 1.5' lacks one end",
            "from,to,w\na,,\n",
            1,
        ),
        ("g.csv", "a,b,1\nb,c,2\nAll,,3\n", "lacks one end", "a,b,1\nb,c,2\nAll\n", 4),
        ("g.csv", "1,2\n,3\n", "line 2: '3' lacks one end", "1,2\n3,\n", 3),
        ("g.csv", "source,weight\nAsh,1.5\nElm,2\n", "which two columns", "source,target\nAsh,1.5\nElm,2\n", 4),
        ("g.csv", "name,score\nAsh,1\nElm,2\n", "vertices or weights", "from,to\nAsh,1\nElm,2\n", 4),
        ("g.csv", "Ash,1.5\nElm,2\n", "vertices or weights", "from,to\n{}", 4),
        ("g.csv", "a,b\nb,c\nNew York\n", "line 3 is not separated as", 'a,b\nb,c\n"New York"\n', 4),
        ("g.col", "p edge 3 3\ne 1 2\ne 2 3\n", "write 'p edge 3 2'", "p edge 3 2\ne 1 2\ne 2 3\n", 3),
        ("g.col", "p edge 3 4\ne 1 2\ne 2 1\n", "cut short", "p edge 3 1\ne 1 2\ne 2 1\n", 3),
        ("g.edges", "hub 2\n2 3\n3 4\n", "a title or a heading", "{}hub\n", 4),
        ("g.csv", "from,to\n-,-\n1,2\n", "line 2: '-' may be no vertex", "from,to\n1,2\n", 2),
        ("g.csv", "from,to\nAsh,?\nElm,?\n", "line 2: '[?]' may be no vertex", "{}?\n", 3),
        ("g.csv", "from,to\nAsh,Elm;Oak\nElm,Oak\n", "may be several vertices", '{}"Elm;Oak"\n', 4),
        ("g.csv", 'from,to\nAsh,"Elm, Oak"\nElm,Oak\n', "may be several vertices", '{}"Elm, Oak"\n', 4),
        ("g.csv", "source\nAsh\nElm\n", "it has one column", "source,target\nAsh,\nElm,\n", 2),
        ("g.net", "*Vertices 2\n1 a\n", "cut short", "{}*Edges\n", 2),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_doubt_is_refused_until_it_is_settled(name, text, why, settled, vertices):
    with pytest.raises(prover.InputError, match=why):
        read(name, text)
    assert read(name, settled.format(text)).vertices == vertices


def test_small_letters_and_capitals_may_be_two_series():
    assert_is(read("g.edges", "a A\na B\nb A\n"), ["aA", "aB", "bA"])


PAIRS = st.lists(st.lists(st.integers(1, 8), min_size=2, max_size=2, unique=True), min_size=1, max_size=8)


@settings(max_examples=100)
@given(
    pairs=PAIRS,
    spelling=st.sampled_from(["{}", "v{}", "St. Anne's, {}", '5" pipe {}', "({}, 0)"]),
    separator=st.sampled_from(",;\t "),
    weight=st.sampled_from([[], ["0,5"], ["2"]]),
    title=st.sampled_from(["", "My graph\n\n", "# a comment\n", "\ufeff"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_edge_list_reads_back(pairs, spelling, separator, weight, title, line_end, quoting):
    named_pairs = [[spelling.format(vertex) for vertex in pair] for pair in pairs]
    rows = [["Source", "Target", "Weight"][: 2 + len(weight)], *(pair + weight for pair in named_pairs)]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting).writerows(rows)
    assert_is(read("g.csv", title + text.getvalue()), named_pairs)


@pytest.mark.parametrize("name", ["g.graphml", "g.gexf", "g.gml", "g.col", "g.mtx", "g.net", "g.matrix"])
def test_a_file_that_states_its_size_is_never_read_in_part(name):
    graph = networkx.complete_graph(range(1, 4))
    typed = {
        "g.col": "p edge 3 3\ne 1 2\ne 1 3\ne 2 3\n",
        "g.mtx": BANNER + "coordinate pattern symmetric\n3 3 3\n2 1\n3 1\n3 2\n",
        "g.net": "*Vertices 3\n*Edges 3\n1 2\n1 3\n2 3\n",
        "g.matrix": ",1,2,3\n1,0,1,1\n2,1,0,1\n3,1,1,0\n",
    }
    if name not in typed:
        WRITERS[name](graph, name)
    lines = (typed.get(name) or Path(name).read_text()).splitlines(keepends=True)
    assert_is(read(name, "".join(lines)), ["12", "13", "23"])
    for end in range(len(lines)):
        with pytest.raises(prover.InputError):
            read(name, "".join(lines[:end]))


@pytest.mark.parametrize(
    ("name", "text"), [("g.edges", "1 2\n" * 4), ("g.adjlist", "1 2 3 4 5\n"), ("g.matrix", "111\n" * 3)]
)
def test_too_many_edges_are_refused(name, text, monkeypatch):
    monkeypatch.setattr("prover.io.graphs.graph.MAX_EDGES", 3)
    monkeypatch.setattr("prover.io.text.MAX_LINES", 3)
    with pytest.raises(prover.InputError, match="over the limit of 3"):
        read(name, text)


def graphml(body, doctype=""):
    return f'{doctype}<graphml xmlns="http://graphml.graphdrawing.org/xmlns">{body}</graphml>'


ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
BOMB = graphml('<graph><node id="&e9;"/></graph>', f'<!DOCTYPE graphml [<!ENTITY e0 "ha">{ENTITIES}]>')


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("g.csv", table("Land,Nachbar", "{},{}"), "line 1: 'Land Nachbar' may be a title or a heading"),
        ("g.csv", "source,target\nsource,a\na,target\n", "may be a heading or an edge"),
        ("g.csv", table("satz,eins,zwei", "{n},{},{}", NUMBERED_KITE), "which two columns"),
        ("g.csv", table("person,friend,from,to", "{},{},1990,2000"), "which two columns"),
        ("g.csv", table("from to", "{n} {} {}", NUMBERED_KITE), "give each column a heading"),
        ("g.csv", "Id,Label\n0,a\n1,b\n", "a table of nodes"),
        ("g.csv", "source,target,weight\nWashington, DC,Boston,1\n", "line 2: it does not fit"),
        ("g.csv", "My graph\na,b\nb,c\n", "line 1"),
        ("g.csv", '"a,b\nb,c\n', "line 1: a quote"),
        ("g.csv", "0,1,1\n1,0,1\n1,1,0\n", "an adjacency matrix or an edge list"),
        ("g.csv", "0,1,1,0\n1,0,n/a,0\n1,1,0,1\n0,0,1,0\n", "line 2: an entry of the matrix must be a number"),
        ("g.csv", "a,b,c\nb,c\n", "--format adjlist, cliques or matrix"),
        ("g.matrix", "0,1,1,0\n1,0,1\n1,1,0,1\n0,0,1,0\n", "line 2: a matrix of 4 rows"),
        ("g.matrix", "name,a,b\nc,0,1\nd,1,0\n", "line 1"),
        ("g.matrix", ",a,b\nc,0,1\nd,1,0\n", "line 1"),
        ("g.edges", "(0, 1)\n(1, 2)\n", "is one name"),
        ("g.edges", "a|b\nb|c\n", "is one name"),
        ("g.adjlist", "0 1 {}\n1 2 {}\n", "--format edges"),
        ("g.s6", ":~~~~~~~~\n", "1,000,000"),
        ("g.g6", "&DI?AO?\n", "digraph6"),
        ("g.graphml", BOMB, "entity"),
        ("g.gexf", BOMB, "entity"),
        ("g.graphml", graphml("<a>" * 100_000), "nested too deeply"),
        ("g.graphml", graphml("<graph>"), "not well-formed"),
        ("g.graphml", graphml('<graph><node id="a"/></graph><graph><node id="b"/></graph>'), "a second graph"),
        ("g.graphml", graphml("<graph><hyperedge/></graph>"), "hyperedge"),
        ("g.graphml", graphml('<graph><node id="a"/><edge source="a" target="b"/></graph>'), "no node's id"),
        ("g.graphml", graphml('<graph><node id="a"/><edge source="a"/></graph>'), "a source and a target"),
        ("g.gml", "graph [ " + "a [ " * 100_000, "nested too deeply"),
        ("g.gml", GML_NODES + 'edge [ label "a ] edge [ source 2 target 3 label "b" ] ]', "line 2: expected a key"),
        ("g.gml", GML_NODES + "] edge [ source 2 target 3 ]", "a bracket out of place"),
        ("g.gml", GML_NODES + "edge [ source 2 target 4 ] ]", "no node's id"),
        ("g.mtx", BANNER + "coordinate real general\n2 3 0\n", "is square"),
        ("g.mtx", BANNER + "coordinate real general\n2 2 1\n1 2\n", "line 3"),
        ("g.csv", "one,other,score\n1,2,5\n1,3,4\n", "which two columns"),
        ("g.csv", "0,1,1\n1,0,1\n", "a matrix of 2 rows"),
        ("g.csv", "a,b\nb,c\n#REF!,d\n", "'#REF!' may be no vertex"),
        ("g.csv", "from,to\nAsh,Elm\nSaved,2030-01-31\n", "line 3"),
        ("g.edges", "3\n3\n0 1\n1 2\n2 0\n", "the graph's size"),
        ("g.mtx", "2 2 1\n1 2\n", "a banner"),
        ("g.mtx", BANNER + "coordinate pattern general\n2 2 1\n1 2 0\n", "line 3"),
        ("g.mtx", BANNER + "coordinate pattern general\n2 2 1\n0 1\n", "vertex 0 is out of range"),
        ("g.mtx", BANNER + "coordinate pattern general\n2 2 1\n1 2\n2 1\n", "calls for 1 entries, but 2 follow"),
        ("g.csv", ",1E+00,2,3\n1,0,1,1\n2,1,0,1\n3,1,1,0\n", "must be those of its rows"),
        ("g.csv", ",a,b,c,Total\na,0,1,1,2\nb,1,0,1,2\nc,1,1,0,2\n", "must be those of its rows"),
        ("g.net", "*Network a\n*Vertices 3\n*Edges\n1 2\n*Network b\n*Edges\n2 3\n", "line 5"),
        ("g.csv", ",a,b,Total\na,0,1,1\nb,1,0,1\nTotal,1,1,2\n", "may be totals"),
        ("g.csv", 'a,"b\nb,c\nc,d"\nd,a\n', "a line break"),
        ("g.net", "*Vertices 1000000000000\n", "1,000,000"),
        ("g.net", "*Vertices 2\n*Partition\n1\n2\n", "line 2"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(name, text, why):
    with pytest.raises(prover.InputError) as error:
        read(name, text)
    assert why in str(error.value)
    assert "\n" not in str(error.value) and len(str(error.value)) < 300


@pytest.mark.parametrize("name", [*WRITERS, "g.cliques"])
def test_names_in_two_normal_forms_are_one(name):
    write = WRITERS.get(name, WRITERS["bare.edgelist"])
    write(weighted(networkx.Graph([(COMPOSED, "b"), (DECOMPOSED, "c"), ("b", "c")])), name)
    problem = read(name, fix=[f"{DECOMPOSED}=2"])
    assert_is(problem, [(COMPOSED, "b"), (COMPOSED, "c"), "bc"])
    assert (problem.domains, solution_from(f"{DECOMPOSED}=2, b=0, c=1", problem)) == ({0: (2,)}, [2, 0, 1])


def test_a_solution_may_name_tuples():
    problem = read("g.edges", "(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n")
    printed = "\n".join(draw_one(problem, [0, 1, 0]))
    assert solution_from(printed, problem) == solution_from("(0, 0)=0, (0, 1)=1,(1, 1) = 0", problem) == [0, 1, 0]


def test_the_colours_may_be_one_of_numpys_integers():
    Path("g.edges").write_text("1 2\n")
    assert prover.load("g.edges", colours=numpy.int64(3)) == prover.load("g.edges", colours=3)
    for bad in (2.5, True, -1, 10**5000):
        with pytest.raises(prover.InputError, match="whole number"):
            prover.load("g.edges", colours=bad)
