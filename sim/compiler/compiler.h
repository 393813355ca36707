// The compiler: C11 and CUDA C++ in, PTX for the host and the device out.
#pragma once
#include "base/base.h"

typedef LIST(const char *) Strings;

// A zeroed CompilerOptions, with a file added, is a debugging build.
typedef struct {
    Strings files; // those whose names end in .c are C; the rest are CUDA
    // In order, as on the command line: "-DNAME", "-DNAME=TEXT" or "-UNAME".
    Strings macros;
    Strings include_folders; // -I
    Strings forced_includes; // -include
    unsigned architecture;   // 90 for -arch=sm_90; 0 means 80
    bool optimise;           // device code; otherwise it is as nvcc -G's
    bool no_fmad;            // -fmad=false
    bool fast_math;          // -ffast-math, which is for host code
    bool relaxed_constexpr;  // either side may call any constexpr function
    bool device_only;        // no host code is made, and main is not needed
    bool no_warnings;        // -w
    bool fatal_warnings;     // -Werror
} CompilerOptions;

typedef struct {
    Text host, device;
} CompiledProgram;

// Warnings go to standard error. So does the first error, which then ends the
// process: with EXIT_CANNOT_COMPILE if the program is invalid, and with
// EXIT_CANNOT_SIMULATE if it needs what this compiler lacks.
CompiledProgram compile_program(const CompilerOptions *options);

// The text of a built-in header, by its path in PTX's .file; NULL if none.
const char *builtin_header_text(const char *path);
