#include "export/row_writer.hpp"

#include "export/clean_csv.hpp"
#include "export/conversion/output_converter.hpp"

namespace rowcall {

std::unique_ptr<BatchConsumer> make_row_writer(const Plan& plan, Output* output,
                                               std::size_t file_count) {
    if (plan.schema().output) {
        return std::make_unique<OutputConverter>(plan, output, file_count);
    }
    return output != nullptr ? std::make_unique<CleanCsv>(plan.schema(), *output) : nullptr;
}

} // namespace rowcall
