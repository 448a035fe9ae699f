"""Write random CSV files with Python, and compare rowcall's reading of each with Python's own."""

import csv
import json
import random
import subprocess
from decimal import Decimal, getcontext
from pathlib import Path

SCHEMA = """
column = [
  { name = "memo", blank = true, raw = true, multiline = true },
  { name = "amount", type = "money" },
  { name = "rate", type = "decimal" },
]
"""
PIECES = ["a", "word", " ", ",", ";", "|", "\t", '"', '""', "\n", "\r\n", "\r", "é", "漢", "\\", "'"]


def random_row(dice: random.Random) -> list[str]:
    """Return a row that is already in its clean form."""
    memo = "".join(dice.choices(PIECES, k=dice.randrange(12)))
    bound = 10 ** dice.randrange(1, 28)
    amount = Decimal(dice.randrange(-bound, bound)).scaleb(-2)
    rate = Decimal(dice.randrange(-bound, bound)).scaleb(-dice.randrange(12))
    return [f"<{memo}>", f"{amount:f}", f"{rate:f}"]


def read(path: str, delimiter: str) -> list[list[str]]:
    """Return the rows as Python reads them."""
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter=delimiter, strict=True))


def compare(seed: int) -> None:
    """Fail unless both readers find the same rows and the same sum."""
    dice = random.Random(seed)
    delimiter = ",;\t|"[seed % 4]
    with Path("in.csv").open("w", encoding="utf-8", newline="") as file:
        quoting = csv.QUOTE_ALL if seed % 3 == 0 else csv.QUOTE_MINIMAL
        writer = csv.writer(file, delimiter=delimiter, quoting=quoting)
        writer.writerow(["memo", "amount", "rate"])
        writer.writerows(random_row(dice) for _ in range(6000 if seed < 2 else 200))
    command = ["rowcall", "check", "in.csv", "--format", "json", "--output", "clean.csv"]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)

    rows = read("in.csv", delimiter)
    assert report["verdict"] == "accepted", (seed, report["findings"][:3])
    assert report["rows"]["accepted"] == len(rows) - 1, seed
    assert Decimal(report["totals"]["amount"]) == sum(Decimal(row[1]) for row in rows[1:]), seed
    assert read("clean.csv", ",") == rows, seed


def main() -> None:
    """Compare a dozen files, in the current directory."""
    getcontext().prec = 60
    Path("rowcall.toml").write_text(SCHEMA, encoding="utf-8")
    for seed in range(12):
        compare(seed)
    print("agreed")


if __name__ == "__main__":
    main()
