#pragma once

#include <string>
#include <string_view>

#include <kainjow/mustache.hpp>

namespace rowcall {

using TemplateData = kainjow::mustache::data;
using TemplateObject = kainjow::mustache::object;
using TemplateList = kainjow::mustache::list;

/// `text`, or false if it is empty, so that a template can test for it.
inline TemplateData make_optional_text(const std::string& text) {
    return text.empty() ? TemplateData(false) : TemplateData(text);
}

} // namespace rowcall
