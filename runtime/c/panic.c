// Panics. None of this allocates, so it also serves when memory or the stack has run out.

#include "internal.h"

#define SITE_RADIX 10000000

SMALL static void put_text(const char *text) { put_bytes(text, strlen(text)); }

SMALL static void put_integer(int64_t value, bool is_signed, const char *then) {
    char text[NUMBER_TEXT];
    put_bytes(text, format_integer(text, value, is_signed));
    put_text(then);
}

SMALL static void put_site(ToySite site, const char *then) {
    const ToyAnchor *anchor = toy_program.anchors;
    while (anchor->number != site / SITE_RADIX / SITE_RADIX) anchor++;
    put_text(toy_program.file_names[anchor->file]);
    put_text(":");
    put_integer(anchor->line + site / SITE_RADIX % SITE_RADIX, true, ":");
    put_integer(site % SITE_RADIX, true, then);
}

static const char *panic_mark;

void toy_system_under_test(UNUSED ToyRoots roots, const ToyString *mark) {
    output.is_terminal = true;
    panic_mark = toy_give_string(mark);
}

SMALL static void begin_panic(ToySite site, const char *message) {
    toy_switch_stream(STDERR_FILENO);
    if (panic_mark) put_text(panic_mark);
    if (site) put_site(site, ": ");
    put_text("panic: ");
    put_text(message);
}

SMALL static void end_report(void) {
    put_text("\n");
    if (toy_program.write_backtrace) toy_program.write_backtrace();
}

static _Noreturn void end_panic(void) {
    end_report();
    toy_exit(PANIC_STATUS);
}

void toy_panic(ToySite site, const ToyString *message) {
    begin_panic(site, "");
    put_bytes(message->bytes, (size_t)message->size);
    end_panic();
}

void toy_panic_overflow(ToySite site) {
    begin_panic(site, "integer overflow");
    end_panic();
}

void toy_panic_index(ToySite site, int64_t index, int64_t is_signed, int64_t length) {
    begin_panic(site, "index ");
    put_integer(index, is_signed, " out of bounds for length ");
    put_integer(length, true, "");
    end_panic();
}

void toy_panic_shift(ToySite site, int64_t count, int64_t is_signed, int64_t width) {
    begin_panic(site, "shift count ");
    put_integer(count, is_signed, " out of range for ");
    put_integer(width, true, " bits");
    end_panic();
}

void toy_panic_slice(ToySite site, int64_t start, int64_t end, int64_t length) {
    begin_panic(site, "slice ");
    put_integer(start, true, "..");
    put_integer(end, true, " out of bounds for length ");
    put_integer(length, true, "");
    end_panic();
}

static void out_of_memory(void) {
    begin_panic(0, "out of memory");
    end_panic();
}

// This may run in a signal handler with C's own locks held, so it skips C's clean-up.
static void stack_overflow(const char *advice) {
    begin_panic(0, "stack overflow");
    end_report();
    put_text(advice);
    flush_output();
    end_at_once(PANIC_STATUS);
}
