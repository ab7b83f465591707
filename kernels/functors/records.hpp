// The tasks that make and move records.
#pragma once

#include "kernels/core/records.hpp"
#include "kernels/core/registry.hpp"
#include "kernels/engines/formula/operators.hpp"

namespace cuimg::kernels {

// Sets a Variable. The value travels as the kernel's parameter, so the host's copy need not stay.
struct StoreRecord {
    u32 words[sizeof(ColorMatrixRecord) / sizeof(u32)];
    u32* target;

    CUIMG_FN void run() const {
        for (int i = 0; i < size_of<ColorMatrixRecord> / size_of<u32>; ++i) target[i] = words[i];
    }
};

// Writes a run's outputs. All are read before any is written, as a target may also be a source.
struct CopyRecords {
    static constexpr int most = 16;

    RecordSource<ScalarRecord> sources[most];
    ScalarRecord* targets[most];
    int count;

    CUIMG_FN void run() const {
        ScalarRecord records[most];
        for (int i = 0; i < count; ++i) records[i] = sources[i].read();
        for (int i = 0; i < count; ++i) *targets[i] = records[i];
    }
};

// A formula that reads no image, and so gives one number for each channel. Its operations are in float, as
// in any formula. A constant or a record's number that is itself a result keeps all the bits of its double.
struct RecordFormula {
    static constexpr int most_terms = 128;
    static constexpr int most_sources = 16;
    enum class Kind : u8 { constant, source, operation };

    struct Term {
        double constant;
        Kind kind;
        u8 op;
        u8 operands[3];  // Earlier terms. For a source, the first is its index.
    };

    Term terms[most_terms];
    int term_count;
    int result_terms[ScalarRecord::most];
    int channels;
    RecordSource<ScalarRecord> sources[most_sources];
    ScalarRecord* result;

    CUIMG_FN void run() const {
        double values[most_terms];
        for (int i = 0; i < term_count; ++i) values[i] = value_of(terms[i], values);
        ScalarRecord record = ScalarRecord::of(values[result_terms[0]]);
        record.size = channels;
        for (int c = 1; c < channels; ++c) record.values[c] = values[result_terms[c]];
        *result = record;
    }

private:
    CUIMG_FN double value_of(const Term& term, const double* earlier) const {
        if (term.kind == Kind::constant) return term.constant;
        if (term.kind == Kind::source) return sources[term.operands[0]].read().values[0];
        float operands[3] = {};
        for (int i = 0; i < operand_count(static_cast<Operator>(term.op)); ++i)
            operands[i] = static_cast<float>(earlier[term.operands[i]]);
        return evaluate_any(static_cast<Operator>(term.op), operands);
    }
};

using RecordTasks = TypeList<StoreRecord, CopyRecords, RecordFormula>;
CUIMG_COMPILE_AHEAD(RecordEngine, RecordTasks);

}  // namespace cuimg::kernels
