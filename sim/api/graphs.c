// Building graphs. graph_runs.c instantiates and launches them.
#include "api/graphs.h"

Graph *graph_new(void) {
    return allocate(sizeof(Graph));
}

void graph_free(Graph *graph) {
    EACH (node, graph->nodes) {
        handle_drop((*node)->handle);
        free((*node)->task.owned);
        free((void *)(*node)->after.items);
        free(*node);
    }
    free((void *)graph->nodes.items);
    free(graph);
}

Node *graph_add(Graph *graph, Task task) {
    Node *node = allocate(sizeof *node);
    *node = (Node){.task = task,
                   .handle = handle_new(GRAPH_NODE, node),
                   .index = graph->nodes.count};
    return *PUSH(graph->nodes) = node;
}

Task clone_task(const Task *task) {
    Task copy = *task;
    if (task->owned)
        copy.owned =
            memcpy(allocate(task->owned_bytes), task->owned, task->owned_bytes);
    return copy;
}

static cudaError_t check_members(const Graph *graph,
                                 const cudaGraphNode_t *nodes, uint64_t count) {
    NEED(nodes || !count);
    for (uint64_t i = 0; i < count; i++) {
        const Node *node = node_of(nodes[i]);
        if (!node || node->index >= graph->nodes.count ||
            graph->nodes.items[node->index] != node)
            return fail(cudaErrorInvalidValue,
                        "a dependency is not a node of this graph");
    }
    return cudaSuccess;
}

cudaError_t cudaGraphCreate(cudaGraph_t *handle, UNUSED unsigned flags) {
    ENTER_DEVICE();
    NEED(handle);
    *handle = handle_new(GRAPH, graph_new());
    return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    ENTER_DEVICE();
    FIND(Graph, found, GRAPH, graph);
    graph_free(found);
    handle_drop(graph);
    return cudaSuccess;
}

cudaError_t cudaGraphClone(cudaGraph_t *result, cudaGraph_t graph) {
    ENTER_DEVICE();
    NEED(result);
    FIND(Graph, found, GRAPH, graph);
    Graph *clone = graph_new();
    EACH (node, found->nodes)
        graph_add(clone, clone_task(&(*node)->task))->original =
            (*node)->handle;
    EACH (node, clone->nodes)
        EACH (needed, node_of((*node)->original)->after)
            *PUSH((*node)->after) =
                clone->nodes.items[node_of(*needed)->index]->handle;
    *result = handle_new(GRAPH, clone);
    return cudaSuccess;
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *result,
                                     cudaGraphNode_t original,
                                     cudaGraph_t clone) {
    ENTER_DEVICE();
    NEED(result);
    NEED(original);
    FIND(Graph, found, GRAPH, clone);
    EACH (node, found->nodes)
        if ((*node)->original == original) {
            *result = (*node)->handle;
            return cudaSuccess;
        }
    return fail(cudaErrorInvalidValue, "that graph has no clone of that node");
}

// The first four parameters of every function that adds a node.
#define WHERE                                                                  \
    cudaGraphNode_t *result, cudaGraph_t graph, const cudaGraphNode_t *after,  \
        uint64_t after_count
#define ADD_NODE(task) add_explicit(result, graph, after, after_count, task)

static cudaError_t add_explicit(WHERE, Task task) {
    Graph *found = handle_object(GRAPH, graph);
    cudaError_t error =
        found && result
            ? check_members(found, after, after_count)
            : fail(cudaErrorInvalidValue,
                   "the graph, or the place for the new node, is missing");
    if (error || !found || !result) {
        free(task.owned);
        return error;
    }
    task.device = current_device;
    task.ticket.issued_at = *call_trace();
    Node *node = graph_add(found, task);
    *result = node->handle;
    for (uint64_t i = 0; i < after_count; i++)
        *PUSH(node->after) = after[i];
    return cudaSuccess;
}

static cudaError_t plan_kernel_node(Task *task,
                                    const struct cudaKernelNodeParams *p) {
    NEED(p);
    TRY(plan_launch(task, p->func, p->gridDim, p->blockDim, p->kernelParams,
                    p->sharedMemBytes));
    task->ticket.issued_at = *call_trace();
    return cudaSuccess;
}

cudaError_t cudaGraphAddKernelNode(WHERE,
                                   const struct cudaKernelNodeParams *p) {
    ENTER_DEVICE();
    Task task = {0};
    TRY(plan_kernel_node(&task, p));
    return ADD_NODE(task);
}

cudaError_t cudaGraphAddMemcpyNode(WHERE, const struct cudaMemcpy3DParms *p) {
    ENTER_DEVICE();
    Task task = {0};
    TRY(plan_copy_3d(&task, p));
    return ADD_NODE(task);
}

cudaError_t cudaGraphAddMemcpyNode1D(WHERE, Pointer to, ConstPointer from,
                                     uint64_t count, enum cudaMemcpyKind kind) {
    ENTER_DEVICE();
    Task task = {0};
    TRY(plan_copy(&task, row_at(to, count), row_at(from, count), one_row(count),
                  kind));
    return ADD_NODE(task);
}

cudaError_t cudaGraphAddMemsetNode(WHERE, const struct cudaMemsetParams *p) {
    ENTER_DEVICE();
    NEED(p);
    Task task = {0};
    struct cudaExtent extent = {p->width * p->elementSize, p->height, 1};
    TRY(plan_fill(&task,
                  row_at(p->dst, p->height > 1 ? p->pitch : extent.width),
                  extent, p->value, p->elementSize));
    return ADD_NODE(task);
}

cudaError_t cudaGraphAddHostNode(WHERE, const struct cudaHostNodeParams *p) {
    ENTER_DEVICE();
    NEED(p && p->fn);
    return ADD_NODE(((Task){.kind = cudaGraphNodeTypeHost,
                            .host_function = p->fn,
                            .user_data = p->userData}));
}

cudaError_t cudaGraphAddEmptyNode(WHERE) {
    ENTER_DEVICE();
    return ADD_NODE((Task){.kind = cudaGraphNodeTypeEmpty});
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph,
                                     const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to,
#if CUDART_VERSION >= 13000
                                     UNUSED const cudaGraphEdgeData *edges,
#endif
                                     uint64_t count) {
    ENTER_DEVICE();
    FIND(Graph, found, GRAPH, graph);
    TRY(check_members(found, from, count));
    TRY(check_members(found, to, count));
    for (uint64_t i = 0; i < count; i++) {
        Node *node = node_of(to[i]);
        *PUSH(node->after) = from[i];
    }
    return cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes,
                              uint64_t *count) {
    ENTER_DEVICE();
    NEED(count);
    FIND(Graph, found, GRAPH, graph);
    for (uint64_t i = 0; nodes && i < *count; i++)
        nodes[i] = i < found->nodes.count ? found->nodes.items[i]->handle : 0;
    *count = nodes ? smaller(*count, found->nodes.count) : found->nodes.count;
    return cudaSuccess;
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node,
                                 enum cudaGraphNodeType *kind) {
    ENTER_DEVICE();
    NEED(kind);
    FIND(Node, found, GRAPH_NODE, node);
    *kind = found->task.kind;
    return cudaSuccess;
}

cudaError_t replan_kernel(Task *task, const struct cudaKernelNodeParams *p) {
    if (task->kind != cudaGraphNodeTypeKernel)
        return fail(cudaErrorInvalidValue, "that is not a kernel node");
    Task fresh = {0};
    TRY(plan_kernel_node(&fresh, p));
    free(task->owned);
    *task = fresh;
    return cudaSuccess;
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaKernelNodeParams *p) {
    ENTER_DEVICE();
    FIND(Node, found, GRAPH_NODE, node);
    return replan_kernel(&found->task, p);
}
