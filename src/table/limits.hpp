#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "finding/pending_finding.hpp"

namespace rowcall {

constexpr std::size_t max_row_size = 16 << 20;
constexpr std::uint64_t max_unpacked_size = std::uint64_t{4} << 30;
constexpr std::uint64_t max_sheet_rows = 1'048'576;

[[noreturn]] inline void refuse_long_row() {
    throw FatalInputError(FindingCode::too_large, "A row is longer than the limit of 16 MiB.");
}

[[noreturn]] inline void refuse_wide_row() {
    throw FatalInputError(FindingCode::too_large,
                          "A row has more than the limit of 16,384 columns.");
}

[[noreturn]] inline void refuse_unpacked_size() {
    throw FatalInputError(FindingCode::too_large,
                          "The workbook unpacks to more than the limit of 4 GiB.");
}

[[noreturn]] inline void refuse_damaged(std::string_view how) {
    throw FatalInputError(FindingCode::not_a_table,
                          "The workbook is damaged: " + std::string(how) + ".");
}

} // namespace rowcall
