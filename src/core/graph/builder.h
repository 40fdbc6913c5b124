/* Collects links, one by one or as whole sources, and assembles the graph. */
#ifndef TL_GRAPH_BUILDER_H
#define TL_GRAPH_BUILDER_H

#include "core/graph/graph.h"

enum { TL_BATCH = 256 };

typedef struct tl_link_style {
  uint8_t link_class;
  uint32_t cables; /* 0: a link, the same however often it is named; else this many more cables */
} tl_link_style;

/* Links made in batches, which are read twice, in any order and from several threads. */
typedef struct tl_link_source {
  uint64_t batch_count;
  uint64_t scratch_bytes;
  uint64_t certain_count; /* pairs sure to be named, so that too many are refused unread */
  /* Writes up to TL_BATCH pairs and returns how many, or -1 for a fault. `scratch` is the
   * thread's own; it starts zeroed and lasts through the pass. */
  int (*read)(const void *data, uint64_t batch, void *scratch, uint32_t *from, uint32_t *to);
  const void *data; /* a tl_alloc block, which the builder retains */
} tl_link_source;

/* What was wrong with the links. `source` counts the sources in the order they were added. */
typedef struct tl_build_fault {
  enum {
    TL_BUILD_FAULT_NONE,
    TL_BUILD_FAULT_SOURCE, /* `batch` of `source` is the first that cannot be read */
    TL_BUILD_FAULT_LOOP,   /* `source` links `from` to itself */
    TL_BUILD_FAULT_CLASS   /* `from` and `to` are linked in both `classes` */
  } kind;
  uint32_t source; /* TL_SINGLE_LINKS when the fault is in a link added singly */
  uint64_t batch;  /* for a single link, its position among them */
  uint32_t from, to;
  uint8_t classes[2];
} tl_build_fault;

#define TL_SINGLE_LINKS UINT32_MAX

typedef struct tl_build_options {
  bool directed;        /* every pair is then one arc; add both to go both ways */
  bool drop_loops;      /* else a loop is a fault */
  uint32_t class_count; /* raised to cover the classes used */
} tl_build_options;

/* Reference-counted. */
typedef struct tl_builder tl_builder;

tl_status tl_builder_create(tl_builder **out);
tl_status tl_builder_add_link(tl_builder *builder, uint32_t from, uint32_t to, tl_link_style style);
tl_status tl_builder_add_source(tl_builder *builder, tl_link_source source, tl_link_style style);

/* Owned by the builder. */
tl_attachments *tl_builder_attachments(tl_builder *builder);

/* A pair's width is its cables, plus one if it was also named as a link. `fault` may be NULL. */
tl_status tl_builder_finish(const tl_builder *builder, uint32_t switch_count,
                            tl_build_options options, tl_build_fault *fault, tl_graph **out);

#endif
