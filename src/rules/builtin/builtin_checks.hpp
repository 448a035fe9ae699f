#pragma once

#include <memory>

#include "rules/batch_consumer.hpp"

// The checks across rows that need no rule in the schema.

namespace rowcall {

/// Missing, doubled and extra columns, and header cells that are not text.
std::unique_ptr<BatchConsumer> make_header_check(const Schema& schema);
/// Title lines, footer lines and other sheets that hold data.
std::unique_ptr<BatchConsumer> make_outside_line_check(const Schema& schema);
/// An amount that its comma splits into the next column.
std::unique_ptr<BatchConsumer> make_split_amount_check(const Schema& schema);
/// A file that ends in the middle of its last row.
std::unique_ptr<BatchConsumer> make_cut_off_check(const Schema& schema);
/// The keys of `FileOptions::exact`. It must finish after the header check.
std::unique_ptr<BatchConsumer> make_exact_layout_check(const Schema& schema);
/// Fills `Result::currencies`.
std::unique_ptr<BatchConsumer> make_currency_totals(const Schema& schema);
/// Dates whose day and month may have changed places.
std::unique_ptr<BatchConsumer> make_date_order_check(const Schema& schema);
/// A number column with several currencies, or with percentages beside plain numbers.
std::unique_ptr<BatchConsumer> make_notation_check(const Schema& schema);
/// Date cells among the other values of a text column.
std::unique_ptr<BatchConsumer> make_converted_date_check(const Schema& schema);
/// Cells merged across rows. It also counts hidden rows.
std::unique_ptr<BatchConsumer> make_sheet_layout_check(const Schema& schema);
/// A UTF-8 file under another declared encoding, where no single cell shows that.
std::unique_ptr<BatchConsumer> make_encoding_check(const Schema& schema);
/// Dates without a year that do not fit into the one `year` that the schema declares.
std::unique_ptr<BatchConsumer> make_new_year_check(const Schema& schema);

} // namespace rowcall
