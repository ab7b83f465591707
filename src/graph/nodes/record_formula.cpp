#include "src/graph/nodes/record_formula.hpp"

#include <algorithm>

#include "kernels/functors/records.hpp"
#include "src/base/fail.hpp"
#include "src/engines/record/engine.hpp"
#include "src/graph/nodes/flattener.hpp"

namespace cuimg {
namespace {

using kernels::RecordFormula;

static_assert(max_value_terms == RecordFormula::most_terms && max_value_reads == RecordFormula::most_sources);

RecordFormula::Term record_term(const Term& term, const std::vector<double>& constants) {
    using Kind = RecordFormula::Kind;
    const auto byte = [](int index) { return static_cast<kernels::u8>(index); };
    if (term.kind == Term::Kind::constant) return {constants[term.index], Kind::constant, 0, {}};
    if (term.kind == Term::Kind::value) return {0, Kind::source, 0, {byte(term.index)}};
    return {0,
            Kind::operation,
            byte(static_cast<int>(term.op)),
            {byte(term.operands[0]), byte(term.operands[1]), byte(term.operands[2])}};
}

class RecordFormulaNode final : public Node {
public:
    explicit RecordFormulaNode(const Flattener& flat) : Node("formula", {}, flat.values) {
        for (const Term& term : flat.formula.terms)
            task_.terms[task_.term_count++] = record_term(term, flat.exact_constants);
        for (const int term : flat.formula.results) task_.result_terms[task_.channels++] = term;
    }

    Footprint footprint() const override { return Footprint::whole_image(); }
    void bind(const Call& /*call*/) override {}
    void launch(const Call& call) const override {
        launch_task(name(), kernels::RecordTasks{}, task_for(call), call.stream);
    }
    void run_on_cpu(const Call& call) const override { task_for(call).run(); }

private:
    RecordFormula task_for(const Call& call) const {
        RecordFormula task = task_;
        const NodeSources all = sources(call);
        for (int i = 0; i < all.size(); ++i) task.sources[i] = source_as<ScalarRecord>(all[i]);
        task.result = call.records[0];
        return task;
    }

    RecordFormula task_{};
};

}  // namespace

Step record_formula_step(const char* operation, const char* parameter, const std::vector<Expr>& channels) {
    Flattener flat(operation);
    for (const Expr& channel : channels) flat.formula.results.push_back(flat.add(channel));
    const std::vector<Term>& terms = flat.formula.terms;
    const auto is_of_a_pixel = [](const Term& term) {
        return term.kind == Term::Kind::sample || term.kind == Term::Kind::x || term.kind == Term::Kind::y;
    };
    if (std::any_of(terms.begin(), terms.end(), is_of_a_pixel)) {
        fail(ErrorCode::invalid_argument, operation, parameter,
             " depends on a pixel or its place, but it is one value for the whole image; use compute()");
    }
    if (terms.size() > max_value_terms || flat.values.size() > max_value_reads) {
        fail(ErrorCode::invalid_argument, operation, parameter, " has ", terms.size(), " terms, and reads ",
             flat.values.size(), " numbers; accepted: up to ", max_value_terms, " and ", max_value_reads);
    }
    Step computing = step(RecordFormulaNode(flat), {}, PerChannel<Operand>());
    computing.gives.images = 0;
    const auto size = static_cast<int>(channels.size());
    computing.gives.records = {{0, size == 1 ? RecordType::number : RecordType::scalar, size}};
    return computing;
}

}  // namespace cuimg
