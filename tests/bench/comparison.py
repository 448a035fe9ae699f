"""rowcall beside Polars, DuckDB and qsv."""

import sys
from dataclasses import replace
from pathlib import Path

from measure import CACHE, Job, read_json_reports, measure_medians, measure_peak_memory
from peers import install_peers, make_peer_commands
from workloads import WORKLOADS, Workload, get_first_money_column, generate


def prepare(name: str, workload: Workload, seed: int) -> Path:
    directory = CACHE / f"{name}-{seed}"
    if not (directory / "total").exists():
        directory.mkdir(parents=True, exist_ok=True)
        (directory / "total").write_text(generate(workload, directory, seed))
    return directory


def verify(job: Job, workload: Workload) -> None:
    """Stop unless rowcall's answer is right."""
    [report] = read_json_reports(replace(job, command=[*job.command, "--format", "json"]))
    bad = workload.rows // workload.bad_every if workload.bad_every else 0
    expected = [workload.rows, 0 if bad else workload.rows, bad, (job.directory / "total").read_text()]
    actual = [report["rows"]["in_file"], report["rows"]["accepted"], len(report["findings"]),
              report["totals"][get_first_money_column(workload)]]
    if actual != expected:
        sys.exit(f"{job.directory}: rows, accepted, findings and total are {actual}, not {expected}")


def compare(binary: str, name: str, seed: int, runs: int) -> bool:
    """Print one workload's line, and return whether it met its targets."""
    workload, tools = WORKLOADS[name], install_peers()
    directory = prepare(name, workload, seed)
    data = directory / f"data{workload.suffix}"
    rowcall_job = Job([binary, "check", data.name, "--schema", "schema.toml"], directory,
                      1 if workload.bad_every else 0)
    verify(rowcall_job, workload)
    peak = measure_peak_memory(rowcall_job)
    peers = {peer: Job(command, directory) for peer, command in make_peer_commands(workload, directory, tools).items()}
    times = measure_medians(peers | {"rowcall": rowcall_job}, runs)
    ratio = min(times[peer] for peer in peers) / times["rowcall"]
    met = ratio >= workload.target and peak <= workload.memory
    listed = "  ".join(f"{program} {time:.3f} s" for program, time in times.items())
    print(f"{name:7}{data.stat().st_size / 1e6:7.1f} MB  {listed}  {ratio:.2f}x (target {workload.target}x)  "
          f"{peak} MiB (at most {workload.memory}){'' if met else '  MISSED'}", flush=True)
    return met
