#pragma once

#include <string>
#include <string_view>

namespace rowcall {

/// The destination of a report, a workbook or clean CSV. Writes arrive in order, one at a time.
class Output {
public:
    virtual ~Output() = default;

    virtual void write(std::string_view bytes) = 0;
};

/// Collects the output in memory.
class StringOutput : public Output {
public:
    void write(std::string_view bytes) override { text_ += bytes; }
    const std::string& get_text() const { return text_; }

private:
    std::string text_;
};

} // namespace rowcall
