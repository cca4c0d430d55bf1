"""GML, as networkx, Gephi, igraph and yEd write it. It is keys and values, and a value may be a list of more."""

import html
import re

from ...errors import InputError
from ...flat.problem import check_size
from ..text import decode
from .graph import Graph, declared_graph

GAP = r"(?:\s|#[^\r\n]*+)*+"
# A value ends at a space or a bracket. Otherwise a stray quote could swallow edges, as far as the next quote.
VALUE = r'(?:"[^"]*+"|[^\s"#\[\]]++)(?![^\s#\]])'
STEP = re.compile(rf"{GAP}(?:(?P<key>[^\W\d][\w.-]*+){GAP}(?P<value>\[|{VALUE})|\])")
ENTITY = r"&#?\w{1,10};"
DEEPEST = 200

Pairs = list[tuple[str, "str | Pairs"]]


def read(content: bytes) -> Graph:
    graphs = _lists("graph", _parsed(decode(content)))
    if len(graphs) != 1:
        raise InputError(f"a GML file has one list 'graph [ … ]', but this has {len(graphs)}")
    (graph,) = graphs
    nodes = _lists("node", graph)
    check_size(len(nodes), 0)
    labels = {_only("id", node): " ".join(_values("label", node)) for node in nodes}
    if len(labels) < len(nodes):
        raise InputError("each node needs an id of its own")
    edges = ((_only("source", edge), _only("target", edge)) for edge in _lists("edge", graph))
    return declared_graph("a GML graph", labels, edges, directed="1" in _values("directed", graph))


def _parsed(text: str) -> Pairs:
    open_lists: list[Pairs] = [[]]
    position = 0
    while (step := STEP.match(text, position)) and (step["key"] or len(open_lists) > 1):
        position = step.end()
        if not step["key"]:
            open_lists.pop()
        elif step["value"] != "[":
            open_lists[-1].append((step["key"].lower(), step["value"].strip('"')))
        elif len(open_lists) > DEEPEST:
            raise InputError("its lists are nested too deeply")
        else:
            inner: Pairs = []
            open_lists[-1].append((step["key"].lower(), inner))
            open_lists.append(inner)
    if rest := re.sub(f"^{GAP}", "", text[position:]):
        line = text.count("\n", 0, len(text) - len(rest)) + 1
        raise InputError(f"line {line}: expected a key and its value, not {rest[:40].splitlines()[0]!r}")
    if len(open_lists) > 1:
        raise InputError("it ends before its last ], so it is cut short")
    return open_lists[0]


def _lists(wanted: str, pairs: Pairs) -> list[Pairs]:
    """Only a graph may hold nodes and edges. One that is anywhere else shows that a bracket is out of place."""
    found = [value for key, value in pairs if key == wanted and isinstance(value, list)]
    beside = pairs if wanted == "graph" else [pair for each in found for pair in each]
    if any(key in ("node", "edge") and isinstance(value, list) for key, value in beside):
        raise InputError("a node or an edge is not directly within 'graph [ … ]'; is a bracket out of place?")
    return found


def _values(wanted: str, pairs: Pairs) -> list[str]:
    written = (value for key, value in pairs if key == wanted and isinstance(value, str))
    return [re.sub(ENTITY, lambda entity: html.unescape(entity[0]), value) for value in written]


def _only(wanted: str, pairs: Pairs) -> str:
    values = _values(wanted, pairs)
    if len(values) != 1:
        raise InputError("each node needs one id, and each edge one source and one target")
    return values[0]
