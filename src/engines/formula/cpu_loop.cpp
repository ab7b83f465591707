#include "src/engines/formula/cpu_loop.hpp"

#include <algorithm>
#include <utility>

#include "src/base/sample_type.hpp"
#include "src/engines/shared/output_writer.hpp"
#include "src/runtime/instruction_set.hpp"
#include "src/runtime/threads.hpp"

namespace cuimg::cpu {
namespace {

// The rows of a few dozen terms then stay in the L1 cache.
constexpr int formula_segment_pixels = 256;
static_assert(formula_segment_pixels <= segment_pixels);

using TermRows = std::array<const float*, max_channels>;

template <kernels::Operator Op>
void operator_loop(TermRows operands, float* results, int pixels) {
    const auto [a, b, c, unused] = operands;
    CUIMG_INDEPENDENT_ITERATIONS
    for (int i = 0; i < pixels; ++i) {
        if constexpr (kernels::operand_count(Op) == 1) results[i] = kernels::evaluate<Op>(a[i]);
        if constexpr (kernels::operand_count(Op) == 2) results[i] = kernels::evaluate<Op>(a[i], b[i]);
        if constexpr (kernels::operand_count(Op) == 3) results[i] = kernels::evaluate<Op>(a[i], b[i], c[i]);
    }
}

template <int... Operators>
auto operator_loop_among(std::integer_sequence<int, Operators...> /*operators*/, kernels::Operator op) {
    static constexpr std::array<void (*)(TermRows, float*, int), sizeof...(Operators)> loops{
        vectorised<operator_loop<static_cast<kernels::Operator>(Operators)>>...};
    return loops[static_cast<std::size_t>(op)];
}

// Widens one channel. `first` is its first sample.
template <class T, int Channels>
void sample_loop(const void* first, float* values, int pixels) {
    const auto* samples = static_cast<const T*>(first);
    CUIMG_INDEPENDENT_ITERATIONS
    for (int i = 0; i < pixels; ++i) values[i] = kernels::widen<float>(samples[i * Channels]);
}

template <class T, int Channels>
void result_loop(TermRows channels, void* first, int pixels) {
    auto* samples = static_cast<T*>(first);
    CUIMG_INDEPENDENT_ITERATIONS
    for (int i = 0; i < pixels; ++i) {
        for (int c = 0; c < Channels; ++c) {
            samples[i * Channels + c] = kernels::Conversion<kernels::ResultSample<T>>::store(
                kernels::result_sample<T>(channels[c][i]));
        }
    }
}

struct FormatLoops {
    void (*widen_channel)(const void*, float*, int);
    void (*narrow_pixels)(TermRows, void*, int);

    template <class T, int Channels>
    static constexpr FormatLoops of() {
        return {vectorised<sample_loop<T, Channels>>, vectorised<result_loop<T, Channels>>};
    }

    static FormatLoops of(Format format) {
        return with_sample_type(format.type, [&](auto sample) {
            using T = decltype(sample);
            static constexpr std::array loops{of<T, 1>(), of<T, 2>(), of<T, 3>(), of<T, 4>()};
            return loops[format.channels - 1];
        });
    }
};

}  // namespace

class FormulaInterpreter::Worker {
public:
    Worker(const FormulaInterpreter& interpreter, const Call& call)
        : interpreter_(interpreter),
          formula_(interpreter.formula_),
          call_(call),
          values_(static_cast<std::size_t>(interpreter.rows_) * formula_segment_pixels) {
        writer_.open(rows_of(call.output()), call.output().format(), call.selection(), {});
        for (std::size_t i = 0; i < formula_.terms.size(); ++i) {
            const Term& term = formula_.terms[i];
            if (term.kind == Term::Kind::constant)
                std::fill_n(row(i), formula_segment_pixels, formula_.constants[term.index]);
            if (term.kind == Term::Kind::value)  // A source's `given` starts with its number.
                std::fill_n(row(i), formula_segment_pixels,
                            static_cast<float>(call.values[term.index].given.rows[0][0]));
        }
    }

    void run(const Segment& segment) {
        for (std::size_t i = 0; i < formula_.terms.size(); ++i) compute(formula_.terms[i], segment, row(i));
        TermRows channels{};
        for (int c = 0; c < formula_.results.size(); ++c) channels[c] = row(formula_.results[c]);
        FormatLoops::of(call_.output().format())
            .narrow_pixels(channels, writer_.target(segment), static_cast<int>(segment.pixels));
        writer_.commit(segment);
    }

private:
    float* row(std::size_t term) {
        return &values_[static_cast<std::size_t>(interpreter_.row_of_term_[term]) * formula_segment_pixels];
    }

    void compute(const Term& term, const Segment& segment, float* values) {
        const auto pixels = static_cast<int>(segment.pixels);
        const Offset origin = call_.output_part.origin;
        switch (term.kind) {
            case Term::Kind::constant:
            case Term::Kind::value: return;
            case Term::Kind::sample: return load(term, segment, values);
            case Term::Kind::x:
                for (int i = 0; i < pixels; ++i)
                    values[i] = static_cast<float>(origin.x + static_cast<int>(segment.x) + i);
                return;
            case Term::Kind::y:
                std::fill_n(values, pixels, static_cast<float>(origin.y + static_cast<int>(segment.y)));
                return;
            case Term::Kind::operation:
                TermRows operands{};
                for (int i = 0; i < term.operand_count(); ++i) operands[i] = row(term.operands[i]);
                operator_loop_among(std::make_integer_sequence<int, kernels::operator_count>(), term.op)(
                    operands, values, pixels);
        }
    }

    void load(const Term& sample, const Segment& segment, float* values) const {
        using kernels::s64;
        const ConstImageView& image = call_.inputs[sample.index].view;
        const kernels::Borders& borders = formula_.images[sample.index].borders;
        const s64 first = call_.output_origin().x + static_cast<s64>(segment.x) + sample.dx;
        const s64 y = kernels::border_index(call_.output_origin().y + static_cast<s64>(segment.y) + sample.dy,
                                            image.height(), borders.rule);
        const auto widen_channel = FormatLoops::of(image.format()).widen_channel;
        const auto pixels = static_cast<int>(segment.pixels);

        // The pixels inside the row go in one loop, and those past its ends one by one.
        for (int done = 0, count = 0; done < pixels; done += count) {
            const s64 x = kernels::border_index(first + done, image.width(), borders.rule);
            const bool is_inside = x == first + done && x != kernels::outside;
            count = is_inside ? static_cast<int>(std::min<s64>(pixels - done, image.width() - x)) : 1;
            if (x == kernels::outside || y == kernels::outside) {
                std::fill_n(values + done, count, borders.value(sample.channel));
            } else {
                const std::size_t offset =
                    x * pixel_bytes(image.format()) + sample.channel * sample_bytes(image.format().type);
                widen_channel(image.row<char>(static_cast<int>(y)) + offset, values + done, count);
            }
        }
    }

    const FormulaInterpreter& interpreter_;
    const Formula& formula_;
    const Call& call_;
    std::vector<float> values_;
    OutputWriter writer_;
};

FormulaInterpreter::FormulaInterpreter(const Formula& formula) : formula_(formula) {
    const auto count = static_cast<int>(formula.terms.size());
    std::vector<int> last_use(count);
    for (int i = 0; i < count; ++i) {
        const Term& term = formula.terms[i];
        for (int k = 0; k < term.operand_count(); ++k) last_use[term.operands[k]] = i;
    }
    for (const int result : formula.results) last_use[result] = count;

    // A constant's row is filled once, so it is never shared.
    const auto is_constant = [&](int term) {
        return formula.terms[term].kind == Term::Kind::constant ||
               formula.terms[term].kind == Term::Kind::value;
    };
    std::vector<int> free_rows;
    for (int i = 0; i < count; ++i) {
        const Term& term = formula.terms[i];
        for (int k = 0; k < term.operand_count(); ++k) {
            const int operand = term.operands[k];
            if (last_use[operand] != i || is_constant(operand)) continue;
            free_rows.push_back(row_of_term_[operand]);
            last_use[operand] = count;  // It may be both operands.
        }
        const bool needs_new_row = free_rows.empty() || is_constant(i);
        row_of_term_.push_back(needs_new_row ? rows_++ : free_rows.back());
        if (!needs_new_row) free_rows.pop_back();
    }
}

void FormulaInterpreter::run(const Call& call) const {
    const auto width = static_cast<std::size_t>(call.output().width());
    const auto height = static_cast<std::size_t>(call.output().height());
    const auto per_row = kernels::divide_rounding_up<std::size_t>(width, formula_segment_pixels);
    // A term costs about as much as moving a byte.
    in_shares(per_row * height, call.bytes() + formula_.terms.size() * width * height, [&](Share segments) {
        Worker worker(*this, call);
        for (std::size_t i = segments.first; i < segments.end; ++i) {
            const std::size_t x = i % per_row * formula_segment_pixels;
            worker.run({i / per_row, x, std::min<std::size_t>(width - x, formula_segment_pixels)});
        }
    });
}

}  // namespace cuimg::cpu
