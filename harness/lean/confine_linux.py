"""Confine this process, then become a command: `confine_linux.py FOLDER... -- COMMAND...`.

Landlock keeps writing below the folders. A seccomp filter refuses the system calls that Landlock does not
cover, or covers only in recent kernels. Both pass to every process that the command starts.
"""

import errno
import os
import signal
import sys
from contextlib import suppress

import landlockpy
import seccompy
from landlockpy import AccessFS, AccessNet, Scope

_READING = AccessFS.EXECUTE | AccessFS.READ_FILE | AccessFS.READ_DIR
_WRITING = ~_READING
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
    # A process that left its group would not end with it.
    "setsid setpgid",
    # Landlock covers emptying a file only from Linux 6.2. Seccomp cannot see the flags of `openat2`.
    "truncate openat2",
)
# x86-64 kernels may offer each call a second time, with this bit set in its number.
_X32_BIT = 1 << 30
_SOCK_DGRAM, _SOCK_RAW, _SOCK_TYPE_MASK = 2, 3, 0xF


def has_landlock() -> bool:
    # A container's own filter can refuse the question.
    with suppress(OSError):
        return landlockpy.supported()
    return False


def has_seccomp() -> bool:
    with suppress(OSError):
        return bool(seccompy.arch()) and seccompy.supported()
    return False


def _restrict_writing(folders: list[str]) -> None:
    with landlockpy.Ruleset(handled_fs=_WRITING, handled_net=AccessNet.NONE, scoped=Scope.SIGNAL) as rules:
        rules.allow_path(os.devnull, AccessFS.WRITE_FILE | AccessFS.TRUNCATE)
        for folder in folders:
            rules.allow_path(folder, _WRITING & ~_DEVICES)
        rules.restrict()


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
    rules.load()


def _become(command: list[str], folders: list[str]) -> None:
    if has_landlock():
        _restrict_writing(folders)
    if has_seccomp():
        _refuse_system_calls()
    # Python ignores these signals, and the command would inherit that.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    os.execvp(command[0], command)


if __name__ == "__main__":
    divider = sys.argv.index("--")
    try:
        _become(sys.argv[divider + 1 :], sys.argv[1:divider])
    except OSError as error:
        print(f"Cannot start {sys.argv[divider + 1]} confined: {error}", file=sys.stderr)
        sys.exit(127)
