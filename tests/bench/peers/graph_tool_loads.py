"""usage: graph_tool_loads.py RUNS SECONDS EDGE_LIST

Repeats edge betweenness until either limit is reached, and prints each run's time and answers.
"""
import sys
import time

import numpy
from graph_tool import Graph
from graph_tool.centrality import betweenness

runs, seconds, path = sys.argv[1:]
graph = Graph(directed=False)
graph.add_edge_list(numpy.loadtxt(path, dtype=int))
deadline = time.perf_counter() + float(seconds)
for _ in range(int(runs)):
    started = time.perf_counter()
    _, edges = betweenness(graph, norm=False)
    elapsed = time.perf_counter() - started
    loads = edges.a / (graph.num_vertices() - 1)
    print(f"seconds={elapsed:.9f} max_load={loads.max():.17g} mean_load={loads.mean():.17g}")
    if time.perf_counter() > deadline:
        break
