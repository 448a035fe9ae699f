#include "rowcall/result.hpp"

#include <numeric>

#include <fmt/format.h>

#include "finding/finding_store.hpp"
#include "value/spreadsheet.hpp"

namespace rowcall {
namespace {

void visit_listed(const FindingStore& store, std::span<const FindingGroup> causes,
                  const Result::FindingVisitor& visit, std::uint64_t max_count = UINT64_MAX) {
    std::uint64_t left =
        std::transform_reduce(causes.begin(), causes.end(), std::uint64_t{0}, std::plus(),
                              [](const FindingGroup& cause) { return cause.listed; });
    left = std::min(left, max_count);
    if (left > 0) {
        store.read(causes, [&](const Finding& finding) {
            visit(finding);
            return --left > 0;
        });
    }
}

} // namespace

std::string Finding::cell() const {
    if (!field || row == 0) {
        return {};
    }
    const fmt::format_int number(row);
    return format_column_letters(*field).append(number.data(), number.size());
}

void Result::for_each_finding(const FindingVisitor& visit, std::uint64_t max_count) const {
    visit_listed(*store, causes, visit, max_count);
}

void Result::for_each_finding(const FindingGroup& cause, const FindingVisitor& visit) const {
    visit_listed(*store, {&cause, 1}, visit);
}

void Result::for_each_skipped(
    const std::function<void(std::uint64_t, std::string_view)>& visit) const {
    store->read_skipped(visit);
}

} // namespace rowcall
