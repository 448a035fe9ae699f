"""Seeded files of any size in the shapes that people send, made quickly by repeating one block of rows."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from workloads import ACCOUNTS, DAYS, LEDGER, NAMES, WORDS, Rows, amount, csv_line, in_cents, ledger, money, month_first

BLOCK_ROWS = 100_000
BLOCK_BYTES = 16_000_000
REPEAT = "\x01"  # becomes the number of the block's repetition, so that keys stay distinct
FOREIGN = "аренда бумага счёт πληρωμή τιμολόγιο 請求書 支払い 運賃 임대료 급여 فاتورة".split()
Change = Callable[[random.Random, int, list[str]], list[str]]


@dataclass(frozen=True)
class Table:
    make: Callable[[random.Random, int], Rows] = ledger
    columns: dict[str, str] = field(default_factory=lambda: LEDGER)
    keys: dict[str, str] = field(default_factory=dict)  # further schema lines, by column
    rule: str = ""
    encoding: str = "utf-8"
    footer: str = ""  # may name {rows} and {debit}

    def schema(self) -> str:
        parts = [f'[file]\nencoding = "{self.encoding}"']
        if "{rows}" in self.footer:
            parts.append('footer = "^Rows"')
        for name, kind in self.columns.items():
            parts += [f'[[column]]\nname = "{name}"\ntype = "{kind}"', self.keys.get(name, "")]
            if kind == "money":
                parts.append("blank = true")
        return "\n".join([*parts, f"[[rule]]\n{self.rule}\n" if self.rule else ""])


def changed(change: Change) -> Callable[[random.Random, int], Rows]:
    """The ledger, with each row passed through change."""
    return lambda rng, count: (change(rng, n, row) for n, row in enumerate(ledger(rng, count)))


def described(text: Callable[[random.Random], str]) -> Callable[[random.Random, int], Rows]:
    return changed(lambda rng, _, row: [row[0], text(rng), *row[2:]])


def dated(*formats: str) -> Callable[[random.Random, int], Rows]:
    return changed(lambda rng, _, row: [rng.choice(DAYS).strftime(rng.choice(formats)), *row[1:]])


def grouped(rng: random.Random, _: int, row: list[str]) -> list[str]:
    def written(cents: int) -> str:
        return rng.choice(["${}", "(${})"]).format(f"{cents // 100:,}.{cents % 100:02}")
    return [*row[:3], *(cell and written(in_cents(cell)) for cell in row[3:5]), *row[5:]]


def statement(rng: random.Random, count: int) -> Rows:
    """Each entry balances, so the block ends on the balance that it began with."""
    balance = 500_000
    for row in ledger(rng, count):
        balance += in_cents(row[4]) - in_cents(row[3])
        yield [*row, money(balance)]


def invoice(rng: random.Random, _: int, row: list[str]) -> list[str]:
    quantity, price = rng.randint(1, 500), rng.randint(1, 99_999)
    return [*row[:2], str(quantity), money(price), money(quantity * price), *row[5:]]


def short(rng: random.Random, count: int) -> Rows:
    return ([str(rng.randrange(100)), rng.choice("abcxyz")] for _ in range(count))


def very_wide(rng: random.Random, count: int) -> Rows:
    for _ in range(count):
        yield [cell for _ in range(500)
               for cell in (rng.choice(WORDS), amount(rng), rng.choice(DAYS).isoformat(), rng.choice(ACCOUNTS))]


def paragraph(rng: random.Random) -> str:
    return "\n".join(" ".join(rng.choices(WORDS, k=9)) for _ in range(rng.randint(10, 40)))


ACCOUNTING = 'grouping = ","\nsymbol = "$"\nnegative = "brackets"'
PARTIES = f"values = {NAMES}"
NUMBERED = Table(changed(lambda _, n, row: [*row[:6], f"{REPEAT}{n:05}"]), LEDGER | {"reference": "integer"})
KEYED = Table(changed(lambda _, n, row: [*row[:6], f"INV-{REPEAT}-{n:05}"]))
TABLES = {
    "clean": Table(),
    "utf-16": Table(encoding="utf-16le"),
    "grouped": Table(changed(grouped), keys={"debit": ACCOUNTING, "credit": ACCOUNTING}),
    "month-names": Table(dated("%-d-%b-%y"), keys={"date": 'format = "d-mmm-yy"'}),
    "format-list": Table(dated("%Y-%m-%d", "%d.%m.%Y", "%-d %b %Y"),
                         keys={"date": 'format = ["yyyy-mm-dd", "dd.mm.yyyy", "d mmm yyyy"]'}),
    "non-ascii": Table(described(lambda rng: " ".join(rng.choices(FOREIGN, k=rng.randint(4, 9))))),
    "values": Table(keys={"counterparty": PARTIES, "account": f"values = [{', '.join(ACCOUNTS)}]"}),
    "pattern": Table(keys={"reference": "pattern = 'INV-[0-9]{8}'"}),
    "short-rows": Table(short, {"number": "integer", "letter": "text"}),
    "2000-columns": Table(very_wide, {f"c{n}": ["text", "money", "date", "integer"][n % 4] for n in range(2000)}),
    "multi-line": Table(described(paragraph)),
    "total": Table(rule='kind = "total"\nlabel = "Total"\ncolumns = ["debit", "credit"]',
                   footer=",Total,,{debit},{debit},,\n"),
    "stated": Table(rule="kind = 'stated'\npattern = 'Rows: ([0-9]+)'", footer="Rows: {rows}\n"),
    "balance": Table(rule='kind = "balance"\ndebit = "debit"\ncredit = "credit"'),
    "running-balance": Table(statement, LEDGER | {"balance": "money"},
                             rule='kind = "running-balance"\nbalance = "balance"\n'
                                  'add = ["credit"]\nsubtract = ["debit"]'),
    "one-of": Table(rule='kind = "one-of"\ncolumns = ["debit", "credit"]'),
    "required": Table(keys={"counterparty": PARTIES, "reference": "blank = true"},
                      rule='kind = "required"\ncolumns = ["reference"]\n'
                           'when = { column = "counterparty", is = ["Acme Freight"] }'),
    "formula": Table(changed(invoice),
                     {"date": "date", "item": "text", "quantity": "integer", "price": "money", "amount": "money",
                      "counterparty": "text", "reference": "text"},
                     rule='kind = "formula"\ncheck = "[quantity] * [price] = [amount]"'),
    "sorted": replace(NUMBERED, rule='kind = "sorted"\ncolumn = "reference"'),
    "sequence": replace(NUMBERED, rule='kind = "sequence"\ncolumn = "reference"'),
    "tally": Table(rule='kind = "tally"\nby = "counterparty"'),
    "bare-quotes": Table(described(lambda rng: f'{rng.choice(WORDS)} pipe {rng.randint(1, 48)}" steel')),
    "all-bad": Table(changed(lambda _, n, row: [month_first(row[0]), *row[1:]])),
    "some-bad": Table(changed(lambda _, n, row: row if n % 20 else [month_first(row[0]), *row[1:]])),
    "stray-quotes": Table(described(lambda rng: f'"{rng.choice(WORDS)} pipe steel')),
    "keyed": KEYED,
    "variance": replace(KEYED, rule='kind = "variance"\ncolumn = "debit"\nkey = "reference"\nmax = "20%"'),
}


def write_table(table: Table, directory: Path, size: int, seed: int) -> int:
    """Write data.csv of about size bytes and its schema into directory; return the number of rows."""
    rows: list[list[str]] = []
    lines: list[bytes] = []
    length = 0
    source = table.make(random.Random(seed), BLOCK_ROWS)
    while length < min(size, BLOCK_BYTES) and (entry := list(islice(source, 2))):
        rows += entry
        lines += [csv_line(row).encode(table.encoding) for row in entry]
        length += len(lines[-2]) + len(lines[-1])
    count = max(1, len(rows) * size // length // 2) * 2  # whole entries, which balance
    whole, rest = divmod(count, len(rows))
    (directory / "schema.toml").write_text(table.schema(), encoding="utf-8")
    with (directory / "data.csv").open("wb") as out:
        out.write(csv_line(list(table.columns)).encode(table.encoding))
        for repeat, block in enumerate([b"".join(lines)] * whole + [b"".join(lines[:rest])], 1):
            out.write(block.replace(REPEAT.encode(table.encoding), str(repeat).encode(table.encoding)))
        if table.footer:
            debits = [in_cents(row[3]) for row in rows]
            debit = money(sum(debits) * whole + sum(debits[:rest]))
            out.write(table.footer.format(rows=count, debit=debit).encode(table.encoding))
    return count
