"""Seeded benchmark files, each with its schema, its right answer and the same job for the peers."""

import datetime as dt
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from workbook import Cell, build_workbook

WORDS = "office rent paper toner freight invoice payment refund salary fuel repair license travel hosting".split()
NAMES = ["Harbor Estates", "Stationers Ltd", "Peña y Asociados", "Müller GmbH", "Acme Freight", "Blue Lake Foods"]
DAYS = [dt.date(2024, 1, 1) + dt.timedelta(n) for n in range(1000)]
ACCOUNTS = [str(n) for n in range(1000, 1400)]
LEDGER = {"date": "date", "description": "text", "account": "integer", "debit": "money",
          "credit": "money", "counterparty": "text", "reference": "text"}
WIDE = {f"c{n}": ["text", "money", "date", "integer"][n % 4] for n in range(76)}
Rows = Iterator[list[str]]


@dataclass
class Workload:
    rows: int
    target: float  # the fastest peer's time over rowcall's
    memory: int  # the most that rowcall may use, in MiB
    make: Callable[[random.Random, int], Rows]
    columns: dict[str, str] = field(default_factory=lambda: LEDGER)
    german: bool = False  # semicolons, decimal commas, dd.mm.yyyy, Latin-1
    quote_all: bool = False
    bad_every: int = 0  # every so many rows has a date in the wrong form
    rules: bool = False  # a master list, a unique reference, a balance for each entry
    suffix: str = ".csv"


def money(cents: int) -> str:
    return f"{'-' if cents < 0 else ''}{abs(cents) // 100}.{abs(cents) % 100:02}"


def in_cents(cell: str) -> int:
    return int(cell.replace(",", "").replace(".", "") or 0)


def amount(rng: random.Random) -> str:
    return money(int(10 ** rng.uniform(2, 8)))


def month_first(day: str) -> str:
    """An ISO date as a spreadsheet rewrites it."""
    return f"{int(day[5:7])}/{int(day[8:])}/{day[:4]}"


def ledger(rng: random.Random, count: int, line_breaks: bool = False) -> Rows:
    texts = [" ".join(rng.choices(WORDS, k=rng.randint(2, 5))) for _ in range(20_000)]
    texts[:2000] = [f"{text}, no. {rng.randint(1, 999)}" for text in texts[:2000]]
    if line_breaks:
        texts[2000:2200] = [f'{text}\nsee "note"' for text in texts[2000:2200]]
    days = [day.isoformat() for day in DAYS]
    for entry in range(count // 2):
        value, day, name = amount(rng), rng.choice(days), rng.choice(NAMES)
        for side, amounts in enumerate(rng.sample([[value, ""], ["", value]], 2)):
            yield [day, rng.choice(texts), rng.choice(ACCOUNTS), *amounts, name, f"INV-{entry * 2 + side:08}"]


def journal(rng: random.Random, count: int) -> Rows:
    for n, row in enumerate(ledger(rng, count)):
        yield [*row, f"J{n // 2}"]


def wide(rng: random.Random, count: int) -> Rows:
    pools = {"text": WORDS + NAMES, "money": [amount(rng).replace(".", ",") for _ in range(50_000)] + [""] * 10_000,
             "date": [f"{day:%d.%m.%Y}" for day in DAYS], "integer": [str(n) for n in range(100_000)]}
    return map(list, zip(*(rng.choices(pools[kind], k=count) for kind in WIDE.values())))


WORKLOADS = {
    "ledger": Workload(4_000_000, 3, 64, ledger),
    "quoted": Workload(3_000_000, 3, 64, lambda rng, n: ledger(rng, n, line_breaks=True), quote_all=True),
    "wide": Workload(400_000, 3, 64, wide, columns=WIDE, german=True),
    "dirty": Workload(4_000_000, 3, 64, ledger, bad_every=20),
    "rules": Workload(4_000_000, 4, 400, journal, columns=LEDGER | {"entry": "text"}, rules=True),
    "small": Workload(1_412, 6, 16, ledger),
    "xlsx": Workload(300_000, 3.5, 100, ledger, suffix=".xlsx"),
}


def schema(workload: Workload) -> str:
    parts = ['[file]\nencoding = "latin1"\n[defaults]\ndecimal = ","'] if workload.german else []
    for name, kind in workload.columns.items():
        parts.append(f'[[column]]\nname = "{name}"\ntype = "{kind}"')
        if kind == "money":
            parts.append("blank = true")
        if kind == "date" and workload.german:
            parts.append('format = "dd.mm.yyyy"')
        if workload.rules and name == "account":
            parts.append('lookup = { file = "accounts.csv", column = "code" }')
        if workload.rules and name == "reference":
            parts.append("unique = true")
    if workload.rules:
        parts.append('[[rule]]\nkind = "balance"\ndebit = "debit"\ncredit = "credit"\nper = "entry"')
    return "\n".join(parts) + "\n"


def get_first_money_column(workload: Workload) -> str:
    return next(name for name, kind in workload.columns.items() if kind == "money")


def csv_line(row: list[str]) -> str:
    return ",".join(f'"{cell}"' if "," in cell or "\n" in cell else cell for cell in row) + "\n"


def typed(row: list[str]) -> list[Cell]:
    """A ledger's row as a spreadsheet holds it."""
    amounts: list[Cell] = [float(cell) if cell else "" for cell in row[3:5]]
    return [dt.date.fromisoformat(row[0]), row[1], int(row[2]), *amounts, *row[5:]]


def generate(workload: Workload, directory: Path, seed: int) -> str:
    """Write the data, schema and master list into directory; return the first money column's sum."""
    (directory / "schema.toml").write_text(schema(workload))
    (directory / "accounts.csv").write_text("\n".join(["code", *ACCOUNTS, ""]))
    summed, cents = list(workload.columns).index(get_first_money_column(workload)), 0

    def rows() -> Rows:
        nonlocal cents
        for n, row in enumerate(workload.make(random.Random(seed), workload.rows)):
            cents += in_cents(row[summed])
            if workload.bad_every and n % workload.bad_every == 0:
                row[0] = month_first(row[0])
            yield row

    def line(row: list[str]) -> str:
        if workload.quote_all:
            return ",".join('"' + cell.replace('"', '""') + '"' for cell in row) + "\r\n"
        if workload.german:
            return ";".join(row) + "\r\n"
        return csv_line(row)

    path = directory / f"data{workload.suffix}"
    if workload.suffix == ".xlsx":
        path.write_bytes(build_workbook("Ledger", chain([list(workload.columns)], map(typed, rows()))))
    else:
        with path.open("w", encoding="latin-1" if workload.german else "utf-8", newline="") as out:
            out.write(line(list(workload.columns)))
            out.writelines(map(line, rows()))
    return money(cents)
