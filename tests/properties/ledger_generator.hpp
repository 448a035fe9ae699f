#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "properties/random_generator.hpp"
#include "rowcall/result.hpp"

namespace rowcall::test {

using Cells = std::vector<std::string>;

/// "-1234.50"
std::string amount_of(std::int64_t cents);

/// A valid table in a random layout. It is written without any of rowcall's code.
class LedgerGenerator {
public:
    enum Field : std::uint8_t { date, id, kind, memo, amount };

    explicit LedgerGenerator(RandomGenerator& random);

    std::string schema() const;
    /// The file. Afterwards `lines` and `row_numbers` describe it.
    std::string csv(RandomGenerator& random);
    /// The same cells as text, in the same rows and columns as in the last `csv`.
    std::string workbook() const;
    std::string total() const { return amount_of(cents_); }

    std::vector<Cells> rows; ///< by Field; a test may modify them
    std::string clean;       ///< what --output must write
    LineCounts lines;
    std::vector<std::uint64_t> row_numbers;

private:
    void add_row(RandomGenerator& random);
    std::string written_date(int month, int day) const;
    std::string written_amount(std::int64_t cents) const;
    Cells in_file_order(const Cells& cells) const;
    std::string line_of(const Cells& cells, RandomGenerator& random) const;
    std::string encoded(const std::string& text, RandomGenerator& random) const;

    char delimiter_;
    std::string encoding_;
    std::string date_format_;
    std::string decimal_;
    std::string grouping_;
    std::string negative_;
    std::string symbol_;
    bool untidy_; ///< padding and needless quotation marks
    std::vector<Field> order_ = {date, id, kind, memo, amount};
    std::int64_t cents_ = 0;
    std::vector<Cells> sheet_;
};

} // namespace rowcall::test
