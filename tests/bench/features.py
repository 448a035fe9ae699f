"""Each feature, timed against a plain `check` of the same ledger, whose keys are random UUIDs."""

import gzip
import random
import uuid
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from measure import CACHE, Job
from shapes import report_ratio
from workloads import DAYS, LEDGER, WORDS, csv_line, in_cents, ledger, money

PATTERN_COLUMN_COUNT = 200
MASTER_CODE_COUNT = 100_000
CHECK = "rowcall check data.csv --schema"
PLAIN = f"{CHECK} plain.toml"
MONTHS = " ".join(f"month-{month:02}.csv" for month in range(12))


@dataclass(frozen=True)
class Feature:
    command: str
    bound: float | None = None  # the highest ratio to the time of `reference`
    reference: str = PLAIN
    status: int = 0
    reference_status: int = 0


def check_small_files(prefix: str) -> str:
    return f"rowcall check {' '.join(f'{prefix}-{index}.csv' for index in range(10))} --schema lookup.toml"


FEATURES = {
    "marked-workbook": Feature("rowcall check quarter.csv --schema plain.toml --report out.xlsx", 25,
                               "rowcall check quarter.csv --schema plain.toml", 1, 1),
    "tally": Feature(f"{CHECK} tally.toml", 8),
    "reconcile-tally": Feature("rowcall reconcile data.csv data.csv --schema tally.toml", 12),
    "reconcile-changed": Feature("rowcall reconcile data.csv changed.csv --schema plain.toml --key reference", 15,
                                 status=1),
    "unknown-codes": Feature(check_small_files("unknown"), 3, check_small_files("known"), 1),
    "patterns": Feature("rowcall check codes.csv --schema patterns.toml", 3,
                        "rowcall check codes.csv --schema codes.toml"),
    "gzip": Feature("rowcall check data.csv.gz --schema plain.toml", 1.3, "gzip -dc data.csv.gz"),
    "unique": Feature(f"{CHECK} unique.toml", 3),
    "per": Feature(f"{CHECK} per.toml", 3),
    "iban": Feature("rowcall check iban.csv --schema iban.toml", 3, "rowcall check iban.csv --schema plain.toml"),
    "series": Feature(f"rowcall check {MONTHS} --series --schema unique.toml", 1.5, f"{CHECK} unique.toml"),
    "audit": Feature(f"{PLAIN} --audit"),
    "conversion": Feature(f"{CHECK} conversion.toml --output out.csv", 4),
}


def format_schema(reference_keys: str = "", tables: str = "", reference_type: str = "text") -> str:
    return "".join(f'[[column]]\nname = "{name}"\ntype = "{kind}"\n' + ("blank = true\n" if kind == "money" else "")
                   for name, kind in (LEDGER | {"reference": reference_type}).items()) + reference_keys + tables


def format_code_schema(keys: str) -> str:
    return "".join(f'[[column]]\nname = "c{index}"\n{keys.format(index=index)}\n'
                   for index in range(PATTERN_COLUMN_COUNT))


SCHEMAS = {
    "plain": format_schema(),
    "unique": format_schema("unique = true\n"),
    "iban": format_schema(reference_type="iban"),
    "lookup": format_schema('lookup = { file = "master.csv", column = "code" }\n'),
    "tally": format_schema(tables='[[rule]]\nkind = "tally"\nby = "reference"\n'),
    "per": format_schema(tables='[[rule]]\nkind = "sorted"\ncolumn = "date"\nper = "reference"\n'),
    "conversion": format_schema(tables='[output]\nschema = "destination.toml"\n[output.columns]\n'
                                       'amount = "[credit] - [debit]"\n'),
    "destination": '[[column]]\nname = "date"\ntype = "date"\nformat = "dd/mm/yyyy"\n[[column]]\nname = "amount"\n'
                   'type = "money"\n[[column]]\nname = "description"\n[[column]]\nname = "reference"\n',
    "codes": format_code_schema(""),
    "patterns": format_code_schema("pattern = '[A-Z]{{2}}{index}-[0-9]{{6}}'"),
}


def make_iban(rng: random.Random) -> str:
    account = f"{rng.randrange(10 ** 18):018}"
    return f"DE{98 - int(account + '131400') % 97:02}{account}"


def write_files(directory: Path, row_count: int, seed: int) -> None:
    def write_csv(name: str, rows: Iterable[list[str]], header: Iterable[str] = tuple(LEDGER)) -> None:
        with (directory / f"{name}.csv").open("w", encoding="utf-8") as output:
            output.write(csv_line(list(header)))
            output.writelines(map(csv_line, rows))

    rng = random.Random(seed)
    for name, text in SCHEMAS.items():
        (directory / f"{name}.toml").write_text(text)
    rows = [[DAYS[index * 360 // row_count].isoformat(), *row[1:6], str(uuid.UUID(int=rng.getrandbits(128)))]
            for index, row in enumerate(ledger(rng, row_count))]
    write_csv("data", rows)
    (directory / "data.csv.gz").write_bytes(gzip.compress((directory / "data.csv").read_bytes(), 6))
    for month in range(12):
        write_csv(f"month-{month:02}", rows[(month * row_count + 11) // 12:((month + 1) * row_count + 11) // 12])
    write_csv("quarter", (row if index % 20 else ["31/01/2024", *row[1:]]
                          for index, row in enumerate(rows[:row_count // 4])))
    write_csv("changed", ([*row[:3], money(in_cents(row[3]) + 1), *row[4:]] for row in rows))
    write_csv("iban", ([*row[:6], make_iban(rng)] for row in rows))
    codes = [f"{rng.choice(WORDS)}-{index:06}" for index in range(MASTER_CODE_COUNT)]
    write_csv("master", ([code] for code in codes), ["code"])
    for index in range(10):
        for name, suffix in (("known", ""), ("unknown", "x")):
            write_csv(f"{name}-{index}", ([*row[:6], rng.choice(codes) + suffix] for row in rows[:50]))
    columns = range(PATTERN_COLUMN_COUNT)
    write_csv("codes", ([f"AB{column}-{rng.getrandbits(19):06}" for column in columns] for _ in range(row_count // 25)),
              [f"c{column}" for column in columns])


def time_feature(binary: str, name: str, row_count: int, seed: int, runs: int) -> bool:
    directory = CACHE / f"features-{row_count}-{seed}"
    if not (directory / "complete").exists():
        directory.mkdir(parents=True, exist_ok=True)
        write_files(directory, row_count, seed)
        (directory / "complete").touch()

    def make_job(command: str, status: int) -> Job:
        return Job([binary if word == "rowcall" else word for word in command.split()], directory, status)

    feature = FEATURES[name]
    return report_ratio(name, make_job(feature.command, feature.status),
                        make_job(feature.reference, feature.reference_status), runs, feature.bound, 1024)
