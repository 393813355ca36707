// The back end: links the trees of a program's files, and writes them as PTX.
#pragma once
#include "compiler/compiler.h"
#include "compiler/tree.h"

typedef LIST(Unit *) Units;

// Each takes one tree for each file, in the same order; a tree may be given to
// both. An error, such as an undefined function, ends the process.
Text generate_host_code(const Units *units, const CompilerOptions *options);
Text generate_device_code(const Units *units, const CompilerOptions *options);
