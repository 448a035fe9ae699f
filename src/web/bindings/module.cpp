// The module's exports, as worker/core.d.ts declares them.
#include <exception>
#include <map>
#include <new>
#include <string>
#include <string_view>

#include <emscripten/bind.h>
#include <emscripten/heap.h>

#include "methods.hpp"

namespace rowcall::web {
namespace {

JsValue make_failure(std::string_view kind, std::string_view message) {
    return make_object({{"failure", make_object({{"kind", kind}, {"message", message}})}});
}

JsValue call_method(const std::string& name, const JsValue& input, const JsValue& host) {
    static const std::map<std::string_view, JsValue (*)(const JsValue&, const JsValue&)> methods = {
        {"listBuiltins", list_builtins},
        {"describeSchema", describe_schema},
        {"writeTemplate", write_template_file},
        {"previewText", preview_text},
        {"draftSchema", update_draft},
        {"checkFiles", check_input_files},
        {"exportFile", export_file},
        {"reconcileFiles", reconcile_files}};
    try {
        return make_object({{"output", methods.at(name)(input, host)}});
    } catch (const std::bad_alloc&) {
        return make_failure("fatal",
                            "The file is too large for this browser's memory. Split it into "
                            "smaller files, or use rowcall's command line.");
    } catch (const std::exception& exception) {
        return make_failure("error", escape_for_display(exception.what()));
    }
}

} // namespace

EMSCRIPTEN_BINDINGS(rowcall) {
    emscripten::function("callMethod", call_method);
    emscripten::function("getHeapSize", emscripten_get_heap_size);
}

} // namespace rowcall::web
