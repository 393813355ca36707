// Graphs: tasks, and the edges that order them.
#pragma once
#include "api/tasks.h"

typedef struct {
    Task task;
    cudaGraphNode_t handle;
    cudaGraphNode_t original; // that it was cloned from, if any
    uint64_t index;           // among its graph's nodes
    NodeList after;
} Node;

typedef struct {
    LIST(Node *) nodes;
} Graph;

Graph *graph_new(void);
void graph_free(Graph *graph);
Node *graph_add(Graph *graph, Task task); // takes over task.owned
Task clone_task(const Task *task);
cudaError_t replan_kernel(Task *task, const struct cudaKernelNodeParams *p);

static inline Node *node_of(cudaGraphNode_t handle) {
    return handle_object(GRAPH_NODE, handle);
}

#define FIND(type, name, kind, handle)                                         \
    __typeof__(type) *(name) = handle_object(kind, handle);                    \
    if (!(name))                                                               \
    return fail(cudaErrorInvalidValue,                                         \
                "its '%s' was never made, or has been destroyed", #handle)
