"""Write a minimal .xlsx of one sheet, with shared strings and typed cells as a spreadsheet saves them."""

import datetime as dt
import io
import zipfile
from collections.abc import Iterable, Sequence
from xml.sax.saxutils import escape, quoteattr

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
STYLES = (
    f'<styleSheet {MAIN}><fonts><font/></fonts><fills><fill><patternFill/></fill></fills>'
    '<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs>'
    '<cellXfs><xf numFmtId="0"/><xf numFmtId="14" applyNumberFormat="1"/></cellXfs></styleSheet>'
)
Cell = str | int | float | dt.date


def cell_xml(ref: str, value: Cell, strings: dict[str, int]) -> str:
    if isinstance(value, str):
        return value and f'<c r="{ref}" t="s"><v>{strings.setdefault(value, len(strings))}</v></c>'
    if isinstance(value, dt.date):
        return f'<c r="{ref}" s="1"><v>{(value - dt.date(1899, 12, 30)).days}</v></c>'
    return f'<c r="{ref}"><v>{value!r}</v></c>'


def sheet_xml(rows: Iterable[Sequence[Cell]], strings: dict[str, int]) -> str:
    body = "".join(
        f'<row r="{n}">'
        + "".join(cell_xml(f"{chr(65 + i)}{n}", value, strings) for i, value in enumerate(row))
        + "</row>"
        for n, row in enumerate(rows, 1)
    )
    return f"<worksheet {MAIN}><sheetData>{body}</sheetData></worksheet>"


def relations(targets: list[tuple[str, str]]) -> str:
    body = "".join(f'<Relationship Id="rId{n}" Type="{RELATION}/{kind}" Target="{target}"/>'
                   for n, (kind, target) in enumerate(targets, 1))
    return f'<Relationships xmlns="{PACKAGE}/relationships">{body}</Relationships>'


def build_workbook(name: str, rows: Iterable[Sequence[Cell]]) -> bytes:
    strings: dict[str, int] = {}
    inner = [("worksheet", "worksheets/sheet1.xml", sheet_xml(rows, strings))]
    shared = "".join(f'<si><t xml:space="preserve">{escape(text)}</t></si>' for text in strings)
    inner += [("sharedStrings", "sharedStrings.xml", f"<sst {MAIN}>{shared}</sst>"),
              ("styles", "styles.xml", STYLES)]
    overrides = "".join(f'<Override PartName="/xl/{path}" ContentType="{TYPE}.{kind}+xml"/>'
                        for kind, path, _ in [("sheet.main", "workbook.xml", ""), *inner])
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types"><Default Extension="rels" '
        f'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{overrides}</Types>',
        "_rels/.rels": relations([("officeDocument", "xl/workbook.xml")]),
        "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{RELATION}">'
        f'<sheets><sheet name={quoteattr(name)} sheetId="1" r:id="rId1"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": relations([(kind, path) for kind, path, _ in inner]),
        **{f"xl/{path}": xml for _, path, xml in inner},
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, xml in parts.items():
            archive.writestr(path, '<?xml version="1.0" encoding="UTF-8"?>' + xml)
    return packed.getvalue()
