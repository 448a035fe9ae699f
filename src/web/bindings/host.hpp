#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "js_value.hpp"
#include "rowcall/input_source.hpp"
#include "rowcall/output.hpp"
#include "rowcall/run_options.hpp"

// The core's inputs, outputs and progress over `host`, an instance of Host in worker/host.ts.
namespace rowcall::web {

/// Reads the File `file` in blocks, so that it is never in memory as a whole.
InputPtr open_browser_file(const JsValue& host, const JsValue& file, std::string name);
InputPtr open_browser_file(const JsValue& host, const JsValue& file);
std::vector<InputPtr> open_browser_files(const JsValue& host, const JsValue& files);

RunOptions make_run_options(const JsValue& host);

/// Appends to the Blob that `host` collects as `name`.
class BlobOutput : public Output {
public:
    BlobOutput(JsValue host, const char* name) : host_(std::move(host)), name_(name) {}

    void write(std::string_view bytes) override;

private:
    JsValue host_;
    JsValue name_;
};

} // namespace rowcall::web
