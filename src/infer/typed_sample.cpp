#include "infer/typed_sample.hpp"

#include <algorithm>

namespace rowcall {

std::optional<Decimal> TypedSample::Values::compute_sum() const {
    Decimal sum;
    for (const std::optional<Decimal>& number : numbers) {
        if (!number) {
            return std::nullopt;
        }
        sum += *number;
    }
    return sum;
}

std::vector<TypedSample> make_typed_samples(const DraftModel& model, const Schema& schema) {
    std::vector<TypedSample> samples;
    for (const SampleFile& file : model.files) {
        TypedSample sample{.is_complete = file.line_count <= sample_line_count,
                           .columns = std::vector<TypedSample::Values>(model.columns.size())};
        std::size_t heading_count = 0;
        for (const SampleLine& line : file.lines) {
            heading_count += line.role == LineRole::heading ? 1 : 0;
            if (!line.is_row() || line.ordinal >= sample_line_count) {
                continue;
            }
            ++sample.row_count;
            sample.section_numbers.push_back(heading_count);
            for (std::size_t index = 0; index < model.columns.size(); ++index) {
                const Column& column = schema.columns[index];
                const auto field = model.columns[index].fields[samples.size()];
                const std::string_view text = field ? line.get_text(*field) : "";
                const bool is_blank =
                    text.empty() || std::ranges::contains(column.blank_values, text);
                std::optional<Decimal> number;
                if (line.has_wrong_width || line.has_stray_quote) {
                    number = std::nullopt;
                } else if (is_blank || !field) {
                    number = Decimal{};
                } else if (const auto value =
                               read_value({text, line.kinds[*field]}, column.format)) {
                    number = is_date(column.type()) ? Decimal{value->day} : value->number;
                }
                sample.columns[index].texts.push_back(is_blank ? "" : text);
                sample.columns[index].numbers.push_back(number);
            }
        }
        samples.push_back(std::move(sample));
    }
    return samples;
}

} // namespace rowcall
