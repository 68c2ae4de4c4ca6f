// Running another program to its end.
#include "internal.h"

static Buffer child_output, child_errors;

// Each word ends in a NUL.
int64_t toy_system_run_child(UNUSED ToyRoots roots, ToyString *words, const ToyString *input) {
    child_output.end = child_errors.end = 0;
    failure = !words->size || words->bytes[words->size - 1] ? EINVAL
              : !words->bytes[0]                            ? ENOENT
                                                            : 0;
    if (failure) return -1;
    size_t count = 0;
    for (int64_t at = 0; at < words->size; at++) count += !words->bytes[at];
    char **list = grow_scratch(NULL, checked_size((int64_t)count + 1, sizeof *list));
    char *word = (char *)words->bytes;
    for (size_t index = 0; index < count; index++, word += strlen(word) + 1) list[index] = word;
    list[count] = NULL;
    flush_output(); // The wait may be long.
    int64_t status = system_run_child(list, input, &child_output, &child_errors);
    step(status >= 0);
    free(list);
    return status;
}

ToyString *toy_system_child_output(ToyRoots roots) { return take_all(roots, &child_output); }
ToyString *toy_system_child_errors(ToyRoots roots) { return take_all(roots, &child_errors); }
