#pragma once

#include <map>
#include <memory>
#include <vector>

#include "convert/conversion_plan.hpp"
#include "rowcall/checker.hpp"
#include "rules/baseline.hpp"

namespace rowcall {

class Plan;

/// The content of the files that a schema refers to.
struct ReferenceData {
    MasterLists master_lists;
    std::map<std::size_t, std::shared_ptr<const Baseline>> baselines; ///< by rule index
    std::shared_ptr<const Plan> output_plan; ///< of the destination of `[output]`
};

/// A `further` pass over a file only collects figures, so it omits the second count.
enum class Pass : std::uint8_t { first, further };

/// A schema and options, compiled once for any number of files.
class Plan : public ConversionPlan {
public:
    /// `references` must cover every lookup and variance rule of `schema`; see `load_references`.
    Plan(Schema schema, CheckOptions options, ReferenceData references = {},
         Pass pass = Pass::first);

    Pass pass() const { return pass_; }
    const CheckOptions& options() const { return options_; }
    const ReferenceData& get_references() const { return references_; }
    /// The plan of the `[output]` destination, or nullptr.
    const Plan* get_output_plan() const { return references_.output_plan.get(); }

    /// A new instance of each rule, for one file, which may be part of `series`.
    std::vector<std::unique_ptr<BatchConsumer>> make_rules(SeriesContext* series = nullptr) const;
    int get_rule_count() const { return static_cast<int>(rules_.size()); }

private:
    void require_known_markers(const RuleCondition& condition) const;

    CheckOptions options_;
    ReferenceData references_;
    Pass pass_;
    std::vector<RuleSpec> rules_; ///< the schema's, then those from the options
};

} // namespace rowcall
