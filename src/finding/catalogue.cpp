// The one table behind messages, `rowcall explain` and docs/findings.md, in the order of
// `FindingCode`.
#include "finding/catalogue.hpp"

namespace rowcall {
namespace {

constexpr std::string_view items =
    R"(column = [{ name = "item" }, { name = "amount", type = "money" }])";
constexpr std::string_view dated =
    R"(column = [{ name = "date", type = "date" }, { name = "item" }])";
constexpr std::string_view totalled =
    R"(column = [{ name = "item" }, { name = "amount", type = "money" }]
rule = [{ kind = "total", label = "Total", columns = ["amount"] }])";
constexpr std::string_view priced =
    R"(column = [{ name = "code" }, { name = "price", type = "money" }]
rule = [{ kind = "variance", column = "price", key = "code", max = "20%" }])";

// clang-format off
constexpr CodeEntry entries[] = {
{FindingCode::empty_file, "empty-file", "[file is|files are] empty",
 "The file has no content, or only blank lines.",
 "Export or send the file again.",
 {items, ""}},
{FindingCode::not_a_table, "not-a-table", "[file is|files are] not a table that rowcall can read",
 "The file is neither CSV text nor an .xlsx workbook, or it is damaged or locked by a password.",
 "Get the table as CSV, or as an .xlsx workbook without a password.",
 {items, "%PDF-1.7\n"}},
{FindingCode::too_large, "too-large", "[part is|parts are] past a limit",
 "A row is over 16 MiB or 16,384 columns, a workbook unpacks to over 4 GiB, or a sum has over 38 digits.",
 "Check that this is the right file and that its lines end; or split it.",
 {items, "item,amount,(and 20,000 more columns)\n"}},
{FindingCode::cut_off, "cut-off", "[line seems|lines seem] to be cut off",
 "The last line has no line end, and either the schema requires one or its last amount has fewer decimals than those above it.",
 "Fetch the file again. If it is whole, add a line end, or set final_newline = false under [file].",
 {"file = { final_newline = true }\n" R"(column = [{ name = "item" }, { name = "amount", type = "money" }])", "item,amount\nInk,1250.00\nPens,12"}},
{FindingCode::too_few_rows, "too-few-rows", "[file has|files have] too few rows",
 "The table has fewer rows than min_rows, which is 1 unless the schema says otherwise.",
 "Check the export's filter and period. If so few rows are fine, lower min_rows under [file].",
 {items, "item,amount\n"}},
{FindingCode::wrong_delimiter, "wrong-delimiter", "[file has|files have] another delimiter than declared",
 "The columns are parted by another character than the schema or --delimiter declares.",
 "Export with the declared delimiter, or change delimiter under [file].",
 {"file = { delimiter = \",\" }\n" R"(column = [{ name = "item" }, { name = "amount", type = "money" }])", "item;amount\nInk,5.00\n"}},
{FindingCode::ambiguous_sheet, "ambiguous-sheet", "[workbook has|workbooks have] several sheets that fit",
 "More than one visible sheet has the header, and rowcall does not choose for you.",
 "Name the sheet with --sheet, or with sheet under [file].",
 {items, "[March]\nitem,amount\nInk,5.00\n[April]\nitem,amount\nPens,2.00\n"}},
{FindingCode::missing_sheet, "missing-sheet", "[sheet is|sheets are] missing",
 "The workbook has no sheet with the declared name.",
 "Rename the sheet, or name the right one with --sheet or with sheet under [file].",
 {"file = { sheet = \"April\" }\n" R"(column = [{ name = "item" }, { name = "amount", type = "money" }])", "[March]\nitem,amount\nInk,5.00\n"}},

{FindingCode::missing_column, "missing-column", "[column is|columns are] missing",
 "The header lacks a column that the schema requires. A near miss is suggested, never taken.",
 "Add or rename the column in the file; or give it an alias, or optional = true, in the schema.",
 {items, "item,net amount\nInk,5.00\n"}},
{FindingCode::duplicate_column, "duplicate-column", "further [header fits|headers fit] this column",
 "Two headers fit one column, so it is not clear which to read.",
 "Rename or remove one of them, or say which is meant with occurrence = 1 or 2.",
 {items, "item,amount,Amount\nInk,5.00,6.00\n"}},
{FindingCode::extra_column, "extra-column", "[column is|columns are] not in the schema, and not checked",
 "The file has a column that the schema does not declare. It is a warning unless extra_columns says otherwise.",
 "Declare the column, or set extra_columns = \"ignore\" under [file].",
 {items, "item,barcode,amount\nInk,4006381333931,5.00\n"}},

{FindingCode::field_count, "field-count", "[row does|rows do] not have the header's columns",
 "A row has more or fewer fields than the header, so its cells may stand under the wrong names.",
 "Put quotation marks around a cell that holds the delimiter, or add the missing fields.",
 {items, "item,amount\nRent,1,250.00\n"}},
{FindingCode::stray_quote, "stray-quote", "[row has|rows have] a stray quotation mark",
 "A quotation mark opens a cell and does not close it properly. Most importers then swallow the rows that follow.",
 "Remove the mark, or double it and quote the whole cell. If this export never quotes cells, set quote = \"none\" under [file].",
 {items, "item,amount\n\"Big stand,100.00\nMonitor 24\",200.00\n"}},
{FindingCode::bare_quote, "bare-quote", "[cell has|cells have] a quotation mark in unquoted text",
 "A quotation mark stands inside a cell that is not quoted. rowcall reads it as a character; some importers do not.",
 "Check that the importer reads it too. If this export never quotes cells, set quote = \"none\" under [file].",
 {items, "item,amount\nMonitor 24\" black,200.00\n"}},
{FindingCode::repeated_header, "repeated-header", "[row repeats|rows repeat] the header",
 "The header stands again among the rows, as when two exports are joined.",
 "Delete the row, or check the exports one by one. If every page repeats it, add a skip pattern under [file].",
 {items, "item,amount\nInk,5.00\nitem,amount\nPens,2.00\n"}},
{FindingCode::row_outside_table, "row-outside-table", "[line reads|lines read] like data but [stands|stand] outside the table",
 "A line above the header, below the footer or on another sheet reads as a row, and would be left out.",
 "Move it into the table. If it is not data, add a skip pattern under [file] that matches it.",
 {items, "Ink,5.00\nitem,amount\nPens,2.00\n"}},
{FindingCode::skipped_row, "skipped-row", "[row is|rows are] valid, yet left out by skip or footer",
 "A skip or footer pattern matches a row that is wholly valid, so real data may be left out.",
 "If the row is data, make the pattern narrower.",
 {"file = { skip = [\"Pending\"] }\n" R"(column = [{ name = "item" }, { name = "amount", type = "money" }])", "item,amount\nPending invoice,900.00\nInk,5.00\n"}},
{FindingCode::total_row, "total-row", "[row looks|rows look] like a total, which would count twice",
 "A total or subtotal stands among the rows. A last row that only happens to equal the sum is a warning.",
 "Delete the row, or declare it with a total rule or a skip pattern.",
 {items, "item,amount\nInk,5.00\nPens,2.00\nTotal,7.00\n"}},
{FindingCode::sample_row, "sample-row", "[row is|rows are] the template's sample",
 "The sample row of the template is still there, as it was written.",
 "Delete the row, or type over it.",
 {items, "item,amount\nSample text,1234.56\nInk,5.00\n"}},

{FindingCode::bad_encoding, "bad-encoding", "[cell has|cells have] bytes that are not {} text",
 "The bytes are not valid in the file's encoding, which is UTF-8 unless declared. They are shown as \\xNN.",
 "Save the file as \"CSV UTF-8\", or name its encoding, such as --encoding windows-1252.",
 {items, "item,amount\nCaf\xE9,5.00\n"}},
{FindingCode::missing_value, "missing-value", "[cell is|cells are] empty",
 "A cell is empty, and its column or a required rule needs a value.",
 "Fill it in. If it may be empty, say so in the schema: blank = true on its column.",
 {items, "item,amount\n,5.00\n"}},
{FindingCode::bad_date, "bad-date", "[cell is|cells are] not {}",
 "The cell is not a day of the calendar in one of the column's formats.",
 "Write it in the declared form, or add its form to the column's format.",
 {dated, "date,item\n1/14/2026,Ink\n"}},
{FindingCode::bad_number, "bad-number", "[cell is|cells are] not {}",
 "The cell is not a number in the declared form, or has more decimals than the column's scale.",
 "Write it in the declared form, or declare the column's decimal, grouping, negative, symbol or scale.",
 {items, "item,amount\nInk,1.200\n"}},
{FindingCode::bad_boolean, "bad-boolean", "[cell is|cells are] not {}",
 "The cell is none of the column's words for true and false.",
 "Use one of those words, or list this one under true_values or false_values.",
 {R"(column = [{ name = "paid", type = "boolean" }])", "paid\nmaybe\n"}},
{FindingCode::out_of_range, "out-of-range", "[cell is|cells are] not {}",
 "The value is below the column's min or above its max. Dates run from 1900 to 2099 unless declared.",
 "Correct the value, or change the column's min or max.",
 {dated, "date,item\n2206-01-05,Ink\n"}},
{FindingCode::not_allowed, "not-allowed", "[cell is|cells are] not {}",
 "The value is not among the column's values. Capitals matter.",
 "Correct the value, or add it to the column's values.",
 {R"(column = [{ name = "type", values = ["sale", "return"] }])", "type\nSale\n"}},
{FindingCode::unknown_code, "unknown-code", "[cell is|cells are] not in {}",
 "The value is not in the master list that the column's lookup names.",
 "Correct the code, or add it to the master list.",
 {R"(column = [{ name = "account", lookup = { file = "other.csv", column = "code" } }])", "account\n610\n", "code\n0610\n1000\n"}},
{FindingCode::bad_pattern, "bad-pattern", "[cell does|cells do] not match {}",
 "The cell does not match the column's pattern from start to end.",
 "Correct the value, or widen the column's pattern.",
 {R"(column = [{ name = "zip", pattern = '\d{5}' }])", "zip\n731\n"}},
{FindingCode::bad_length, "bad-length", "[cell does|cells do] not have {}",
 "The text is shorter than min_length or longer than max_length.",
 "Correct the text, or change the column's min_length or max_length.",
 {R"(column = [{ name = "currency", max_length = 3 }])", "currency\nEURO\n"}},
{FindingCode::padded, "padded", "[cell has|cells have] spaces around the value",
 "The value has spaces around it, and its column has trim = false.",
 "Remove the spaces, or drop trim = false.",
 {R"(column = [{ name = "item", trim = false }])", "item\n Ink\n"}},
{FindingCode::line_break, "line-break", "[cell has|cells have] a line break",
 "The text runs over several lines, and its column has multiline = false.",
 "Put the text on one line, or drop multiline = false.",
 {R"(column = [{ name = "item", multiline = false }, { name = "amount", type = "money" }])", "item,amount\n\"Ink\nblue\",5.00\n"}},
{FindingCode::spreadsheet_error, "spreadsheet-error", "[cell holds|cells hold] a spreadsheet's error instead of a value",
 "The cell holds #N/A, #REF!, #### or the like, or a formula whose result was never stored.",
 "Open the spreadsheet, mend the formula or widen the column, and save it again.",
 {items, "item,amount\nInk,#N/A\n"}},
{FindingCode::mangled_id, "mangled-id", "[cell is a long code|cells are long codes] that a spreadsheet rounded",
 "A spreadsheet took a long code for a number and dropped digits. They cannot be recovered from this file.",
 "Fetch the codes from their source again, into a column formatted as text.",
 {R"(column = [{ name = "barcode" }])", "barcode\n4.00638E+12\n"}},
{FindingCode::control_character, "control-character", "[cell has|cells have] a control character",
 "The text holds a character that is not meant to be shown. It often points to a damaged file or a wrong encoding.",
 "Remove the character, and check the file's encoding. If it belongs there, set raw = true on the column.",
 {items, "item,amount\nInk\x1B,5.00\n"}},
{FindingCode::formula_text, "formula-text", "[cell holds|cells hold] what a spreadsheet would run as a formula",
 "The text starts like a formula, so a spreadsheet that opens the data would run it.",
 "Reword the text so that it starts otherwise. If it belongs there, set raw = true on the column.",
 {items, "item,amount\n=A1,5.00\n"}},
{FindingCode::ambiguous_dates, "ambiguous-dates", "[column|columns] may have day and month the wrong way round",
 "Every date also reads with day and month swapped and then lies closer to the others; or a spreadsheet turned only the ambiguous ones into dates.",
 "Check one date against its source. The form yyyy-mm-dd leaves no doubt.",
 {R"(column = [{ name = "date", type = "date", format = "dd/mm/yyyy" }])", "date\n01/05/2026\n01/06/2026\n"}},

{FindingCode::total_mismatch, "total-mismatch", "control [figure differs|figures differ] from the rows",
 "A total row, a stated figure or an --expect option does not agree with the rows.",
 "Look for rows that are missing, doubled or changed by the difference shown.",
 {totalled, "item,amount\nInk,5.00\nPens,2.00\nTotal,9.00\n"}},
{FindingCode::missing_total, "missing-total", "control [figure is|figures are] missing",
 "The total row or stated figure that a rule needs is not there. The file may have been cut short.",
 "Export the file again, with its totals. If their wording changed, change the rule.",
 {totalled, "item,amount\nInk,5.00\n"}},
{FindingCode::unbalanced, "unbalanced", "[entry does|entries do] not balance",
 "Debits and credits differ in the file, or in one group of a balance rule.",
 "Look for a missing line or a mistyped amount in that entry.",
 {R"(column = [{ name = "entry" }, { name = "amount", type = "money" }]
rule = [{ kind = "balance", amount = "amount", per = "entry" }])", "entry,amount\nJ1,100.00\nJ1,-90.00\n"}},
{FindingCode::running_balance, "running-balance", "[balance does|balances do] not follow from the one before",
 "A balance is not the one before it plus and minus the amounts between.",
 "Look for a missing, doubled or misplaced row at that point.",
 {R"(column = [{ name = "amount", type = "money" }, { name = "balance", type = "money" }]
rule = [{ kind = "running-balance", balance = "balance", add = ["amount"] }])", "amount,balance\n10.00,110.00\n5.00,165.00\n"}},
{FindingCode::variance, "variance", "[value has|values have] moved too far from the baseline",
 "A value differs from that of the same key in the baseline by more than the rule's max.",
 "Confirm the new value with whoever sent it; look for a slipped decimal mark.",
 {priced, "code,price\nA,12.00\n", "code,price\nA,1.20\n"}},
{FindingCode::new_key, "new-key", "[key is|keys are] new since the baseline",
 "The baseline has no row with this key, so its value could not be compared.",
 "Check that it is really new, and not a mistyped old one.",
 {priced, "code,price\nA,1.20\nB,3.00\n", "code,price\nA,1.20\n"}},
{FindingCode::vanished_key, "vanished-key", "[key|keys] of the baseline [is|are] gone",
 "A key of the baseline has no row in this file.",
 "Check that it was dropped on purpose.",
 {priced, "code,price\nA,1.20\n", "code,price\nA,1.20\nB,3.00\n"}},
{FindingCode::duplicate_key, "duplicate-key", "[row repeats|rows repeat] an earlier key",
 "A value, or a set of values, that must be unique stands in an earlier row too.",
 "Delete the doubled row, or correct its key.",
 {R"(column = [{ name = "reference", unique = true }])", "reference\nR1\nR1\n"}},
{FindingCode::one_of, "one-of", "[row does|rows do] not have exactly one of these filled",
 "Of the rule's columns, none or several hold a value other than zero.",
 "Fill exactly one of them, or split the row.",
 {R"(column = [{ name = "debit", type = "money", blank = true }, { name = "credit", type = "money", blank = true }]
rule = [{ kind = "one-of", columns = ["debit", "credit"] }])", "debit,credit\n5.00,5.00\n"}},
{FindingCode::formula, "formula", "[row fails|rows fail] the formula",
 "The comparison of a formula rule is false for this row.",
 "Correct the row. For differences from rounding, give the rule a tolerance.",
 {R"(column = [{ name = "qty", type = "integer" }, { name = "price", type = "money" }, { name = "amount", type = "money" }]
rule = [{ kind = "formula", check = "[qty] * [price] = [amount]" }])", "qty,price,amount\n2,1.20,2.41\n"}},
{FindingCode::out_of_order, "out-of-order", "[row is|rows are] out of order",
 "A value comes before that of the row above it, against a sorted rule.",
 "Check the value for a slip, or sort the file.",
 {R"(column = [{ name = "date", type = "date" }]
rule = [{ kind = "sorted", column = "date" }])", "date\n2026-01-06\n2026-01-05\n"}},
{FindingCode::sequence_gap, "sequence-gap", "[gap|gaps] in the numbers",
 "Numbers are missing between the lowest and the highest of a sequence rule's column.",
 "Find the missing documents, or note why their numbers were not used.",
 {R"(column = [{ name = "invoice", type = "integer" }]
rule = [{ kind = "sequence", column = "invoice" }])", "invoice\n101\n104\n"}},
{FindingCode::not_checked, "not-checked", "[part|parts] of the rule could not be checked",
 "An unreadable cell or an absent column keeps a rule from an answer. rowcall says so instead of showing a false difference.",
 "Mend the other findings, or add the absent column, and check again.",
 {totalled, "item,amount\nInk,five\nTotal,5.00\n"}},
};
// clang-format on

constexpr bool is_in_order() {
    std::size_t index = 0;
    for (const CodeEntry& entry : entries) {
        if (static_cast<std::size_t>(entry.code) != index++) {
            return false;
        }
    }
    return index == static_cast<std::size_t>(FindingCode::not_checked) + 1;
}
static_assert(is_in_order(), "every Code needs its entry, in the order of the enum");

} // namespace

std::span<const CodeEntry> get_catalogue() {
    return entries;
}

} // namespace rowcall
