#!/usr/bin/env python3
"""Time rowcall, after checking that its answers are right. Exits 1 if a target is missed.

Generated files and the peers' programs are kept in $XDG_CACHE_HOME/rowcall-bench (~/.cache by default).
"""

import argparse
import sys
from pathlib import Path

from comparison import compare
from features import FEATURES, time_feature
from shapes import ONLY_WHEN_NAMED, SHAPES, time_shape
from workloads import WORKLOADS


def main() -> int:
    known = {"peers": list(WORKLOADS), "features": list(FEATURES),
             "shapes": list(dict.fromkeys([*SHAPES, *ONLY_WHEN_NAMED]))}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the rowcall program")
    suites = parser.add_subparsers(dest="suite", required=True)
    peers = suites.add_parser("peers", help="the fastest of Polars, DuckDB and qsv, over rowcall")
    shapes = suites.add_parser("shapes", help="each shape of file and interface, over check on a clean ledger",
                               epilog=f"{' and '.join(ONLY_WHEN_NAMED)} run only when named.")
    features = suites.add_parser("features", help="each feature, over a plain check of the same file")
    features.add_argument("--rows", type=int, default=1_000_000, help="the ledger's rows (default 1000000)")
    for suite, names, runs in ((peers, known["peers"], 5), (shapes, known["shapes"], 3),
                               (features, known["features"], 3)):
        suite.add_argument("names", nargs="*", metavar="NAME", help=", ".join(names))
        suite.add_argument("--seed", type=int, default=1)
        suite.add_argument("--runs", type=int, default=runs, help=f"timed runs of each job (default {runs})")
    shapes.add_argument("--mb", type=int, default=100, help="the size of each file (default 100)")
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in known[args.suite]]:
        parser.error(f"unknown name {unknown[0]}; choose from {', '.join(known[args.suite])}")
    if not args.binary.is_file():
        parser.error(f"{args.binary} does not exist; ./dev build makes build/rowcall")

    binary = str(args.binary.resolve())
    chosen = args.names or [name for name in known[args.suite] if name not in ONLY_WHEN_NAMED]
    if args.suite == "peers":
        met = [compare(binary, name, args.seed, args.runs) for name in chosen]
    elif args.suite == "features":
        met = [time_feature(binary, name, args.rows, args.seed, args.runs) for name in chosen]
    else:
        met = [time_shape(binary, name, args.mb, args.seed, args.runs) for name in chosen]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
