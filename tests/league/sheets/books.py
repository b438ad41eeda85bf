"""Workbooks written by other libraries than the one that reads them."""

import io

import openpyxl
import pandas as pd


def xlsx(tabs, change=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    if change:
        change(book)
    book.save(content := io.BytesIO())
    return content.getvalue()


def ods(tabs):
    with pd.ExcelWriter(content := io.BytesIO(), engine="odf") as book:
        for name, rows in tabs.items():
            pd.DataFrame(rows).to_excel(book, sheet_name=name, header=False, index=False)
    return content.getvalue()
