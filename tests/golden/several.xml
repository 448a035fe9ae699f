<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="rowcall">
  <testsuite name="good.csv" tests="1" failures="0" errors="0">
    <properties>
      <property name="schema" value="rowcall.toml" />
      <property name="version" value="VERSION" />
    </properties>
    <testcase classname="good.csv" name="accepted" />
    <system-out>ACCEPTED  good.csv  rows in file 4  rows accepted 4
5 lines = 1 header + 4 rows, confirmed by a second count
  first date  last date
  2026-01-05  2026-02-14
rowcall VERSION, schema rowcall.toml</system-out>
  </testsuite>
  <testsuite name="bad.csv" tests="4" failures="3" errors="0">
    <properties>
      <property name="schema" value="rowcall.toml" />
      <property name="version" value="VERSION" />
    </properties>
    <testcase classname="bad.csv" name="not-allowed: account">
      <failure type="not-allowed" message="account: 1 cell is not &quot;0610&quot; or &quot;1000&quot;">row 4  C4  "610"
"610" would be right as "0610": a spreadsheet drops leading zeros. Format the column as text, and enter the codes again.</failure>
    </testcase>
    <testcase classname="bad.csv" name="bad-date: date">
      <failure type="bad-date" message="date: 2 cells are not a date in yyyy-mm-dd">row 6 (line 7)  A6  "2/14/2026"
row 7 (line 8)  A7  "2/14/2026"
Both read as m/d/yyyy. A spreadsheet rewrites typed dates like this when it saves a CSV.
Format the column as text and type them again, or put this in the column's schema:
  format = ["yyyy-mm-dd", "m/d/yyyy"]</failure>
    </testcase>
    <testcase classname="bad.csv" name="unbalanced: balance of debit and credit per entry">
      <failure type="unbalanced" message="balance of debit and credit per entry: 1 entry does not balance">row 6 (line 7)  entry "J2" has debits of 35.50 and credits of 35.05: a difference of 0.45.
Look for a missing line or a mistyped amount in that entry.</failure>
    </testcase>
    <testcase classname="bad.csv" name="extra-column">
      <system-out>warning: 1 column is not in the schema, and not checked
row 3  F3  "note"
Declare the column, or set extra_columns = "ignore" under [file].</system-out>
    </testcase>
    <system-out>REJECTED  bad.csv  rows in file 4  rows accepted 0
8 lines = 1 title + 1 header + 4 rows + 1 continued + 1 blank, confirmed by a second count
  first date  last date
  2026-01-05  2026-01-05
rowcall VERSION, schema rowcall.toml</system-out>
  </testsuite>
  <testsuite name="absent.csv" tests="1" failures="0" errors="1">
    <properties>
      <property name="schema" value="" />
      <property name="version" value="VERSION" />
    </properties>
    <testcase classname="absent.csv" name="not checked">
      <error message="cannot open absent.csv: No such file or directory" />
    </testcase>
  </testsuite>
</testsuites>
