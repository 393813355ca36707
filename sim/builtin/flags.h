// What the flags of nvcc and cc mean to our own compiler.
#pragma once
#include "cli/cli.h"
#include "compiler/compiler.h"

typedef struct {
    CompilerOptions compiler;
    bool finds_heap_leaks, has_stream_per_thread;
} Build;

// Ends the process if a flag is wrong, or asks for what we cannot do.
Build read_build(const Request *request);
