"""Names that mean something to C, or to the runtime's dealings with it."""

from __future__ import annotations

from typing import Final


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


C_KEYWORDS: Final = _words("""
    NULL alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t
    char32_t char8_t class co_await co_return co_yield compl concept const const_cast consteval
    constexpr constinit continue decltype default delete do double dynamic_cast else enum errno
    explicit export extern false float for friend goto if inline int int16_t int32_t int64_t int8_t
    linux long main mutable namespace new noexcept not not_eq nullptr offsetof operator or or_eq
    private protected public register reinterpret_cast requires restrict return short signed size_t
    sizeof static static_assert static_cast stderr stdin stdout struct switch template this
    thread_local throw true try typedef typeid typename typeof typeof_unqual uint16_t uint32_t
    uint64_t uint8_t union unix unsigned using virtual void volatile wchar_t while xor xor_eq
""")
"""Those of C and C++, with the macros and types that a header is likely to meet."""

BYPASS_STDIO: Final = _words("""
    write writev pwrite send sendto sendmsg sendfile splice syscall ioctl dprintf vdprintf
    close dup dup2 dup3 freopen fclose fflush fsync fdatasync lseek ftruncate setvbuf setbuf
    setmode fwide wprintf putwchar stderr stderrp perror warn warnx err errx error syslog
    system popen pclose fork vfork daemon posix_spawn posix_spawnp
    execl execle execlp execv execve execvp
    Exit exit quick_exit abort raise kill alarm
    stdin stdinp read readv getchar scanf getpass recv recvfrom recvmsg accept
    sleep usleep nanosleep clock_nanosleep pause poll select epoll_wait wait waitpid
    WriteFile WriteConsoleA WriteConsoleW CreateProcessA CreateProcessW ExitProcess Sleep
""")
"""What writes past stdio's buffer, starts or ends a process, or waits, without a leading `_`.

Standard output is flushed before each of these, and only handed to stdio before any other.
"""

USED_BY_THE_RUNTIME: Final = _words("""
    access acos asin atan atan2 atexit atoi bcmp calloc ceil chdir clock_gettime close closedir cos
    dirfd environ exit exp fchmod fchown fcntl fcntl64 ferror fflush floor fmod fmodf free fstat
    fstat64 fstatat fstatat64 ftruncate ftruncate64 fwrite getauxval getentropy getenv getpid
    getrlimit getrlimit64 hypot isatty log log10 log2 lseek lseek64 lstat lstat64 madvise malloc
    memchr memcmp memcpy memmove memset mkdir mmap mmap64 mprotect mremap munmap nanosleep open
    open64 opendir pipe poll posix_spawn posix_spawn_file_actions_addclose
    posix_spawn_file_actions_adddup2 posix_spawn_file_actions_destroy posix_spawn_file_actions_init
    pow pthread_attr_destroy pthread_attr_getstack pthread_getattr_np pthread_mutex_lock
    pthread_mutex_trylock pthread_mutex_unlock pthread_self raise rand_s read readdir readdir64
    readlink realloc rename rmdir round sigaction sigaltstack signal sin sqrt stat stat64 stpcpy
    strcat strchr strcpy strcspn strerror strlen strncmp strpbrk strrchr strspn strstr strtod strtol
    strtoul strtoull syscall sysconf tan trunc unlink waitpid wcsncmp wcsrchr wmemcpy wmemmove write
""")
"""The functions of the C library that the runtime or generated code calls."""
