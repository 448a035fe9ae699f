#pragma once

#include <optional>
#include <span>
#include <vector>

#include "infer/typed_sample.hpp"

// Each function probes candidates on the samples, and adds to `model` what they bear out.

namespace rowcall {

using TypedSamples = std::span<const TypedSample>;

/// The columns whose amounts move a balance.
struct Movement {
    std::vector<std::size_t> added;
    std::vector<std::size_t> subtracted;
};

/// Adds `sign` to unsigned amounts beside a debit/credit marker, and applies it to `samples`.
void propose_signs(DraftModel& model, std::span<TypedSample> samples);
/// Adds `currency` to amounts in several currencies.
void propose_currencies(DraftModel& model, TypedSamples samples);

/// Returns the movement of the running balance, if there is one.
std::optional<Movement> propose_running_balance(DraftModel& model, TypedSamples samples);
void propose_balance(DraftModel& model, TypedSamples samples);
void propose_unique_keys(DraftModel& model, TypedSamples samples);
/// Adds a `total` rule and `stated` rules. Returns the total row of each file, if it has that rule.
std::vector<const SampleLine*> propose_control_rules(DraftModel& model, const Schema& schema,
                                                     TypedSamples samples,
                                                     const std::optional<Movement>& movement);

/// The indexes of the first `max_count` columns that all files have and that satisfy `predicate`.
template <class Predicate>
std::vector<std::size_t> select_columns(const DraftModel& model, Predicate predicate,
                                        std::size_t max_count = 12) {
    std::vector<std::size_t> indexes;
    for (std::size_t index = 0; index < model.columns.size() && indexes.size() < max_count;
         ++index) {
        if (!model.columns[index].is_optional() && predicate(model.columns[index])) {
            indexes.push_back(index);
        }
    }
    return indexes;
}

std::vector<std::string> get_column_names(const DraftModel& model,
                                          std::span<const std::size_t> indexes);
/// The pair of columns that are named like a debit and a credit, in that order.
std::optional<std::pair<std::size_t, std::size_t>> find_debit_and_credit(const DraftModel& model);

} // namespace rowcall
