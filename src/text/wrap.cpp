#include "text/wrap.hpp"

namespace rowcall {

std::string wrap_text(std::string_view text, std::string_view indent) {
    const std::size_t width = 100 - indent.size();
    std::string result;
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find('\n'));
        if (line.size() > width && !line.starts_with(' ')) {
            line = line.substr(0, line.rfind(' ', width));
        }
        result.append(line.empty() ? "" : indent).append(line) += '\n';
        text.remove_prefix(std::min(text.size(), line.size() + 1));
    }
    return result;
}

} // namespace rowcall
