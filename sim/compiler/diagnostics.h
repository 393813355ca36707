// Messages about the source. They go to standard error, each as
// "file:line:column: error: words", with the line and a caret beneath.
#pragma once
#include "compiler/source.h"

#define NO_RETURN __attribute__((noreturn))

// The program is invalid. Ends the process with EXIT_CANNOT_COMPILE.
NO_RETURN void error_at(Location at, const char *format, ...) PRINTF_LIKE(2);

// The program may be valid, but is beyond this compiler. The words finish
// "cudasim's own compiler does not support ...", and how to run the program is
// added. Ends the process with EXIT_CANNOT_SIMULATE.
NO_RETURN void refuse_at(Location at, const char *format, ...) PRINTF_LIKE(2);

// A warning is given once for a place, and never for a built-in header.
void warn_at(Location at, const char *format, ...) PRINTF_LIKE(2);

// Since an error does not return, its notes are given BEFORE it. They are
// printed after the next error, refusal or warning.
void note_at(Location at, const char *format, ...) PRINTF_LIKE(2);

// Brackets work that some other place asked for, such as instantiating a
// template or parsing an inline function at its first call. A message about a
// built-in header is moved to the innermost such place that is the user's.
// Otherwise, the words become a note, unless they are NULL.
void enter_context(Location at, const char *words);
void leave_context(void);

// Brackets each step of a recursion whose depth the source decides, and refuses
// the program beyond MAX_NESTING steps, before the stack can overflow.
#define MAX_NESTING 1000
void enter_nesting(Location at);
void leave_nesting(void);

// A message about this place will show the definition of the macro used there.
void record_macro_use(Location at, const char *name, Location defined_at);

typedef enum { WARNINGS_SHOWN, WARNINGS_HIDDEN, WARNINGS_FATAL } WarningMode;
void set_warning_mode(WarningMode mode);
