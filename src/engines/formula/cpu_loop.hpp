// Evaluates a formula on the CPU.
#pragma once

#include "src/base/call.hpp"
#include "src/engines/formula/formula.hpp"

namespace cuimg::cpu {

// It takes a segment of a row through one term after the other. Each term is a vectorised loop over the
// segment, so interpreting it costs little.
class FormulaInterpreter {
public:
    // The formula must outlive it.
    explicit FormulaInterpreter(const Formula& formula);

    // The call has been checked.
    void run(const Call& call) const;

private:
    class Worker;

    const Formula& formula_;
    // Each term's values go to a *row* of floats. A row is used again once its term has had its last use.
    std::vector<int> row_of_term_;
    int rows_ = 0;
};

}  // namespace cuimg::cpu
