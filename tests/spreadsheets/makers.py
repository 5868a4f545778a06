"""Builds the files that teachers save."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl
from openpyxl.styles import Font


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(rows=None, *, bold=(), hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, lines in (sheets or {"Sheet1": rows}).items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for line in lines:
            sheet.append(line)
        for number in bold:
            for cell in sheet[number]:
                cell.font = Font(bold=True)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def archive(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in parts.items():
            file.writestr(name, text)
    return content.getvalue()


def edited(content, old, new):
    """Return a workbook with a change to its XML."""
    with zipfile.ZipFile(io.BytesIO(content)) as file:
        parts = {name: file.read(name).decode() for name in file.namelist()}
    assert any(old in text for text in parts.values())
    return archive({name: text.replace(old, new) for name, text in parts.items()})


def word_document(lines=(), rows=()):
    def paragraph(text):
        runs = "<w:r><w:tab/></w:r>".join(
            f"<w:r><w:t>{escape(part)}</w:t></w:r>" for part in text.split("\t")
        )
        return f"<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>{runs}</w:p>"

    table = "".join(
        f"<w:tr>{''.join(f'<w:tc>{paragraph(cell)}</w:tc>' for cell in row)}</w:tr>" for row in rows
    )
    body = f"<w:body>{''.join(map(paragraph, lines))}<w:tbl>{table}</w:tbl></w:body>"
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return archive({"word/document.xml": f'<w:document xmlns:w="{space}">{body}</w:document>'})


def open_spreadsheet(rows, repeats=1):
    def line(row):
        cells = "".join(f"<t:table-cell><x:p>{escape(cell)}</x:p></t:table-cell>" for cell in row)
        padding = '<t:table-cell t:number-columns-repeated="16380"/>'
        return f'<t:table-row t:number-rows-repeated="{repeats}">{cells}{padding}</t:table-row>'

    spaces = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for short, name in {"o": "office", "t": "table", "x": "text"}.items()
    )
    empty = '<t:table-row t:number-rows-repeated="1048000"><t:table-cell/></t:table-row>'
    sheet = f'<t:table t:name="Sheet1">{"".join(map(line, rows))}{empty}</t:table>'
    body = f"<o:body><o:spreadsheet>{sheet}</o:spreadsheet></o:body>"
    return archive({"content.xml": f"<o:document-content {spaces}>{body}</o:document-content>"})


def web_page(rows):
    body = "\n".join(f"<tr>{''.join(f' <td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows)
    return f"<html><head><style>td {{ color: red }}</style></head><table>{body}</table></html>".encode()


def ods(*sheets):
    """Return a LibreOffice workbook, from the XML of each sheet's rows."""
    tables = "".join(f'<t:table t:name="S{n}">{rows}</t:table>' for n, rows in enumerate(sheets, 1))
    body = f"<o:body><o:spreadsheet>{tables}</o:spreadsheet></o:body>"
    return archive(
        {"content.xml": f'<o:document-content xmlns:o="o" xmlns:t="t">{body}</o:document-content>'}
    )


def ods_row(*cells, rows=1, columns=1):
    cell = f'<t:table-cell t:number-columns-repeated="{columns}"><t:p>{{}}</t:p></t:table-cell>'
    return f'<t:table-row t:number-rows-repeated="{rows}">{"".join(map(cell.format, cells))}</t:table-row>'


def docx(body, doctype=""):
    document = f'{doctype}<w:document xmlns:w="w"><w:body>{body}</w:body></w:document>'
    return archive({"word/document.xml": document})


def xlsx(*sheets, strings=(), styles=""):
    """Return an Excel workbook, from the XML of each sheet's rows."""
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml"
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    numbers = range(1, len(sheets) + 1)
    types = (
        f'<Override PartName="/xl/workbook.xml" ContentType="{kind}.sheet.main+xml"/>'
        f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}.sharedStrings+xml"/>'
    )
    names = "".join(f'<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>' for n in numbers)
    links = "".join(
        f'<Relationship Id="r{n}" Type="{office}/worksheet" Target="worksheets/{n}.xml"/>' for n in numbers
    )
    parts = {
        "[Content_Types].xml": f"<Types>{types}</Types>",
        "xl/workbook.xml": f'<workbook {main} xmlns:r="{office}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/sharedStrings.xml": f"<sst {main}>{''.join(f'<si>{text}</si>' for text in strings)}</sst>",
    }
    if styles:
        parts["xl/styles.xml"] = f"<styleSheet {main}>{styles}</styleSheet>"
    for n, rows in zip(numbers, sheets, strict=True):
        parts[f"xl/worksheets/{n}.xml"] = f"<worksheet {main}><sheetData>{rows}</sheetData></worksheet>"
    return archive(parts)


def xlsx_row(number, text, column="A"):
    return f'<row r="{number}"><c r="{column}{number}" t="inlineStr"><is><t>{text}</t></is></c></row>'
