// Child processes on Linux and macOS.
#include <dirent.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include "internal.h"

#define DEFAULT_PATH "/bin:/usr/bin"
#define SIGNALLED_STATUS 128
#define LIKELY_DESCRIPTORS 1024

extern char **environ;

static bool can_run(const char *path) {
    struct stat status;
    if (stat(path, &status) || access(path, X_OK)) return false;
    return S_ISREG(status.st_mode) || (errno = EACCES, false);
}

// Not posix_spawnp: where it cannot share memory with the child, it cannot say that exec failed.
// The caller frees the result, which is null if there is no such program.
static char *find_program(const char *name) {
    const char *folders = strchr(name, '/') ? "" : getenv("PATH") ? getenv("PATH") : DEFAULT_PATH;
    char *path = grow_scratch(NULL, strlen(folders) + strlen(name) + 2);
    int reason = ENOENT;
    do {
        size_t size = strcspn(folders, ":");
        memcpy(path, folders, size);
        path[size] = '/';
        strcpy(path + size + (size > 0), name);
        if (can_run(path)) return path;
        if (errno == EACCES) reason = EACCES;
        folders += size;
    } while (*folders++);
    free(path);
    return errno = reason, NULL;
}

// Those that this process inherited, or that C opened, may lack the flag that closes them at exec.
static int close_stray(posix_spawn_file_actions_t *actions, int descriptor) {
    bool is_stray = descriptor > STDERR_FILENO && !(fcntl(descriptor, F_GETFD) & FD_CLOEXEC);
    return is_stray ? posix_spawn_file_actions_addclose(actions, descriptor) : 0;
}

static int close_strays(posix_spawn_file_actions_t *actions) {
    int error = 0;
    DIR *listing = opendir("/dev/fd");
    if (listing) {
        for (struct dirent *entry; !error && (entry = readdir(listing));)
            error = close_stray(actions, atoi(entry->d_name));
        closedir(listing);
    } else {
        for (int each = 0; !error && each < LIKELY_DESCRIPTORS; each++)
            error = close_stray(actions, each);
    }
    return error;
}

// Gives an error number. `theirs` become the child's standard streams.
static int spawn(pid_t *child, char **words, const int theirs[3]) {
    char *program = find_program(words[0]);
    if (!program) return errno;
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (!error) {
        error = close_strays(&actions);
        for (int stream = 0; !error && stream < 3; stream++)
            error = posix_spawn_file_actions_adddup2(&actions, theirs[stream], stream);
        if (!error) error = posix_spawn(child, program, &actions, NULL, words, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    free(program);
    return error;
}

static bool make_pipe(int *reading, int *writing) {
    int ends[2];
    if (pipe(ends)) return false;
    *reading = duplicate(ends[0]);
    *writing = duplicate(ends[1]);
    close(ends[0]);
    close(ends[1]);
    return *reading >= 0 && *writing >= 0;
}

static void close_end(int *descriptor) {
    if (*descriptor >= 0) close(*descriptor);
    *descriptor = -1;
}

// Serves whichever pipe is ready, so that neither side waits for the other. Gives an error number.
static int exchange(struct pollfd ours[3], const ToyString *input, Buffer *const outputs[3]) {
    size_t sent = 0, size = (size_t)input->size;
    fcntl(ours[0].fd, F_SETFL, O_NONBLOCK);
    while (ours[0].fd >= 0 || ours[1].fd >= 0 || ours[2].fd >= 0) {
        if (poll(ours, 3, -1) < 0) {
            if (errno == EINTR) continue;
            return errno;
        }
        if (ours[0].revents) {
            ssize_t count =
                write(ours[0].fd, input->bytes + sent, size - sent < MIB ? size - sent : MIB);
            if (count > 0) sent += (size_t)count;
            // A child need not read all that it is offered.
            if (sent == size || (count < 0 && errno != EAGAIN && errno != EINTR))
                close_end(&ours[0].fd);
        }
        for (int stream = 1; stream < 3; stream++) {
            ssize_t count = ours[stream].revents ? read_into(outputs[stream], ours[stream].fd) : 1;
            if (count < 0) return errno;
            if (!count) close_end(&ours[stream].fd);
        }
    }
    return 0;
}

static int64_t system_run_child(char **words, const ToyString *input, Buffer *output,
                                Buffer *errors) {
    system_survive_writes();
    replace_disposition(SIGCHLD, SIG_IGN, SIG_DFL); // Ignored, it would take the status with it.
    int theirs[3] = {-1, -1, -1}, status = 0;
    struct pollfd ours[3] = {{-1, POLLOUT, 0}, {-1, POLLIN, 0}, {-1, POLLIN, 0}};
    bool has_pipes = make_pipe(&theirs[0], &ours[0].fd) && make_pipe(&ours[1].fd, &theirs[1]) &&
                     make_pipe(&ours[2].fd, &theirs[2]);
    pid_t child = 0;
    int error = has_pipes ? spawn(&child, words, theirs) : errno;
    bool is_running = !error;
    for (int stream = 0; stream < 3; stream++) close_end(&theirs[stream]);
    if (is_running) error = exchange(ours, input, (Buffer *[]){NULL, output, errors});
    for (int stream = 0; stream < 3; stream++) close_end(&ours[stream].fd);
    while (is_running && waitpid(child, &status, 0) < 0)
        if (errno != EINTR) return -1;
    if (error) return errno = error, -1;
    return WIFSIGNALED(status) ? SIGNALLED_STATUS + WTERMSIG(status) : WEXITSTATUS(status);
}
