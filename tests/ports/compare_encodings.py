"""Usage: compare_encodings.py NATIVE_DIGEST_PROGRAM PORTABLE_DIGEST_PROGRAM

Fails unless the portable build converts each encoding that it has exactly as the native build does,
and has every required one.
"""

import subprocess
import sys

EXHAUSTIVE = "UTF-16 UTF-16BE UTF-32 CP932 EUC-JP GB18030 GBK GB2312 BIG5 CP949 EUC-KR CP1255 CP1258".split()
REQUIRED = ([f"WINDOWS-{number}" for number in range(1250, 1259)]
            + [f"ISO-8859-{number}" for number in range(1, 17) if number != 12]
            + "SHIFT_JIS UTF-16LE LATIN1 WINDOWS-874".split()
            + "CP437 CP850 CP852 CP866 KOI8-R KOI8-U MACINTOSH IBM037 IBM500".split())


def read_digests(program: str, names: list[str]) -> dict[str, str]:
    lines = subprocess.check_output([program, *names], text=True).splitlines()
    return dict(zip(names, (line.split(" ", 1)[1] for line in lines), strict=True))


def main() -> int:
    listed_names = subprocess.check_output(["/usr/bin/iconv", "-l"], text=True).replace("//", "").split()
    required_names = REQUIRED + [f"+{name}" for name in EXHAUSTIVE]
    portable = read_digests(sys.argv[2], sorted({*listed_names, *required_names}))
    available_names = [name for name, digests in portable.items() if digests != "unavailable"]
    native = read_digests(sys.argv[1], available_names)
    missing_names = [name for name in required_names if name not in available_names]
    different_names = [name for name in available_names if portable[name] != native[name]]
    print(f"{len(available_names)} encoding names compared; missing: {missing_names}; different: {different_names}")
    return 1 if missing_names or different_names else 0


if __name__ == "__main__":
    sys.exit(main())
