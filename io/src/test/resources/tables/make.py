"""Writes the Excel and Parquet files beside it, all of the table in clean.csv, as other programs write them.

Needs pandas, pyarrow, duckdb, polars and openpyxl. Run it in this folder.
"""
import datetime as dt
import decimal
import random
import shutil
import zipfile

import duckdb
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.utils.datetime import CALENDAR_MAC_1904

random.seed(1)
ROWS = 40
frame = pd.DataFrame({
    "count": [random.randint(-5000, 5000) for _ in range(ROWS)],
    "size": [None if i % 7 == 3 else round(random.gauss(0, 30), 4) for i in range(ROWS)],
    "price": [decimal.Decimal(random.randint(1, 900000)) / 100 for _ in range(ROWS)],
    "town": [None if i == 5 else random.choice(["Zürich", "São Paulo", "Oslo"]) for i in range(ROWS)],
    "sold": [random.choice([True, False]) for _ in range(ROWS)],
    "day": [dt.date(1965, 1, 1) + dt.timedelta(days=random.randint(0, 22000)) for _ in range(ROWS)],
    "seen": [dt.datetime(2021, 1, 1) + dt.timedelta(seconds=random.randint(0, 10**8)) for _ in range(ROWS)],
    "batch": [1 + 3 * (i // 10) for i in range(ROWS)],
})
frame.assign(sold=frame.sold.map({True: "true", False: "false"})).to_csv("clean.csv", index=False)

for codec in ["snappy", "gzip", "zstd", "lz4", None]:
    frame.to_parquet(f"pandas-{codec or 'plain'}.parquet", compression=codec, index=False)
typed = frame.astype({"town": "category", "size": "float32", "batch": "uint8", "seen": "datetime64[ns]"})
typed.set_index(pd.Index([i * i for i in range(ROWS)])).to_parquet("pandas-index-category-float.parquet")

# Another table, so it lies outside this folder: the same clock times, in a zone.
frame[["seen"]].assign(seen=frame.seen.dt.tz_localize("-07:00")).to_parquet("../zoned.parquet", index=False)

arrow = pa.Table.from_pandas(frame, preserve_index=False)
pq.write_table(arrow, "pages-v2.parquet", data_page_version="2.0", use_dictionary=False, row_group_size=25,
               data_page_size=64, write_batch_size=8, write_page_checksum=True, store_schema=False,
               column_encoding={"count": "DELTA_BINARY_PACKED", "size": "BYTE_STREAM_SPLIT", "town": "DELTA_BYTE_ARRAY"})
pq.write_table(arrow.add_column(1, "tags", pa.array([[i, i] for i in range(ROWS)])), "with-list.parquet")

# Spark's layout: a folder for each value of a column, INT96 times, decimals as integers, and marker files.
shutil.rmtree("parts", ignore_errors=True)
pq.write_to_dataset(arrow.replace_schema_metadata(), "parts", partition_cols=["batch"], use_deprecated_int96_timestamps=True,
                    basename_template="part-{i}.snappy.parquet")
open("parts/_SUCCESS", "w").close()

duckdb.sql("copy (select * replace (price::decimal(12, 2) as price) from 'clean.csv') to 'duckdb.parquet'")

frame.astype({"price": float}).to_excel("pandas.xlsx")

book = openpyxl.Workbook()
book.epoch = CALENDAR_MAC_1904
book.active.title = "Read me"
book.active["A1"] = "The figures are on the next sheet"
sheet = book.create_sheet("Sales 2021")
sheet["B1"] = "Sales by town"
for i, row in enumerate([list(frame.columns)] + frame.astype(object).where(frame.notna(), None).values.tolist()):
    for j, value in enumerate(row):
        sheet.cell(i + 3, j + 2, value)
    sheet.cell(i + 3, 4).number_format = '#,##0.00 "USD";[Red]-#,##0.00'
    sheet.cell(i + 3, 7).number_format = "dd/mm/yyyy"
sheet.cell(ROWS + 4, 2, "Total")
sheet.cell(ROWS + 4, 4, f"=SUM(D4:D{ROWS + 3})")
book.save("report.xlsx")

pl.from_arrow(arrow).write_parquet("polars.parquet")

rows = frame.astype(object).where(frame.notna(), None).values.tolist()

# A merged title and footnote, a header of two levels, and one cell for each run of a batch.
book = openpyxl.Workbook()
sheet = book.active
groups = ["count", "Goods", None, None, None, "When", None, "batch"]
for row in [["Sales by town"], groups, list(frame.columns), *rows, ["Source: the shop's own books"]]:
    sheet.append(row)
for cells in ["A1:H1", "A2:A3", "B2:E2", "F2:G2", "H2:H3", "A44:H44", *(f"H{top}:H{top + 9}" for top in range(4, 44, 10))]:
    sheet.merge_cells(cells)
book.save("merged.xlsx")

book = openpyxl.Workbook(iso_dates=True)
for row in [list(frame.columns), *rows]:
    book.active.append(row)
book.save("iso-dates.xlsx")

# Strict Open XML has ISO dates, and other namespaces.
with zipfile.ZipFile("iso-dates.xlsx") as usual, zipfile.ZipFile("strict.xlsx", "w", zipfile.ZIP_DEFLATED) as strict:
    for name in usual.namelist():
        part = usual.read(name)
        for space in b"spreadsheetml", b"officeDocument":
            part = part.replace(b"schemas.openxmlformats.org/" + space + b"/2006", b"purl.oclc.org/ooxml/" + space)
        strict.writestr(name, part)

book = openpyxl.Workbook()
rich = CellRichText(TextBlock(InlineFont(b=True), "bold"), " and plain")
book.active.append(["took", "day", "early", "note"])
book.active.append([dt.timedelta(seconds=5664), 20200131, dt.date(1900, 2, 28), rich])
book.active.append([dt.timedelta(seconds=92064), 20201201, dt.date(1900, 3, 1), "=1+1"])
book.active.append([dt.timedelta(days=70), 20210203, dt.time(14, 30), "a_x000D_b"])
book.save("../cells.xlsx")

pq.write_table(pa.table({"region": ["EU", "NA", None]}), "../regions.parquet")
