// Capturing what is put into streams as a graph. Events carry a capture from
// one stream to another, and become the graph's edges.
#include "api/graphs.h"

struct Capture {
    uint64_t number;
    Graph *graph;
    Stream *origin;
    bool is_spoilt;
};

static LIST(Stream *) capturing;
static uint64_t capture_count;

// The capture that this thread began, and what it may do meanwhile.
static _Thread_local uint64_t own_capture;
static _Thread_local enum cudaStreamCaptureMode capture_mode =
    cudaStreamCaptureModeRelaxed;

// NULL once it has ended.
static Capture *capture_numbered(uint64_t number) {
    EACH (stream, capturing)
        if ((*stream)->capture->number == number)
            return (*stream)->capture;
    return NULL;
}

cudaError_t forbid_capture(const Stream *stream) {
    Capture *capture = stream ? stream->capture : capture_numbered(own_capture);
    if (!capture || (!stream && capture_mode == cudaStreamCaptureModeRelaxed))
        return cudaSuccess;
    capture->is_spoilt = true;
    return fail(cudaErrorStreamCaptureUnsupported,
                "this cannot be done while a graph is being captured");
}

cudaError_t forbid_default_stream(const Stream *stream) {
    EACH (other, capturing)
        if (is_default_stream(stream) &&
            !((*other)->flags & cudaStreamNonBlocking)) {
            (*other)->capture->is_spoilt = true;
            return fail(cudaErrorStreamCaptureImplicit,
                        "the default stream cannot be used while another is "
                        "being captured");
        }
    return cudaSuccess;
}

cudaError_t forbid_captured_event(const CapturePoint *point) {
    Capture *capture = capture_numbered(point->capture);
    if (!capture)
        return cudaSuccess;
    cudaError_t error =
        capture->is_spoilt ? cudaErrorInvalidValue : cudaErrorCapturedEvent;
    capture->is_spoilt = true;
    return fail(error, "that event was recorded during a capture, which runs "
                       "nothing; only cudaStreamWaitEvent can use it");
}

static bool is_among(const NodeList *nodes, cudaGraphNode_t node) {
    EACH (other, *nodes)
        if (*other == node)
            return true;
    return false;
}

static void add_nodes(NodeList *to, const NodeList *from) {
    EACH (node, *from)
        if (!is_among(to, *node))
            *PUSH(*to) = *node;
}

void capture_task(Stream *stream, Task task) {
    Node *node = graph_add(stream->capture->graph, task);
    node->after = stream->last_nodes;
    stream->last_nodes = (NodeList){0};
    *PUSH(stream->last_nodes) = node->handle;
}

void mark_capture_point(const Stream *stream, CapturePoint *point) {
    point->capture = stream->capture ? stream->capture->number : 0;
    point->nodes.count = 0;
    add_nodes(&point->nodes, &stream->last_nodes);
}

bool is_in_capture(const CapturePoint *point) {
    return capture_numbered(point->capture) != NULL;
}

cudaError_t join_capture(Stream *stream, const CapturePoint *point) {
    Capture *capture = capture_numbered(point->capture);
    if (is_default_stream(stream))
        return fail(cudaErrorStreamCaptureImplicit,
                    "the default stream cannot join a capture");
    if (stream->capture && stream->capture != capture) {
        stream->capture->is_spoilt = capture->is_spoilt = true;
        return fail(cudaErrorStreamCaptureMerge,
                    "the stream and the event are in different captures");
    }
    if (!stream->capture)
        *PUSH(capturing) = stream;
    stream->capture = capture;
    add_nodes(&stream->last_nodes, &point->nodes);
    return cudaSuccess;
}

static void remove_member(size_t i) {
    Stream *stream = capturing.items[i];
    capturing.items[i] = capturing.items[--capturing.count];
    free((void *)stream->last_nodes.items);
    stream->last_nodes = (NodeList){0};
    stream->capture = NULL;
}

cudaError_t leave_capture(Stream *stream) {
    if (stream->capture && stream->capture->origin == stream)
        return forbid_capture(stream);
    for (size_t i = capturing.count; i-- > 0;)
        if (capturing.items[i] == stream)
            remove_member(i);
    return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t handle,
                                   enum cudaStreamCaptureMode how) {
    ENTER_DEVICE();
    Stream *stream;
    TRY(find_stream(handle, &stream));
    if (is_default_stream(stream))
        return fail(cudaErrorStreamCaptureUnsupported,
                    "the default stream cannot be captured; create one");
    if (stream->capture)
        return fail(cudaErrorIllegalState,
                    "that stream is already being captured");
    own_capture = ++capture_count;
    capture_mode = how;
    stream->capture = allocate(sizeof(Capture));
    *stream->capture = (Capture){own_capture, graph_new(), stream, false};
    *PUSH(capturing) = stream;
    return cudaSuccess;
}

// Whether the end of the first stream depends on every node.
static bool is_all_joined(const Capture *capture) {
    const Graph *graph = capture->graph;
    bool *is_joined = allocate(graph->nodes.count);
    bool are_all = true;
    EACH (last, capture->origin->last_nodes)
        is_joined[node_of(*last)->index] = true;
    for (size_t i = graph->nodes.count; i-- > 0;) {
        are_all &= is_joined[i];
        EACH (needed, graph->nodes.items[i]->after)
            is_joined[node_of(*needed)->index] = true;
    }
    free(is_joined);
    return are_all;
}

static cudaError_t check_complete(const Capture *capture) {
    if (capture->is_spoilt)
        return quietly_fail(cudaErrorStreamCaptureInvalidated);
    if (!is_all_joined(capture))
        return fail(cudaErrorStreamCaptureUnjoined,
                    "another stream has work in this capture that was never "
                    "joined; record an event after that work, and give it to "
                    "cudaStreamWaitEvent in this stream");
    return cudaSuccess;
}

cudaError_t cudaStreamEndCapture(cudaStream_t handle, cudaGraph_t *result) {
    ENTER_DEVICE();
    NEED(result);
    Stream *stream;
    TRY(find_stream(handle, &stream));
    Capture *capture = stream->capture;
    if (!capture || capture->origin != stream)
        return fail(cudaErrorIllegalState, "no capture began in that stream");
    cudaError_t error = check_complete(capture);
    for (size_t i = capturing.count; i-- > 0;)
        if (capturing.items[i]->capture == capture)
            remove_member(i);
    *result = error ? 0 : handle_new(GRAPH, capture->graph);
    if (error)
        graph_free(capture->graph);
    free(capture);
    return error;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t handle,
                                  enum cudaStreamCaptureStatus *answer) {
    ENTER_DEVICE();
    NEED(answer);
    Stream *stream;
    TRY(find_stream(handle, &stream));
    *answer = !stream->capture             ? cudaStreamCaptureStatusNone
              : stream->capture->is_spoilt ? cudaStreamCaptureStatusInvalidated
                                           : cudaStreamCaptureStatusActive;
    return cudaSuccess;
}

cudaError_t
cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *how) {
    ENTER();
    NEED(how);
    enum cudaStreamCaptureMode old = capture_mode;
    capture_mode = *how;
    *how = old;
    return cudaSuccess;
}
