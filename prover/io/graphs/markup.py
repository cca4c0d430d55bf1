"""GraphML and GEXF, which are read for their nodes and edges alone. Attributes play no part in a colouring."""

from xml.parsers import expat

from ...errors import InputError
from ...flat.problem import check_size
from .graph import Graph, declared_graph

FORMATS = {"graphml": "a GraphML graph", "gexf": "a GEXF graph"}
"""By the tag of their outermost element."""
DIRECTED = {("edgedefault", "directed"), ("defaultedgetype", "directed"), ("directed", "true"), ("type", "directed")}
DEEPEST = 200


def read(content: bytes) -> Graph:
    found = _NodesAndEdges()
    parser = expat.ParserCreate()
    parser.StartElementHandler = found.start
    parser.EndElementHandler = lambda _: found.open_tags.pop()
    parser.EntityDeclHandler = _refuse_entity
    try:
        parser.Parse(content, True)
    except InputError as error:
        raise InputError(f"line {parser.CurrentLineNumber}: {error}") from None
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise InputError(f"this is not well-formed XML: {error}") from None
    if not found.kind:
        raise InputError("it has no <graph> within <graphml> or <gexf>")
    return declared_graph(found.kind, found.nodes, found.edges, directed=found.directed)


def _refuse_entity(*_: object) -> None:
    """A few entities can expand to gigabytes."""
    raise InputError("it declares an XML entity, which a graph has no need of")


class _NodesAndEdges:
    """Those of a graph that is nested in a node, such as a group of yEd's, belong to the one graph of the file."""

    def __init__(self) -> None:
        self.kind = ""
        self.nodes: dict[str, str] = {}
        self.edges: list[tuple[str, str]] = []
        self.directed = False
        self.open_tags: list[str] = []

    def start(self, prefixed_tag: str, attributes: dict[str, str]) -> None:
        tag = prefixed_tag.rpartition(":")[2].lower()
        self.open_tags.append(tag)
        if len(self.open_tags) > DEEPEST:
            raise InputError("its elements are nested too deeply")
        if "data" in self.open_tags or "key" in self.open_tags:  # these may hold any XML
            return
        if tag == "graph" and len(self.open_tags) == 2:
            if self.kind:
                raise InputError("a second graph starts here; save each in a file of its own")
            self.kind = FORMATS.get(self.open_tags[0], "")
        elif tag == "node":
            if "id" not in attributes or attributes["id"] in self.nodes:
                raise InputError("each node needs an id of its own")
            self.nodes[attributes["id"]] = ""
            check_size(len(self.nodes), 0)
        elif tag == "edge":
            if "source" not in attributes or "target" not in attributes:
                raise InputError("an edge needs a source and a target")
            self.edges.append((attributes["source"], attributes["target"]))
        elif tag in ("hyperedge", "locator"):
            raise InputError(f"a <{tag}> is not read; write out its nodes and edges")
        if tag in ("graph", "edge") and not DIRECTED.isdisjoint(attributes.items()):
            self.directed = True
