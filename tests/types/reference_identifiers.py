"""Prints generated identifiers with python-stdnum's verdict, as lines of: type, value, 1 or 0."""
import importlib
import random
import re
import string
from collections.abc import Callable, Iterator

RANDOM = random.Random(1)
ALPHANUMERIC = string.digits + string.ascii_uppercase
# In a shape, # is a digit, @ a letter, ? either, and < a small digit, which makes a date likely.
ALPHABETS = {"#": string.digits, "@": string.ascii_uppercase, "?": ALPHANUMERIC, "<": "012"}
VAT_SHAPES = """
    ATU######## BE########## BG######### BG##<#<##### CHE#########MWST CHE#########TVA CY########@ CZ########
    CZ##<#<#### CZ6######## CZ##<#<##### DE######### DK######## EE######### EL######### ES########@ ES@#######?
    ESK#######@ ESY#######@ FI######## FR########### FR??######### FR##000###### GB######### GB############
    GBGD### GBHA### GBGD8888##### XI######### HR########### HU######## IE#######@ IE#######@@ IE#@#####@
    IE#+#####@ IT#######0### IT########### LT#######1# LT##########1# LU######## LV########### LV<#<###<####
    MT######## NL#########B## PL########## PT######### RO#### RO######## RO########## RO###<#<#######
    SE##########01 SI######## SK########## SK##<#<#####
""".split()

iban, bic, ean, eu_vat, gb_vat, ch_vat, numdb = (
    importlib.import_module(f"stdnum.{name}") for name in ("iban", "bic", "ean", "eu.vat", "gb.vat", "ch.vat", "numdb")
)


def fill_shape(shape: str) -> str:
    return "".join(RANDOM.choice(ALPHABETS.get(character, character)) for character in shape)


def generate_mutations(value: str) -> Iterator[str]:
    """Yields `value` with a character replaced, swapped, removed and added, after its first two."""
    index = RANDOM.randrange(2, len(value) - 1)
    head, tail = value[:index], value[index:]
    yield head + RANDOM.choice(string.digits) + tail[1:]
    yield head + RANDOM.choice(string.ascii_uppercase) + tail[1:]
    yield head + tail[1] + tail[0] + tail[2:]
    yield head + tail[1:]
    yield head + RANDOM.choice(ALPHANUMERIC) + tail


def generate_values(shape: str, is_valid: Callable[[str], bool], valid_count: int) -> Iterator[str]:
    """Yields `valid_count` valid values of `shape`, their mutations, and as many random values."""
    for _ in range(valid_count):
        yield fill_shape(shape)
        value = fill_shape(shape)
        while not is_valid(value):
            value = fill_shape(shape)
        yield value
        yield from generate_mutations(value)


def is_valid_vat(value: str) -> bool:
    module = {"GB": gb_vat, "CH": ch_vat}.get(value[:2], eu_vat)
    # stdnum restores lost leading zeros; rowcall corrects nothing.
    return bool(module.is_valid(value)) and module.compact(value) in (value, value[2:])


def is_valid_iban(value: str) -> bool:
    # ISO 13616 allows only these check digits. National check digits are not verified.
    return value[2:4].isdigit() and 2 <= int(value[2:4]) <= 98 and bool(iban.is_valid(value, check_country=False))


def generate_ibans() -> Iterator[str]:
    for _, country, _, properties, _ in numdb.get("iban").prefixes:
        runs = re.findall(r"(\d+)!(\w)", properties["bban"])
        shape = "".join({"n": "#", "a": "@", "c": "?"}[kind] * int(count) for count, kind in runs)
        for _ in range(10):
            account = country + "00" + fill_shape(shape)
            for variant in (account, *generate_mutations(account)):
                value = country + iban.calc_check_digits(variant) + variant[4:]
                yield value
                yield next(generate_mutations(value))


def print_verdicts(type_name: str, values: Iterator[str], is_valid: Callable[[str], bool]) -> None:
    for value in values:
        print(type_name, value, int(is_valid(value)))


def main() -> None:
    print_verdicts("iban", generate_ibans(), is_valid_iban)
    for shape in ("@@@@FR??", "@@@@DE?????"):
        print_verdicts("bic", generate_values(shape, bic.is_valid, 50), bic.is_valid)
    for length in (8, 12, 13, 14):
        print_verdicts("gtin", generate_values("#" * length, ean.is_valid, 50), ean.is_valid)
    for shape in VAT_SHAPES:
        values = generate_values(shape, is_valid_vat, 12)
        # Latvian personal codes that start with 32 are newer than this version of stdnum.
        print_verdicts("vat-id", (value for value in values if not value.startswith("LV32")), is_valid_vat)


if __name__ == "__main__":
    main()
