// Standard output and standard error. They share one buffer, which keeps them in program order.

#include "internal.h"

#define FAILED_STREAM_STATUS 1

static void output_start(void) { output.is_terminal = isatty(STDOUT_FILENO); }

static bool write_fully(int descriptor, const char *bytes, size_t size) {
    while (size) {
        ssize_t written = system_write(descriptor, bytes, size < 1024 * MIB ? size : 1024 * MIB);
        if (written < 0) return false;
        bytes += written;
        size -= (size_t)written;
    }
    return true;
}

static void complain(const char *attempt, const char *object, const char *reason) {
    const char *pieces[] = {"cannot ", attempt, object, ": ", reason, "\n"};
    for (size_t index = 0; index < sizeof pieces / sizeof *pieces; index++)
        write_fully(STDERR_FILENO, pieces[index], strlen(pieces[index]));
}

// A reader that has seen enough, as `head` does, is not worth a message.
static void stream_failed(const char *attempt) {
    if (errno != EPIPE) complain(attempt, "", strerror(errno));
    end_at_once(FAILED_STREAM_STATUS);
}

SMALL static void send_bytes(const char *bytes, size_t size) {
    // Ours was emptied before C last ran, so whatever C has buffered is the older.
    bool failed = output.c_may_have_written && (fflush(stdout) || ferror(stdout));
    output.c_may_have_written = toy_is_ready_for_c = false;
    if (!failed && output.to_stderr) write_fully(STDERR_FILENO, bytes, size);
    else if (failed || !write_fully(STDOUT_FILENO, bytes, size))
        stream_failed("write to standard output");
}

static void flush_output(void) {
    size_t size = output.used;
    output.used = 0;
    send_bytes(output.bytes, size);
}

void toy_system_flush(UNUSED ToyRoots roots) { flush_output(); }

void toy_switch_stream(int64_t descriptor) {
    flush_output();
    output.to_stderr = descriptor == STDERR_FILENO;
}

static void put_bytes(const char *bytes, size_t size) {
    if (size > sizeof output.bytes - output.used) flush_output();
    if (size > sizeof output.bytes) {
        send_bytes(bytes, size);
        return;
    }
    memcpy(output.bytes + output.used, bytes, size);
    output.used += size;
}

static void put_item(const char *bytes, size_t size, int64_t then) {
    toy_is_ready_for_c = false;
    put_bytes(bytes, size);
    if (then) put_bytes(&(char){(char)then}, 1);
    if (output.is_terminal && (then == '\n' || memchr(bytes, '\n', size))) flush_output();
}

void toy_put_string(const ToyString *text, int64_t then) {
    put_item(text->bytes, (size_t)text->size, then);
}

void toy_put_signed(int64_t value, int64_t then) {
    char text[NUMBER_TEXT];
    put_item(text, format_integer(text, value, true), then);
}

void toy_put_unsigned(uint64_t value, int64_t then) {
    char text[NUMBER_TEXT];
    put_item(text, format_integer(text, (int64_t)value, false), then);
}

void toy_put_float(double value, int64_t then) {
    char text[NUMBER_TEXT];
    put_item(text, format_float(text, value), then);
}

void toy_put_f32(float value, int64_t then) {
    char text[NUMBER_TEXT];
    put_item(text, format_f32(text, value), then);
}
