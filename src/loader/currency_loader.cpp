#include "loader/currency_loader.hpp"

#include <fmt/format.h>

namespace rowcall {

void link_currency(const ConfigNode& table, ColumnIndex index, Schema& schema) {
    const ConfigNode* currency = table.find("currency");
    if (currency == nullptr) {
        return;
    }
    currency->reject_unknown_keys({"column"}, "currency");
    Column& column = schema.columns[index];
    column.currency = schema.get_column_index(currency->get_required("column"));
    if (const Column& codes = schema.columns[*column.currency]; codes.type() != Type::text) {
        currency->fail(fmt::format("the column {} must be of the type currency or text",
                                   quote_text(codes.name)));
    }
    column.has_currency_scale = table.find("scale") == nullptr;
    if (column.has_currency_scale) {
        column.format.number.scale.reset();
    }
}

void limit_impact_to_one_currency(Schema& schema) {
    std::vector<ColumnIndex>& impact = schema.file.impact;
    const auto currency = impact.empty() ? std::nullopt : schema.columns[impact.front()].currency;
    std::erase_if(impact,
                  [&](ColumnIndex index) { return schema.columns[index].currency != currency; });
}

} // namespace rowcall
