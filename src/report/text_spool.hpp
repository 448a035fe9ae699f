#pragma once

#include "rowcall/output.hpp"
#include "util/spill_storage.hpp"

namespace rowcall {

/// Holds text of any length that a report produces early and writes late.
class TextSpool final : public Output {
public:
    void write(std::string_view text) override {
        log_.put(text);
        log_.end_record();
    }

    void copy_to(Output& output) const {
        for (RecordLog::Reader reader(log_); reader.next_record();) {
            output.write(reader.text());
        }
    }

private:
    SpillStorage storage_;
    RecordLog log_{storage_};
};

} // namespace rowcall
