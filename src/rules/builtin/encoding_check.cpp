#include <algorithm>

#include <fmt/format.h>

#include "rules/builtin/builtin_checks.hpp"

namespace rowcall {
namespace {

class EncodingCheck : public BatchConsumer {
public:
    explicit EncodingCheck(const Schema& schema) : schema_(schema) {}

    void start(const TableReader& table) override { table_ = &table; }

    void finish(FindingStore& store, Result& /*result*/) override {
        const auto is_checked = [](const Column& column) {
            return column.type() == Type::text && !column.allows(FindingCode::garbled_text);
        };
        if (!table_->has_utf8_bytes || !table_->has_utf8_bytes() ||
            !std::ranges::any_of(schema_.columns, is_checked)) {
            return;
        }
        // A text column that allows garbled text may hold all the evidence.
        const bool is_exempt = std::ranges::any_of(schema_.columns, [](const Column& column) {
            return column.type() == Type::text && column.allows(FindingCode::garbled_text);
        });
        for (std::size_t id = 0; id < store.get_group_count(); ++id) {
            if (store.summary(id).code == FindingCode::garbled_text) {
                return;
            }
        }
        store.add({.code = FindingCode::garbled_text,
                   .severity = is_exempt ? Severity::warning : Severity::error,
                   .detail = fmt::format(
                       "The file is in UTF-8, but {} is declared, which garbles its letters. "
                       "Remove encoding under [file], or check with --encoding utf-8.",
                       schema_.file.encoding)});
    }

private:
    const Schema& schema_;
    const TableReader* table_ = nullptr;
};

} // namespace

std::unique_ptr<BatchConsumer> make_encoding_check(const Schema& schema) {
    return std::make_unique<EncodingCheck>(schema);
}

} // namespace rowcall
