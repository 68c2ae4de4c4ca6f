// The whole runtime as one translation unit: one command compiles it, small helpers inline across
// files, and nothing but `main` and the toy_ functions of toy.h is visible to the linker.

#define _DEFAULT_SOURCE
#ifdef __linux__
#define _GNU_SOURCE // For mremap, and a thread's stack.
#endif
#define _CRT_RAND_S
#define _DARWIN_C_SOURCE
#define _FILE_OFFSET_BITS 64

#include "internal.h"

#if defined(_WIN32)
#include "system_windows.c"
#include "paths_windows.c"
#if !TOY_LIBRARY
#include "stack_windows.c"
#endif
#include "children_windows.c"
#elif defined(__wasi__)
#include "system_unix.c"
#include "paths_unix.c"
#include "stack_wasi.c"
#else
#include "system_unix.c"
#include "paths_unix.c"
#include "children_posix.c"
#include "memory_posix.c"
#if !TOY_LIBRARY
#include "stack_posix.c"
#endif
#endif

#if TOY_LIBRARY && !defined(__wasi__)
#include "threads.c"
#endif

#include "array.c"
#include "backtrace.c"
#include "blocks.c"
#include "borrowing.c"
#include "c_calls.c"
#include "callbacks.c"
#include "children.c"
#include "collect.c"
#include "decimal.c"
#include "failure.c"
#include "files.c"
#include "folders.c"
#include "hash.c"
#include "heap.c"
#include "input.c"
#include "large.c"
#include "mark.c"
#include "number_text.c"
#include "open_files.c"
#include "output.c"
#include "panic.c"
#include "process.c"
#include "search.c"
#include "stress.c"
#include "string.c"
#include "sweep.c"
