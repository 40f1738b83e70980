/* A launch into a stream that is being captured runs nothing. It counts when its graph runs. */
#include "witness.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

/* From cuda.h. */
enum { NODE_KERNEL = 0, NODE_GRAPH = 4, STREAM_PER_THREAD = 2 };

enum { MOST_CAPTURES = 64 };

/* A graph that is ready to be launched. */
struct graph {
  void *handle;
  int64_t kernels;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *graphs;
static bool has_captured;

/* The streams on which a capture has begun and not ended, and the context of each. */
static void *capturing[MOST_CAPTURES];
static void *owners[MOST_CAPTURES];

/* Returns the place, or -1 if there is none. */
static int replace_capturing(void *old, void *stream) {
  for (int i = 0; i < MOST_CAPTURES; i++) {
    if (__sync_bool_compare_and_swap(&capturing[i], old, stream)) {
      return i;
    }
  }
  return -1;
}

void capture_began(void *stream) {
  has_captured = true;
  int place = stream == NULL ? -1 : replace_capturing(NULL, stream);
  if (place >= 0) {
    DRIVER(cuCtxGetCurrent, &owners[place]);
  }
}

void capture_ends(void *stream) {
  if (has_captured) {
    replace_capturing(stream, NULL);
  }
}

bool is_captured(void *stream) {
  int status = 0;
  if (has_captured) {
    DRIVER(cuStreamIsCapturing, stream == NULL ? (void *)STREAM_PER_THREAD : stream, &status);
  }
  return status != 0;
}

/* For a context that is about to go. Nobody can wait for it while one of its streams is captured.
 */
void abandon_captures(void *context) {
  for (int i = 0; i < MOST_CAPTURES; i++) {
    void *stream = capturing[i];
    if (stream != NULL && owners[i] == context) {
      void *unused;
      capture_ends(stream);
      DRIVER(cuStreamEndCapture, stream, &unused);
    }
  }
}

/* A conditional node may never run its body, so that is left out. */
static int64_t kernels_in(void *graph) {
  size_t size = 0;
  DRIVER(cuGraphGetNodes, graph, NULL, &size);
  void **nodes = calloc(size, sizeof *nodes);
  int64_t found = 0;
  if (size > 0 && DRIVER(cuGraphGetNodes, graph, nodes, &size) == 0) {
    for (size_t i = 0; i < size; i++) {
      int type = -1;
      void *child;
      DRIVER(cuGraphNodeGetType, nodes[i], &type);
      if (type == NODE_GRAPH && DRIVER(cuGraphChildGraphNodeGetGraph, nodes[i], &child) == 0) {
        found += kernels_in(child);
      }
      found += type == NODE_KERNEL;
    }
  }
  free(nodes);
  return found;
}

static int by_handle(const void *one, const void *other) {
  return memcmp(one, other, sizeof(void *));
}

static struct graph *graph_of(void *handle) {
  pthread_mutex_lock(&lock);
  struct graph *fresh = malloc(sizeof *fresh);
  *fresh = (struct graph){handle, 0};
  struct graph *known = *(struct graph **)tsearch(fresh, &graphs, by_handle);
  pthread_mutex_unlock(&lock);
  if (known != fresh) {
    free(fresh);
  }
  return known;
}

void graph_made(void *ready, void *graph) { graph_of(ready)->kernels = kernels_in(graph); }

int64_t kernels_of_graph(void *ready) { return graph_of(ready)->kernels; }

void switch_node(void *graph, void *node, bool on) {
  int type = -1;
  unsigned was_on = 0;
  if (DRIVER(cuGraphNodeGetType, node, &type) == 0 && type == NODE_KERNEL &&
      DRIVER(cuGraphNodeGetEnabled, graph, node, &was_on) == 0) {
    graph_of(graph)->kernels += on - (was_on != 0);
  }
}
