/* usage: igraph RUNS SECONDS TASK ARGUMENT
 * Repeats a task until either limit is reached, and prints each run's time and answers. */
#include <igraph.h>

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double started;

static void stop_clock(void) {
  printf("seconds=%.9f", omp_get_wtime() - started);
}

static void distances(const igraph_t *graph) {
  igraph_real_t mean;
  igraph_average_path_length(graph, &mean, NULL, IGRAPH_UNDIRECTED, true);
  stop_clock();
  printf(" mean_distance=%.17g", mean);
}

/* An edge's betweenness is the traffic on either direction of it when each ordered pair sends 1. */
static void loads(const igraph_t *graph) {
  igraph_vector_t edges;
  igraph_vector_init(&edges, 0);
  igraph_edge_betweenness(graph, &edges, IGRAPH_UNDIRECTED, NULL);
  stop_clock();
  igraph_vector_scale(&edges, 1 / (double)(igraph_vcount(graph) - 1));
  printf(" max_load=%.17g mean_load=%.17g", igraph_vector_max(&edges),
         igraph_vector_sum(&edges) / (double)igraph_ecount(graph));
  igraph_vector_destroy(&edges);
}

static void edge_connectivity(const igraph_t *graph) {
  igraph_integer_t cut;
  igraph_edge_connectivity(graph, &cut, true);
  stop_clock();
  printf(" edge_connectivity=%" IGRAPH_PRId, cut);
}

static void finish_building(igraph_t *graph) {
  stop_clock();
  printf(" switches=%" IGRAPH_PRId " links=%" IGRAPH_PRId, igraph_vcount(graph),
         igraph_ecount(graph));
  igraph_destroy(graph);
}

static void hypercube(long dimensions) {
  igraph_t graph;
  igraph_vector_int_t sides;
  igraph_vector_int_init(&sides, dimensions);
  igraph_vector_int_fill(&sides, 2);
  igraph_square_lattice(&graph, &sides, 1, IGRAPH_UNDIRECTED, false, NULL);
  igraph_vector_int_destroy(&sides);
  finish_building(&graph);
}

/* Replaces the edges of a graph of `order` vertices by those of its dual product. */
static void add_dual_level(igraph_vector_int_t *edges, igraph_integer_t order) {
  igraph_integer_t ends = igraph_vector_int_size(edges), next = ends;
  igraph_vector_int_resize(edges, 2 * order * ends + 2 * order * order);
  for (igraph_integer_t copy = 1; copy < 2 * order; copy++)
    for (igraph_integer_t end = 0; end < ends; end++)
      VECTOR(*edges)[next++] = copy * order + VECTOR(*edges)[end];
  for (igraph_integer_t cluster = 0; cluster < order; cluster++)
    for (igraph_integer_t member = 0; member < order; member++) {
      VECTOR(*edges)[next++] = cluster * order + member;
      VECTOR(*edges)[next++] = (order + member) * order + cluster;
    }
}

static void rdn_on_ring_of_five(long levels) {
  static const igraph_integer_t ring[] = {0, 1, 1, 2, 2, 3, 3, 4, 4, 0};
  igraph_integer_t order = 5;
  igraph_vector_int_t edges;
  igraph_vector_int_init_array(&edges, ring, 2 * order);
  for (long level = 0; level < levels; level++, order *= 2 * order)
    add_dual_level(&edges, order);
  igraph_t graph;
  igraph_create(&graph, &edges, order, IGRAPH_UNDIRECTED);
  igraph_vector_int_destroy(&edges);
  finish_building(&graph);
}

typedef struct task {
  const char *name;
  void (*measure)(const igraph_t *graph); /* the argument is an edge list, read beforehand */
  void (*build)(long size);
} task;

static const task tasks[] = {{"distances", distances, NULL},
                             {"loads", loads, NULL},
                             {"edge_connectivity", edge_connectivity, NULL},
                             {"hypercube", NULL, hypercube},
                             {"rdn", NULL, rdn_on_ring_of_five}};

static int repeat(const task *chosen, long runs, double seconds, const char *argument) {
  igraph_t graph;
  if (chosen->measure) {
    FILE *file = fopen(argument, "r");
    if (!file) {
      perror(argument);
      return 2;
    }
    igraph_read_graph_edgelist(&graph, file, 0, IGRAPH_UNDIRECTED);
    fclose(file);
  }
  double deadline = omp_get_wtime() + seconds;
  do {
    started = omp_get_wtime();
    if (chosen->measure)
      chosen->measure(&graph);
    else
      chosen->build(strtol(argument, NULL, 10));
    printf("\n");
  } while (--runs > 0 && omp_get_wtime() < deadline);
  return 0;
}

int main(int argc, char **argv) {
  for (size_t index = 0; argc == 5 && index < sizeof tasks / sizeof *tasks; index++)
    if (strcmp(argv[3], tasks[index].name) == 0)
      return repeat(&tasks[index], strtol(argv[1], NULL, 10), strtod(argv[2], NULL), argv[4]);
  fprintf(stderr, "usage: igraph RUNS SECONDS TASK ARGUMENT\n");
  return 2;
}
