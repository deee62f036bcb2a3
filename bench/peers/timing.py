"""Whole processes, timed."""
import os
import sys
import time


def run(command, quiet=False):
    """The seconds and the peak megabytes of one process."""
    silenced = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in ([1, 2] if quiet else [1])]
    began = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ, file_actions=silenced), 0)
    if status:
        sys.exit("failed: " + " ".join(command))
    return time.perf_counter() - began, usage.ru_maxrss / 1024
