"""Each workload's job as DuckDB, Polars and qsv do it, with types declared so that nothing is sniffed."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from measure import CACHE
from workloads import Workload, get_first_money_column


def install_peers() -> Path:
    """Return the directory of the peers' programs, installed from conda-forge on first use."""
    tools = CACHE / "peers" / "bin"
    if not (tools / "duckdb").exists():
        if not shutil.which("micromamba"):
            sys.exit("The comparison installs Polars, DuckDB and qsv with micromamba, which is not on PATH.\n"
                     "Install micromamba, or run the `shapes` benchmark, which needs no peers.")
        subprocess.run(["micromamba", "create", "-y", "-q", "-p", str(tools.parent), "-c", "conda-forge",
                        "python", "polars", "fastexcel", "duckdb-cli", "qsv"], check=True)
    return tools


def duckdb(workload: Workload) -> str:
    types = {"date": "DATE", "text": "VARCHAR", "integer": "BIGINT", "money": "DECIMAL(18,2)"}
    options = "delim=';', decimal_separator=',', dateformat='%d.%m.%Y', encoding='latin-1'" if workload.german \
        else "delim=',', dateformat='%Y-%m-%d'"
    if workload.bad_every:
        options += ", store_rejects=true"
    columns = {name: types[kind] for name, kind in workload.columns.items()}
    options += f""", header=true, auto_detect=false, quote='"', escape='"', columns={columns}"""
    source = f"read_csv('data.csv', {options})"
    counts = ", ".join(f"{'sum' if kind == 'money' else 'count'}({name})" for name, kind in workload.columns.items())
    if workload.rules:
        return f"""create temp table t as from {source}; select {counts} from t;
            select reference from t group by 1 having count(*) > 1;
            select account from t anti join 'accounts.csv' a on account = a.code;
            select entry from t group by 1 having sum(coalesce(debit, 0) - coalesce(credit, 0)) <> 0;"""
    rejects = "select line, column_name, csv_line from reject_errors;" if workload.bad_every else ""
    return f"select {counts} from {source}; {rejects}"


def polars(workload: Workload) -> str:
    types = {"date": "pl.Date", "text": "pl.String", "integer": "pl.Int64", "money": "pl.Decimal(18, 2)"}
    if workload.german or workload.bad_every:
        types["date"] = "pl.String"
    schema = "{" + ", ".join(f"{name!r}: {types[kind]}" for name, kind in workload.columns.items()) + "}"
    if workload.suffix == ".xlsx":
        frame = f"pl.read_excel('data.xlsx', schema_overrides={schema}).lazy()"
    elif workload.german:
        dates = [name for name, kind in workload.columns.items() if kind == "date"]
        frame = (f"pl.read_csv('data.csv', schema={schema}, separator=';', decimal_comma=True, encoding='latin1')"
                 f".lazy().with_columns(pl.col({dates}).str.to_date('%d.%m.%Y'))")
    else:
        frame = f"pl.scan_csv('data.csv', schema={schema})"
    queries = [f"t.select(pl.all().count(), total=pl.col('{get_first_money_column(workload)}').sum())"]
    if workload.bad_every:
        queries.append("t.with_row_index().filter(pl.col('date').str.to_date('%Y-%m-%d', strict=False).is_null())"
                       ".select('index', 'date')")
    if workload.rules:
        queries += ["t.select(pl.col('reference').n_unique())",
                    "t.join(pl.scan_csv('accounts.csv'), left_on='account', right_on='code', how='anti')",
                    "t.group_by('entry').agg(d=pl.col('debit').sum() - pl.col('credit').sum())"
                    ".filter(pl.col('d') != 0)"]
    return (f"import polars as pl\nt = {frame}\n"
            f"for result in pl.collect_all([{', '.join(queries)}], engine='streaming'):\n"
            "    print(result.write_csv())\n")


def json_schema(workload: Workload) -> str:
    types = {"date": {"type": "string", "format": "date"}, "text": {"type": "string"},
             "integer": {"type": "integer"}, "money": {"type": ["number", "null"]}}
    return json.dumps({"$schema": "https://json-schema.org/draft/2020-12/schema", "type": "object",
                       "properties": {name: types[kind] for name, kind in workload.columns.items()}})


def make_peer_commands(workload: Workload, directory: Path, tools: Path) -> dict[str, list[str]]:
    (directory / "job.py").write_text(polars(workload))
    commands = {"Polars": [str(tools / "python"), "job.py"]}
    if workload.suffix == ".xlsx":  # converts only, which is less than checking
        return commands | {"qsv": [str(tools / "qsv"), "excel", "data.xlsx"]}
    (directory / "job.sql").write_text(duckdb(workload))
    commands["DuckDB"] = [str(tools / "duckdb"), "-bail", "-csv", "-f", "job.sql"]
    if workload.rows < 10_000:  # on the large files it is ten times slower than the other two
        (directory / "job.json").write_text(json_schema(workload))
        commands["qsv"] = [str(tools / "qsv"), "validate", "data.csv", "job.json"]
    return commands
