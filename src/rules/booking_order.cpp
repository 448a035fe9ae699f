#include "rules/booking_order.hpp"

#include <algorithm>
#include <map>

namespace rowcall {
namespace {

/// The transitions as a directed multigraph, from which edges are removed as they are ordered.
class TransitionGraph {
public:
    using Trail = std::vector<std::size_t>;

    explicit TransitionGraph(std::span<const BalanceTransition> edges) : edges_(edges) {
        for (std::size_t index = edges.size(); index-- > 0;) {
            Node& from = nodes_[edges[index].from];
            from.outgoing.push_back(index);
            ++from.surplus;
            --nodes_[edges[index].to].surplus;
        }
    }

    /// Removes a trail for each surplus outgoing edge. Only cycles remain afterwards.
    std::vector<Trail> remove_open_trails() {
        std::vector<Trail> trails;
        for (const BalanceTransition& edge : edges_) {
            for (Node& source = nodes_[edge.from]; source.surplus > 0; --source.surplus) {
                Trail& trail = trails.emplace_back();
                for (Node* node = &source; !node->outgoing.empty();
                     node = &nodes_[edges_[trail.back()].to]) {
                    trail.push_back(node->outgoing.back());
                    node->outgoing.pop_back();
                }
            }
        }
        return trails;
    }

    /// Moves all cycles that are connected to `start` to the end of `order`, as one circuit
    /// (Hierholzer's algorithm).
    void append_circuit(const Decimal& start, Trail& order) {
        const auto circuit_offset = static_cast<std::ptrdiff_t>(order.size());
        for (Trail path;;) {
            Node& node = nodes_[path.empty() ? start : edges_[path.back()].to];
            if (!node.outgoing.empty()) {
                path.push_back(node.outgoing.back());
                node.outgoing.pop_back();
            } else if (!path.empty()) {
                order.push_back(path.back());
                path.pop_back();
            } else {
                break;
            }
        }
        std::reverse(order.begin() + circuit_offset, order.end());
    }

    /// The first balance among those that the most rows start from.
    Decimal find_most_frequent_balance() {
        return std::ranges::max(
                   edges_, {},
                   [&](const BalanceTransition& edge) { return nodes_[edge.from].outgoing.size(); })
            .from;
    }

private:
    struct Node {
        Trail outgoing;  ///< the earliest row last
        int surplus = 0; ///< outgoing minus incoming edges
    };

    std::span<const BalanceTransition> edges_;
    std::map<Decimal, Node> nodes_;
};

} // namespace

std::vector<std::size_t> find_booking_order(std::span<const BalanceTransition> transitions,
                                            const std::optional<Decimal>& start) {
    using Trail = TransitionGraph::Trail;
    TransitionGraph graph(transitions);
    std::vector<Trail> trails = graph.remove_open_trails();
    Trail order;
    if (start) {
        Decimal end = *start;
        for (const auto& [from, to] : transitions) {
            end += to - from;
        }
        std::ranges::stable_sort(trails, {}, [&](const Trail& trail) {
            return std::pair(transitions[trail.front()].from != *start,
                             transitions[trail.back()].to == end);
        });
        graph.append_circuit(*start, order);
    }
    if (trails.empty() && order.empty()) {
        graph.append_circuit(graph.find_most_frequent_balance(), order);
    }
    for (const Trail& trail : trails) {
        for (const std::size_t index : trail) {
            graph.append_circuit(transitions[index].from, order);
            order.push_back(index);
        }
    }
    for (const BalanceTransition& transition : transitions) {
        graph.append_circuit(transition.from, order);
    }
    return order;
}

} // namespace rowcall
