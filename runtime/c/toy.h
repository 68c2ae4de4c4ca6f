// What generated code and the runtime agree on. backend/codegen/abi.py is the other half.

#ifndef TOY_H
#define TOY_H

#include <stddef.h>
#include <stdint.h>

// The first free slot of the root stack. Every slot below it holds null or a live reference.
// A function that may collect takes this first, and keeps its own references from there upwards.
typedef void **ToyRoots;

// A source position: anchor * 10^14 + line * 10^7 + column, or 0 for none. The line counts from
// the anchor's, so that code which only moves need not be compiled again.
typedef int64_t ToySite;

typedef struct {
    uint32_t number, file, line;
} ToyAnchor;

// A place in a backtrace.
typedef struct {
    ToySite site;
    uint32_t to_name;    // How many bytes on from here the name of its function lies.
    uint32_t is_inlined; // If so, the next place is that of the call.
} ToyPlace;

// A call that has not returned. It lies in the frame of the function that made it.
typedef struct ToyCall {
    const struct ToyCall *caller;
    const ToyPlace *place;
} ToyCall;

// No array or string is longer, so sums of a few lengths cannot overflow.
#define TOY_MAX_LENGTH ((int64_t)1 << 47)

typedef struct {
    int64_t size;
    const char *bytes;
} ToyString;

typedef struct {
    int64_t length;
    int64_t capacity; // Zero, whatever the length, while the items are borrowed from C.
    char *items;
} ToyArray;

enum { TOY_RECORD, TOY_ARRAY, TOY_STRING_VIEW };

// How the collector sees a kind of object, and the allocator for that kind. Objects have no
// header: each page holds objects of one shape.
typedef struct ToyShape {
    char *next, *limit;    // Generated code allocates by moving `next` up to `limit`.
    struct ToyPage *pages; // Those with free cells. The first is being allocated from.
    struct ToyShape *older; // Once it has had a page, the shape that did so before it.
    const uint32_t *reference_offsets; // In the object or, for an array, in each element.
    uint32_t reference_count;
    uint32_t cell_size;
    uint32_t element_size;
    uint32_t kind;
} ToyShape;

// Generated code defines this.
extern const struct ToyProgram {
    void (*start)(ToyRoots);
    const ToyAnchor *anchors;
    const char *const *file_names;
    void **const *global_roots; // The address of each reference in a global; ends in null.
    // For each partition, its objects that are not on the heap. Both lists end in null.
    const void *const *const *statics;
    const void *const *externs; // Unused, but it makes the linker look for each of them.
    void (*write_backtrace)(void); // Null if calls leave no trail.
} toy_program;

// ---- Memory. The caller roots every reference that it passes to a function that may collect.
void *toy_allocate(ToyRoots, ToyShape *);  // When the inline bump has run out.
void *toy_take_cell(ToyRoots, ToyShape *); // In place of the bump, for code that runs once.
ToyArray *toy_reserve(ToyRoots, ToyShape *, int64_t capacity);
ToyArray *toy_zeroed_array(ToyRoots, ToyShape *, int64_t length);
ToyArray *toy_slice(ToyRoots, ToyShape *, const ToyArray *, int64_t start, int64_t end);
void toy_grow(ToyRoots, ToyArray *);

// ---- The write barrier. While the flag is set, the collector must hear of each reference that an
// object is about to lose. These two may look at any object, but change none.
extern _Bool toy_is_marking;
void toy_shade(void *reference);
void toy_shade_elements(const ToyArray *, int64_t start, int64_t count);
// In place of that for all the elements, and in any case if their buffer is huge. It may take the
// buffer away. The caller sets the length.
#define TOY_HUGE_BUFFER (32 << 20)
void toy_clear(ToyArray *);

// ---- Strings
ToyString *toy_concat(ToyRoots parts, int64_t count); // The parts are the topmost roots.
ToyString *toy_substring(ToyRoots, const ToyString *, int64_t start, int64_t end);
ToyString *toy_from_bytes(ToyRoots, const ToyArray *);
void toy_append_bytes(ToyRoots, ToyArray *, const ToyString *);
int64_t toy_compare(const ToyString *, const ToyString *);
int64_t toy_find(const ToyString *, const ToyString *part, int64_t start);
uint64_t toy_hash(const ToyString *);

// ---- Hashing for maps
extern struct ToyHashKeys {
    uint64_t mask, factor;
} toy_hash_keys;
uint64_t toy_short_word(const char *, int64_t size); // Up to eight bytes, as little-endian.
uint64_t toy_mix_bytes(const char *, int64_t size, uint64_t state);

// ---- Numbers as text
ToyString *toy_text_signed(ToyRoots, int64_t);
ToyString *toy_text_unsigned(ToyRoots, uint64_t);
ToyString *toy_text_float(ToyRoots, double);
ToyString *toy_text_f32(ToyRoots, float);
ToyString *toy_text_fixed(ToyRoots, double, int64_t precision);
ToyString *toy_text_exponent(ToyRoots, double, int64_t precision);
double toy_parse_float(const ToyString *);

// ---- Output. `then` is a byte to write afterwards, or 0.
void toy_put_string(const ToyString *, int64_t then);
void toy_put_signed(int64_t, int64_t then);
void toy_put_unsigned(uint64_t, int64_t then);
void toy_put_float(double, int64_t then);
void toy_put_f32(float, int64_t then);
void toy_switch_stream(int64_t descriptor);

_Noreturn void toy_exit(int64_t status);

// ---- The rows of ir/system.py. A bool is 0 or 1.

void toy_system_flush(ToyRoots);
ToyString *toy_system_read_line(ToyRoots);
ToyString *toy_system_read_all(ToyRoots);

int64_t toy_system_argument_count(ToyRoots);
ToyString *toy_system_argument(ToyRoots, int64_t index);
int64_t toy_system_has_env(ToyRoots, ToyString *name);
ToyString *toy_system_env(ToyRoots, ToyString *name);
double toy_system_now(ToyRoots);
double toy_system_unix_time(ToyRoots);
void toy_system_sleep(ToyRoots, double seconds);
int64_t toy_system_is_windows(ToyRoots);
ToyString *toy_system_temporary_root(ToyRoots);
void toy_system_under_test(ToyRoots, const ToyString *mark);

void toy_system_collect(ToyRoots);
int64_t toy_system_collect_for(ToyRoots, double seconds);
int64_t toy_system_heap_figure(ToyRoots, int64_t which);

int64_t toy_system_c_errno(ToyRoots);
ToyString *toy_system_c_text(ToyRoots, const char *);
ToyString *toy_system_c_bytes(ToyRoots, const char *, int64_t count);

int64_t toy_system_failed(ToyRoots);
ToyString *toy_system_file_error(ToyRoots);
int64_t toy_system_was_at_end(ToyRoots);
int64_t toy_system_found_size(ToyRoots);
double toy_system_found_time(ToyRoots);
ToyString *toy_system_child_output(ToyRoots);
ToyString *toy_system_child_errors(ToyRoots);

ToyString *toy_system_read_file(ToyRoots, ToyString *path);
void toy_system_write_file(ToyRoots, ToyString *path, const ToyString *text);
int64_t toy_system_open_file(ToyRoots, ToyString *path, int64_t mode);
ToyString *toy_system_file_line(ToyRoots, int64_t file);
ToyString *toy_system_file_read(ToyRoots, int64_t file, int64_t most);
void toy_system_file_seek(ToyRoots, int64_t file, int64_t offset);
void toy_system_file_write(ToyRoots, int64_t file, const ToyString *text);
void toy_system_file_flush(ToyRoots, int64_t file);
void toy_system_file_close(ToyRoots, int64_t file);
int64_t toy_system_path_kind(ToyRoots, ToyString *path);
ToyString *toy_system_list_folder(ToyRoots, ToyString *path);
void toy_system_make_folder(ToyRoots, ToyString *path, int64_t is_private);
void toy_system_rename(ToyRoots, ToyString *from, ToyString *to);
void toy_system_remove(ToyRoots, ToyString *path);
int64_t toy_system_run_child(ToyRoots, ToyString *words, const ToyString *input);

// ---- Calling C. Each function that lends takes one more root, which keeps what it gives valid.
const char *toy_to_c_string(ToyRoots, ToyString *);
const char **toy_to_c_strings(ToyRoots, const ToyArray *);
ToyString *toy_from_c_string(ToyRoots, const char *);
// These two are for a program that C may call back.
const char *toy_lend_string(ToyRoots, ToyString *);
void *toy_lend_array(ToyRoots, const ToyArray *);

extern volatile _Bool toy_is_ready_for_c; // Unless it is set, a call must follow `toy_before_c`.
void toy_before_c(void);
void toy_flush_for_c(void);        // In its place, for a function that bypasses stdio.
void toy_always_flush_for_c(void); // For linked C that calls such a function.
// In a program that reads errno, each call lies between these two.
void toy_restore_errno(void);
void toy_save_errno(void);

// ---- Being called by C. All that is done for one call lies between the first two.
ToyRoots toy_called_by_c(int64_t is_callback);
void toy_return_to_c(ToyRoots);
extern volatile ToyRoots toy_callback_roots; // The top during a call of C, and otherwise null.

ToyArray *toy_from_c_strings(ToyRoots, ToyShape *, const char *const *);
ToyArray *toy_borrow_array(ToyRoots, ToyShape *, void *items, int64_t count);
void toy_give_array_back(ToyRoots, ToyArray *, void *items, int64_t count, int64_t may_be_kept);
void *toy_borrow_object(ToyRoots, ToyShape *, void *address, int64_t size);
void toy_give_object_back(const void *object, void *address, int64_t size);
char *toy_give_string(const ToyString *); // A copy from malloc.

// ---- Panics
_Noreturn void toy_panic(ToySite, const ToyString *message);
_Noreturn void toy_panic_overflow(ToySite);
_Noreturn void toy_panic_index(ToySite, int64_t index, int64_t is_signed, int64_t length);
_Noreturn void toy_panic_shift(ToySite, int64_t count, int64_t is_signed, int64_t width);
_Noreturn void toy_panic_slice(ToySite, int64_t start, int64_t end, int64_t length);

// ---- Backtraces
extern const ToyCall *toy_trail;  // The innermost.
void toy_blame(const ToyPlace *); // Adds the place of a panic that is about to start.
void toy_write_backtrace(void);

// ---- In a library or WebAssembly, each call of a function that may recurse lies between these.
void toy_enter(ToyRoots);
void toy_leave(void);

#endif
