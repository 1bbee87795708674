"""Confine ourselves, then become a command: `confine_linux.py PATH READABLE... -- WRITABLE... -- COMMAND...`.

Landlock keeps reading and writing below those paths. A seccomp filter refuses the system calls that Landlock
does not cover, or covers only in recent kernels. Both pass to every process that the command starts.
"""

import ctypes
import errno
import os
import signal
import sys
from contextlib import suppress

# Python starts isolated, so PATH says where its libraries are.
sys.path.extend(sys.argv.pop(1).split(os.pathsep) if __name__ == "__main__" else [])

import landlockpy
import seccompy
from landlockpy import AccessFS, AccessNet, Scope

assert sys.platform == "linux"

_READING_A_FILE = AccessFS.EXECUTE | AccessFS.READ_FILE
_READING = _READING_A_FILE | AccessFS.READ_DIR
_EVERYTHING = _READING | ~_READING
_DEVICES = AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK | AccessFS.IOCTL_DEV
_REFUSED_CALLS = (
    # Sockets of every kind. An io_uring could open one unseen.
    "socket io_uring_setup",
    # A file's mode, owner, attributes and times. Seccomp cannot see the path, so this holds for all files.
    "chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat file_setattr",
    "setxattr lsetxattr fsetxattr setxattrat removexattr lremovexattr fremovexattr removexattrat",
    "utime utimes futimesat utimensat",
    # Shared memory, queues and keys, which stay after the process.
    "shmget shmat msgget msgsnd semget mq_open add_key keyctl",
    # The kernel's log.
    "syslog",
    # A process that left its group would not end with it.
    "setsid setpgid",
    # Landlock covers emptying a file only from Linux 6.2. Seccomp cannot see the flags of `openat2`.
    "truncate openat2",
)
# x86-64 kernels may offer each call a second time, with this bit set in its number.
_X32_BIT = 1 << 30
_SOCK_DGRAM, _SOCK_RAW, _SOCK_TYPE_MASK = 2, 3, 0xF
_CAPABILITIES_VERSION, _CAP_DAC_OVERRIDE = 0x20080522, 1


def has_landlock() -> bool:
    # A container's own filter can refuse the question.
    with suppress(OSError):
        return landlockpy.supported()
    return False


def has_seccomp() -> bool:
    with suppress(OSError):
        return bool(seccompy.arch()) and seccompy.supported()
    return False


def _restrict_files(readable: list[str], writable: list[str]) -> None:
    with landlockpy.Ruleset(handled_fs=_EVERYTHING, handled_net=AccessNet.NONE, scoped=Scope.SIGNAL) as rules:
        rules.allow_path(os.devnull, AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE)
        # The rest of /proc shows other processes' command lines.
        for path in ("/proc/self", *readable):
            with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
                rules.allow_path(path, _READING if os.path.isdir(path) else _READING_A_FILE)  # noqa: PTH112
        for folder in writable:
            rules.allow_path(folder, _EVERYTHING & ~_DEVICES)
        rules.restrict()


def _give_up_powers() -> None:
    """Root keeps only its way past a file's mode, which Landlock bounds. Others could read any memory."""
    libc = ctypes.CDLL(None, use_errno=True)
    header, sets = (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION, 0), (ctypes.c_uint32 * 6)()
    libc.capget(header, sets)
    kept = sets[0] & (1 << _CAP_DAC_OVERRIDE)
    if any(sets) and libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)) != 0:
        raise OSError(ctypes.get_errno(), "root's powers cannot be given up")


def _refuse_system_calls() -> None:
    rules = seccompy.Filter()

    def refuse(name: str, *conditions: seccompy.ArgCond) -> None:
        # ARM lacks the older calls.
        with suppress(ValueError):
            number = seccompy.syscall_nr(name)
            for each in (number, number | _X32_BIT):
                rules.errno(each, errno.EPERM, args=conditions)

    for name in " ".join(_REFUSED_CALLS).split():
        refuse(name)
    # Programs use pairs of stream sockets as pipes, but the other kinds can send to any named socket.
    for kind in (_SOCK_DGRAM, _SOCK_RAW):
        refuse("socketpair", (1, seccompy.CmpOp.MASKED_EQ, kind, _SOCK_TYPE_MASK))
    # These flags empty a file without opening it for writing.
    for name, flags in (("open", 1), ("openat", 2)):
        for mode in (os.O_RDONLY, os.O_ACCMODE):
            refuse(name, (flags, seccompy.CmpOp.MASKED_EQ, os.O_TRUNC | mode, os.O_TRUNC | os.O_ACCMODE))
    # A limit that is set on another process can end it.
    refuse("prlimit64", (0, seccompy.CmpOp.NE, 0))
    rules.load()


def _become(command: list[str], readable: list[str], writable: list[str]) -> None:
    if has_landlock():
        _restrict_files(readable, writable)
        _give_up_powers()
    if has_seccomp():
        _refuse_system_calls()
    # Python ignores these signals, and the command would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    os.execvp(command[0], command)


if __name__ == "__main__":
    first = sys.argv.index("--")
    second = sys.argv.index("--", first + 1)
    try:
        _become(sys.argv[second + 1 :], sys.argv[1:first], sys.argv[first + 1 : second])
    except OSError as error:
        print(f"Cannot start {sys.argv[second + 1]} confined: {error}", file=sys.stderr)
        sys.exit(127)
