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
#define ALWAYS_INLINE static inline __attribute__((always_inline))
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
static void system_entropy(void *, size_t);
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

// ---- blocks.c: memory from the system
static struct {
    uint64_t held, limit;
} blocks;

// A new block, or `old` with another size. Null if there is no room.
static void *take_block(void *old, size_t old_size, size_t size, bool zeroed);
static void give_back(void *block, size_t size);
static void discard(void *memory, size_t size); // The system may have its pages until next written.
static void *grow_scratch(void *old, size_t size); // Outside the heap, but within the same limit.

// ---- heap.c
#define PAGE_BYTES (32 * KIB)
#define PAGES_PER_CHUNK 32
#define GRANULE 8               // Cells are multiples of this, and it has one bit in a bitmap.
#define LARGEST_SMALL (4 * KIB) // A larger buffer has a block to itself.
#define BITMAP_WORDS (PAGE_BYTES / GRANULE / 64)
#define CHUNK_BYTES ((PAGES_PER_CHUNK + 1) * PAGE_BYTES)

// Pages are aligned to their size, so an object's address gives its page.
typedef struct ToyPage {
    ToyShape *shape;
    struct ToyPage *next; // Among the shape's pages, or among the free ones.
    uint32_t start;       // The offset of the first cell.
    uint32_t cursor;      // Cells before this offset have been handed out since the last sweep.
    uint64_t marks[BITMAP_WORDS]; // The cells that the collection under way will keep.
    uint64_t taken[BITMAP_WORDS]; // Those that the last one kept.
} Page;

// Pages come from the system, and go back to it, a chunk at a time.
typedef struct Chunk {
    struct Chunk *next;
    size_t touched; // Pages beyond this count have never been used, and so cost no memory.
} Chunk;

static struct {
    Chunk *chunks; // The newest first. Only that may have pages that are untouched.
    Page *free_pages;
    ToyShape *shapes; // All that have had a page, through `older`. The oldest leads to itself.
} heap;

static inline Page *page_of(const void *object) {
    return (Page *)((uintptr_t)object & ~(PAGE_BYTES - 1));
}

static inline Page *page_at(const Chunk *chunk, size_t index) {
    return page_of((const char *)chunk + (index + 1) * PAGE_BYTES);
}

static inline bool has_bit(const uint64_t *bitmap, size_t offset) {
    return bitmap[offset / GRANULE / 64] >> offset / GRANULE % 64 & 1;
}

static inline void set_bit(uint64_t *bitmap, size_t offset) {
    bitmap[offset / GRANULE / 64] |= (uint64_t)1 << offset / GRANULE % 64;
}

static void heap_start(void);
static bool is_cell_of(const ToyShape *, const void *address);
static void end_runs(bool and_pages); // Each shape's next allocation then takes the slow path.
static inline void *allocate_cell(ToyRoots, ToyShape *);
// A buffer holds no references of its own accord: its owner knows what is in it, and its size.
static void *allocate_buffer(ToyRoots, size_t size, bool zeroed);
ALWAYS_INLINE void *buffer_at_hand(uint64_t size, bool zeroed); // Null if that would take a call.
static size_t checked_size(int64_t count, size_t each);

// ---- large.c
// What stands before a large buffer. It is in a ring, whose head is no buffer.
typedef struct Large {
    _Alignas(16) struct Large *next;
    struct Large *previous;
    size_t size;           // With this header.
    const ToyArray *owner; // Null until this collection queues the buffer.
    size_t unscanned;      // How many elements are then still to be looked at,
    size_t untrimmed;      // and how many bytes are still to be given to the system, if unused.
    bool colour;           // Which of the two means marked changes at each collection.
    bool was_sparse;       // Whether the last collection found it mostly unused.
} Large;

static Large queued_buffers, marked_buffers; // Those that are queued are marked too.

static void large_start(void);
static void move_to(Large *ring, Large *);
// A new large buffer, or `old` with another size. Its owner keeps `old` alive.
static void *large_buffer(ToyRoots, Large *old, size_t size, bool zeroed);
static void free_large(Large *);
static void unmark_large_buffers(void);
static bool mark_large_buffer(Large *); // Whether it was unmarked until now.
static void retire_large_buffers(void); // The unmarked ones.
// Called before taking more memory, so that spares add nothing to the peak.
static void give_back_spares(size_t wanted);
static bool has_surplus(void);
static void give_back_surplus(size_t most);

// ---- mark.c and sweep.c. Work is counted in bytes of objects marked, or what takes as long.
#define PIECE MIB // How much memory goes back to the system in one go.
#define WORK_PER_PIECE (64 * KIB)

static ToyRoots roots_bottom;
SMALL static void marking_start(ToyRoots bottom);
static inline bool on_heap(const void *reference);
static void begin_marking(ToyRoots top);
static int64_t mark(int64_t work); // Gives what is left. At the end it clears `toy_is_marking`.
static void shade_buffer(const ToyArray *); // The barrier for an array that is about to lose it.

static void begin_sweeping(void);
static int64_t sweep_chunk(void); // Gives the work that it took, which is 0 if none was left.
static bool sweep(int64_t work);  // Whether all is swept.

// ---- collect.c
#define LEAST_ALLOWANCE (4 * MIB)

static struct {
    enum { IDLE, MARKING, SWEEPING } phase;
    uint64_t allocated;    // All the bytes since the program started.
    uint64_t next_step;    // When they reach this, the collector has work to do.
    uint64_t found, traced; // The bytes that marking has found so far, and the work that it took.
    uint64_t live;          // The bytes that it found the last time.
    uint64_t allowance;    // How many may be allocated from the start of one collection to the next.
    bool is_thorough;      // Whether to give back all the memory that it can.
} collector;

SMALL static void collector_start(void);
static inline void spend(ToyRoots, size_t size); // Before allocating: it may collect.
static void begin_collection(ToyRoots);
static void advance(int64_t work);
static void collect(ToyRoots); // All that is garbage now, at once and thoroughly.

// ---- stress.c
static struct {
    unsigned long period, count;
    bool knows_the_live; // Whether the taken cells were just the live ones when marking began.
} stress;

SMALL static void stress_collector(ToyRoots);
SMALL static void check_and_poison(Page *);
SMALL static void poison(void *memory, size_t size);
SMALL static _Noreturn void lost_an_object(void);

// ---- array.c
static inline void set_capacity(ToyRoots, ToyArray *, int64_t capacity, bool zeroed);

// ---- hash.c
static void hash_start(void);

// ---- callbacks.c
static _Thread_local bool has_turn; // Whether this thread is the one that may run TOY.
static int calls_from_c;            // How many have not returned.
static inline bool is_called_back(void) { return calls_from_c > TOY_LIBRARY; }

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
