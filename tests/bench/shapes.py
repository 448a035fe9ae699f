"""Each shape of file and each interface, timed against `check` on a clean ledger of the same size."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path

from comparison import prepare, verify
from measure import CACHE, Job, read_json_reports, measure_medians, measure_peak_memory, run
from tables import TABLES, write_table
from workloads import WORKLOADS

SMALL_FILES = 2000
SHEET_ROWS = 1_048_574  # all that a sheet holds under its header, in whole entries
CHECK = "check data.csv --schema schema.toml"


@dataclass(frozen=True)
class Shape:
    table: str
    bound: float | None = None  # the most that it may take, in units of the clean ledger's time
    arguments: str = CHECK
    status: int = 0
    memory: int | None = None  # the most that it may use, in MiB
    reference: str = CHECK
    times: int = 1  # its size, in units of the clean ledger's
    most_mb: int | None = None  # where a sheet's million rows limit the size
    piped: bool = False
    files: int = 1


SHAPES = {
    "pipe": Shape("clean", 2, "check - --schema schema.toml", piped=True),
    **{name: Shape(name, 2) for name in (
        "utf-16", "grouped", "month-names", "format-list", "non-ascii", "values", "pattern", "short-rows",
        "2000-columns", "multi-line", "total", "stated", "balance", "running-balance", "one-of", "required",
        "formula", "sorted", "sequence", "tally")},
    "output": Shape("clean", 3, f"{CHECK} --output out.csv"),
    "bare-quotes": Shape("bare-quotes", 3),
    "init": Shape("keyed", 3, "init data.csv"),
    "all-bad-text": Shape("all-bad", 10, status=1, memory=128),
    "all-bad-json": Shape("all-bad", 10, f"{CHECK} --format json", status=1, memory=128),
    "stray-quotes": Shape("stray-quotes", 10, status=1, memory=128),
    "html": Shape("some-bad", None, f"{CHECK} --format html", status=1),
    "junit": Shape("some-bad", None, f"{CHECK} --format junit", status=1),
    "marked-copy": Shape("some-bad", None, f"{CHECK} --report out.xlsx", status=1, most_mb=20),
    "variance": Shape("variance", None, f"{CHECK} --baseline data.csv"),
    "reconcile": Shape("keyed", 5, "reconcile data.csv data.csv --schema schema.toml"),
    "small-files": Shape("clean", files=SMALL_FILES),
    "two-threads": Shape("clean", 1 / 1.7, f"{CHECK} --threads 2", reference=f"{CHECK} --threads 1"),
    "tenfold": Shape("clean", 11, times=10, memory=64),
}
ONLY_WHEN_NAMED = ["tenfold", "full-sheet"]


def prepare_table(table: str, size: int, seed: int) -> tuple[Path, int]:
    directory = CACHE / "shapes" / f"{table}-{size}-{seed}"
    if not (directory / "rows").exists():
        directory.mkdir(parents=True, exist_ok=True)
        (directory / "rows").write_text(str(write_table(TABLES[table], directory, size, seed)))
    return directory, int((directory / "rows").read_text())


def rows_seen(job: Job) -> int:
    """Run the job so that it tells how many rows it read. A draft must accept the file that it came from."""
    binary, command, *arguments = job.command
    if command == "init":
        (job.directory / "draft.toml").write_bytes(run(job, keep_output=True).stdout)
        return rows_seen(replace(job, command=[binary, "check", *arguments, "--schema", "draft.toml"]))
    if "--format" in arguments:
        arguments = arguments[:arguments.index("--format")]
    arguments += ["--format", "json"]
    if command == "reconcile":
        [report] = read_json_reports(replace(job, command=[binary, command, *arguments]))
        return int(report["source_rows"])
    reports = read_json_reports(replace(job, command=[binary, command, *arguments, "--max-findings", "1"]))
    return sum(report["rows"]["in_file"] for report in reports)


def copies(directory: Path, count: int) -> list[str]:
    """Further names for data.csv, so that there are count files in all."""
    names = [f"copy-{n}.csv" for n in range(1, count)]
    for name in names:
        if not (directory / name).exists():
            (directory / name).write_bytes((directory / "data.csv").read_bytes())
    return names


def report_ratio(name: str, job: Job, reference: Job, runs: int, bound: float | None, memory: int | None) -> bool:
    """Print one shape's line, and return whether it kept within its bounds."""
    peak = measure_peak_memory(job)
    times = measure_medians({"shape": job, "reference": reference}, runs)
    ratio = times["shape"] / times["reference"]
    met = (bound is None or ratio <= bound) and (memory is None or peak <= memory)
    print(f"{name:18}{times['shape']:8.3f} s /{times['reference']:7.3f} s ={ratio:7.2f}x "
          f"{f'(at most {bound:.3g}x)' if bound else '':16}{peak:5} MiB"
          f"{f' (at most {memory})' if memory else ''}{'' if met else '  MISSED'}", flush=True)
    return met


def time_full_sheet(binary: str, seed: int, runs: int) -> bool:
    """A full sheet against a tenth of one. Its memory grows with the shared strings."""
    jobs = []
    for name, rows in (("full-sheet", SHEET_ROWS), ("tenth-sheet", SHEET_ROWS // 20 * 2)):
        workload = replace(WORKLOADS["xlsx"], rows=rows)
        jobs.append(Job([binary, "check", "data.xlsx", "--schema", "schema.toml"], prepare(name, workload, seed)))
        verify(jobs[-1], workload)
    return report_ratio("full-sheet", jobs[0], jobs[1], runs, 11, None)


def time_shape(binary: str, name: str, megabytes: int, seed: int, runs: int) -> bool:
    if name == "full-sheet":
        return time_full_sheet(binary, seed, runs)
    shape = SHAPES[name]
    size = min(megabytes, shape.most_mb or megabytes) * 1_000_000
    directory, rows = prepare_table(shape.table, size * shape.times // shape.files, seed)
    command, *arguments = shape.arguments.split()
    job = Job([binary, command, *copies(directory, shape.files), *arguments], directory, shape.status,
              "data.csv" if shape.piped else None)
    if (seen := rows_seen(job)) != rows * shape.files:
        sys.exit(f"{name}: rowcall counted {seen} rows, not {rows * shape.files}")
    reference = Job([binary, *shape.reference.split()], prepare_table("clean", size, seed)[0])
    met = report_ratio(name, job, reference, runs, shape.bound, shape.memory)
    for written in directory.glob("out.*"):
        written.unlink()
    return met
