// What the runtime's files share with one another.

#ifndef TOY_INTERNAL_H
#define TOY_INTERNAL_H

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "toy.h"

#define KIB ((size_t)1024)
#define MIB (1024 * KIB)
// For what every program has, and runs seldom or only to wait for the system.
#define SMALL __attribute__((cold, noinline))
#define UNUSED __attribute__((unused))

// A library has no `main`, changes nothing about its process, and runs on its callers' stacks.
#ifndef TOY_LIBRARY
#define TOY_LIBRARY 0
#endif

// Bytes outside the heap. Those from `start` to `end` have not yet been handed to the program.
typedef struct {
    char *bytes;
    size_t start, end, capacity;
} Buffer;

typedef enum { FOR_READING, FOR_CREATING, FOR_APPENDING } OpenMode;
typedef enum { NO_PATH, FILE_PATH, FOLDER_PATH, LINK_PATH, OTHER_PATH } PathKind;

typedef struct {
    PathKind kind;
    int64_t size;
    double modified;
} PathInfo;

// ---- *_unix.c, *_posix.c, *_wasi.c and *_windows.c: all that differs between operating systems.
// A function that gives false or -1 has set errno.
UNUSED static void system_start(int *argc, char ***argv);
static void system_end(void); // Puts back what `system_start` changed outside the process.
static int system_open(const char *path, int flags, int mode);
// As `read` and `write`, but they wait out a signal, and a descriptor that does not block.
static ssize_t system_read(int descriptor, char *, size_t);
static ssize_t system_write(int descriptor, const char *, size_t);
// Where a path leads through its links, in memory that the caller frees. If that is a descriptor of
// this process, as for /dev/stdout, this sets `*descriptor` to it.
static char *system_follow(const char *path, int *descriptor);
// Gives a new file an old one's mode and owner. False if it cannot stand in for that one.
static bool system_inherit(int draft, int old);
static bool system_replace(const char *draft, const char *path);
// No child inherits the descriptor, which is not that of a standard stream or of a folder.
static int system_open_stream(const char *path, OpenMode);
static bool system_seek(int descriptor, int64_t offset);
static bool system_info(const char *path, PathInfo *);
static bool system_list(const char *folder, Buffer *entries); // With `add_entry`.
static bool system_make_folder(const char *path, bool is_private);
static bool system_rename(const char *from, const char *to);
static bool system_remove(const char *path); // A file, a link or an empty folder.
static const char *system_temporary_root(void);
// The status of a program that has run to its end. `words` ends in null.
static int64_t system_run_child(char **words, const ToyString *input, Buffer *output,
                                Buffer *errors);
// From now on a write that cannot be done fails, where a signal would have ended the program.
static void system_survive_writes(void);
static uint64_t system_largest_file(void);
static const char *system_env(const char *name);
static void system_stop_debugger(void); // Without one, nothing happens.
static double system_now(void);
static double system_unix_time(void);
static void system_sleep(double seconds);
SMALL static uint64_t system_memory(void); // The most that this process may use.
static bool system_output_blocks(void);    // If not, stdio would lose what does not fit a pipe.
#if TOY_LIBRARY
static ToyRoots system_library_roots(void); // `toy_enter` watches both stacks.
static void system_lock(void);
static bool system_try_lock(void);
static void system_unlock(void);
#else
// Calls `run` with a root stack, in such a way that using up either stack is a panic.
static void system_run(void (*run)(ToyRoots));
static void system_watch_crashes(void); // From now on `before_crash` is called for each kind.
#endif

// ---- heap.c
#define PAGE_BYTES (32 * KIB)
#define GRANULE 8                // Cells are multiples of this, and it has one mark bit.
#define LARGEST_SMALL (4 * KIB) // Larger buffers come from malloc.
#define MARK_WORDS (PAGE_BYTES / GRANULE / 64)

// Pages are aligned to their size, so an object's address gives its page.
typedef struct ToyPage {
    ToyShape *shape;
    struct ToyPage *next; // Among the shape's pages, or among the free ones.
    size_t cursor;        // Cells before this offset have been handed out since the last sweep.
    uint64_t marks[MARK_WORDS];
} Page;

static inline Page *page_of(const void *object) {
    return (Page *)((uintptr_t)object & ~(PAGE_BYTES - 1));
}

static void heap_start(void);
static bool is_cell_of(const ToyShape *, const void *address);
static void heap_clear_marks(void);
static void heap_sweep(uint64_t scanned); // Given the bytes that marking read outside pages.
static inline void *allocate_cell(ToyRoots, ToyShape *);
// A buffer holds no references of its own accord: its owner knows what is in it, and its size.
static void *allocate_buffer(ToyRoots, size_t size, bool zeroed);
static void *resize_buffer(ToyRoots, void *buffer, size_t old_size, size_t new_size);
static size_t checked_size(int64_t count, size_t each);
static void spend(ToyRoots, size_t size);
static void *take_memory(void *old, size_t old_size, size_t size, bool zeroed);
static void give_back(void *memory, size_t size);
static void *grow_scratch(void *old, size_t size); // Outside the heap, but within the same limit.
static void poison(void *memory, size_t size);

// ---- large.c
// What stands before a large buffer.
typedef struct Large {
    _Alignas(16) struct Large *next;
    struct Large *previous;
    size_t size;
    bool marked;
} Large;

// A new large buffer, or `old` with another size. Its owner keeps `old` alive.
static void *large_buffer(ToyRoots, Large *old, size_t size, bool zeroed);
// Called before taking more memory, so that spares add nothing to the peak.
static void give_back_spares(size_t wanted);
static size_t sweep_large_buffers(bool poisoning); // Gives the bytes that stay.

// ---- collect.c
static ToyRoots roots_bottom;
SMALL static void collector_start(ToyRoots bottom);
static void collect(ToyRoots top);
static inline bool on_heap(const void *reference);

// ---- array.c
static inline void set_capacity(ToyRoots, ToyArray *, int64_t capacity, bool zeroed);

// ---- callbacks.c
static _Thread_local bool has_turn; // Whether this thread is the one that may run TOY.
static int calls_from_c;            // How many have not returned.

// ---- string.c
// A short string has its bytes straight after it. A long one is a view of the start of a text
// buffer, which later strings may extend: that makes `text += piece` cheap.
typedef struct {
    size_t used, capacity;
    char bytes[];
} TextBuffer;

typedef struct {
    ToyString string;
    TextBuffer *buffer;
} StringView;

// Text is often taken apart into characters, and these spare that its allocations.
static struct {
    ToyString string;
    char bytes[2];
} one_byte_strings[256];

static bool is_view(const ToyString *);
// The caller fills in `*bytes` before anything else is allocated.
static ToyString *new_string(ToyRoots, int64_t size, char **bytes);
static ToyString *copy_string(ToyRoots, const char *bytes, size_t size);

// ---- decimal.c
#define MOST_DIGITS 770 // No double has more significant digits than this.

// The number 0.DIGITS * 10^point. Digits beyond `count` are zeros.
typedef struct {
    char digits[MOST_DIGITS];
    int count;
    int point;
} Decimal;

// The number mantissa * 2^exponent.
typedef struct {
    uint64_t mantissa;
    int exponent;
    bool closer_below; // It is a power of two, so the float below is half as far as the one above.
} Binary;

static void shortest_decimal(Binary, Decimal *);
static void rounded_decimal(Binary, int64_t places, bool after_point, Decimal *);

// ---- number_text.c. Each writes at most NUMBER_TEXT bytes and gives their count.
#define NUMBER_TEXT 32
static size_t format_integer(char *, int64_t, bool is_signed);
static size_t format_float(char *, double);
static size_t format_f32(char *, float);

// ---- output.c
static struct {
    char bytes[32 * KIB];
    size_t used;
    bool to_stderr;
    bool is_terminal;
    bool c_may_have_written;
} output;

static void output_start(void);
SMALL static void flush_output(void);
static void put_bytes(const char *, size_t);
SMALL static bool write_fully(int descriptor, const char *, size_t);
SMALL static void complain(const char *attempt, const char *object, const char *reason);
SMALL static _Noreturn void
stream_failed(const char *attempt); // Ends the program, giving errno's reason.

// ---- failure.c: why the last system function that may fail did so

static int failure;
static bool step(bool succeeded); // Notes errno, unless an earlier step failed. Gives `succeeded`.
// Forgets the last failure, and gives the path for C. It takes one more root. Null is a failure.
static const char *begin_with_path(ToyRoots, ToyString *path);
static const char *reason_for(int error);

// ---- input.c

typedef struct {
    int descriptor;
    Buffer held;
} Reader;

static Reader standard_input;
static char *room_for(Buffer *, size_t size); // The caller moves `end` over what it fills.
static ssize_t read_into(Buffer *, int descriptor);
static ToyString *take_all(ToyRoots, Buffer *); // And frees the buffer.
// After a failed read these two set `*error`, and keep what they hold.
static size_t next_line_size(Reader *, int *error); // With its line end; 0 at the end of the input.
static ToyString *read_up_to(ToyRoots, Reader *, int64_t most, int *error);

// ---- folders.c

static void add_entry(Buffer *entries, PathKind, const char *name);

// ---- process.c
// If set, it gives the status to end with. Were it not volatile, the compiler would call its one
// possible value by name, and so link that into every program.
static int (*volatile before_end)(int status);
static void (*volatile before_crash)(void);
static void start_program(ToyRoots);
SMALL static _Noreturn void end_at_once(int status); // Without C's clean-up.

// ---- panic.c
#define PANIC_STATUS 101
SMALL static void put_text(const char *);
SMALL static void put_integer(int64_t, bool is_signed, const char *then);
SMALL static void put_site(ToySite, const char *then);
static _Noreturn void out_of_memory(void);
static _Noreturn void stack_overflow(const char *advice); // Whole lines, or nothing.

#endif
