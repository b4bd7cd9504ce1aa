"""Workbooks. python-calamine reads the values of XLSX and ODS, and xlrd reads XLS.

calamine tells nothing of errors, unsaved formulas or hidden rows, and it makes room for every cell
up to the farthest. So a scan of the XML comes first, to note those things and to keep the limits.
"""
