"""Time whole processes, and read their peak memory and their answer."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "rowcall-bench"


@dataclass(frozen=True)
class Job:
    command: Sequence[str]
    directory: Path
    status: int = 0
    piped: str | None = None  # a file that arrives through a pipe on standard input


@contextmanager
def open_standard_input(job: Job) -> Iterator[IO[bytes] | None]:
    if job.piped is None:
        yield None
        return
    with subprocess.Popen(["cat", job.piped], cwd=job.directory, stdout=subprocess.PIPE) as producer:
        yield producer.stdout


def run(job: Job, prefix: Sequence[str] = (), keep_output: bool = False) -> subprocess.CompletedProcess[bytes]:
    """Run the job, and stop the benchmark unless it exits as it should."""
    with open_standard_input(job) as source:
        done = subprocess.run([*prefix, *job.command], cwd=job.directory, stdin=source, stderr=subprocess.PIPE,
                              stdout=subprocess.PIPE if keep_output else subprocess.DEVNULL, check=False)
    if done.returncode != job.status:
        sys.exit(f"{job.directory}: {' '.join(job.command[:8])} exited with {done.returncode}, not {job.status}\n"
                 + done.stderr.decode(errors="replace")[-500:])
    return done


def read_json_reports(job: Job) -> list[Any]:
    return [json.loads(line) for line in run(job, keep_output=True).stdout.splitlines()]


def measure_peak_memory(job: Job) -> int:
    """In MiB. GNU time measures it, since a child of Python inherits Python's own peak."""
    if not shutil.which("time"):
        sys.exit("The benchmark needs GNU time (Debian's package `time`) to measure memory.")
    return int(run(job, prefix=["time", "-q", "-f", "%M"]).stderr.split()[-1]) // 1024


def seconds(job: Job) -> float:
    start = time.perf_counter()
    run(job)
    return time.perf_counter() - start


def measure_medians(jobs: dict[str, Job], runs: int) -> dict[str, float]:
    """The jobs alternate, so that other load affects them equally. The first round only warms the caches."""
    rounds = [{program: seconds(job) for program, job in jobs.items()} for _ in range(runs + 1)][1:]
    return {program: statistics.median(turn[program] for turn in rounds) for program in jobs}
