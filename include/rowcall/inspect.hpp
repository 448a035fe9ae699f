#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rowcall/input_source.hpp"
#include "rowcall/run_options.hpp"
#include "rowcall/schema.hpp"

// Read-only views of a schema and of an input, for a client that shows them. Nothing is validated.
namespace rowcall {

/// Whether `schema` has `[output]`, so that `CheckOutputs::clean_csv` gets the converted rows.
bool has_output(const Schema& schema);

/// Receives a row's number, as `Finding::row`, and its cells, which are valid during the call.
using RowVisitor = std::function<void(std::uint64_t row, std::span<const std::string_view> cells)>;

/// Reads `input` as a check with `schema` does, and calls `visit` for each of `row_numbers` that
/// exists, in no fixed order. `row_numbers` is sorted. Returns the header's cells, or none if
/// `input` has no readable table.
std::vector<std::string> read_rows(const InputPtr& input, const Schema& schema,
                                   std::span<const std::uint64_t> row_numbers,
                                   const RowVisitor& visit, const RunOptions& run = {});

/// Up to `max_line_count` lines of `inputs` that are not ASCII when decoded as `encoding`, or their
/// first lines if there are none. They are escaped for display.
std::vector<std::string> preview_encoding(std::span<const InputPtr> inputs,
                                          const std::string& encoding, std::size_t max_line_count);

} // namespace rowcall
