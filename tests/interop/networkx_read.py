"""Prints, as JSON, what networkx reads from a GraphML file or an edge list."""
import json
import sys

import networkx

path = sys.argv[1]
if path.endswith(".graphml"):
    graph = networkx.read_graphml(path)
else:
    graph = networkx.read_edgelist(path, create_using=networkx.MultiGraph)
names = {node: data.get("name", node) for node, data in graph.nodes(data=True)}
json.dump(
    {
        "directed": graph.is_directed(),
        "endpoints": {names[node]: count for node, count in graph.nodes(data="endpoints")},
        "cables": [[names[a], names[b]] for a, b in graph.edges()],
    },
    sys.stdout,
)
