#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rowcall {

/// A meaning that headers and line labels have in many languages. Terms are only evidence: they
/// decide where the cells alone cannot.
enum class Term : std::uint8_t {
    amount,      ///< names money even beside an identifier word: "account balance"
    weak_amount, ///< names money unless another term applies: "tax", but not "tax code"
    balance,
    debit,
    credit,
    unit_value, ///< prices, rates and percentages, which may have any number of decimals
    quantity,
    identifier, ///< the head noun of a code: "id", "number"
    account,
    reference, ///< identifies one row
    entry,     ///< identifies a journal entry
    party,     ///< free text, or a code that rows share
    category,  ///< "type", "status"
    date,
    time,
    currency,
    sign_marker,
    opening_balance, ///< a line label
    closing_balance, ///< a line label
    row_count,       ///< a line label
    placeholder,     ///< a cell that has no value yet
};

/// The words of `text`, case-folded, with camel case split and punctuation removed.
std::vector<std::string> split_words(std::string_view text);

/// Whether `text` contains a word or phrase for `term`.
bool has_term(std::string_view text, Term term);

/// Whether the header `name` says that its column holds money.
bool has_money_name(std::string_view name);
/// Whether the header `name` says that its column holds codes.
bool has_identifier_name(std::string_view name);

} // namespace rowcall
