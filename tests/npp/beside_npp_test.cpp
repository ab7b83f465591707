// Runs every function of cuimg::npp beside NVIDIA's. docs/npp.md lists the differences that this allows.
#include <dlfcn.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <iomanip>

#include "tests/npp/npp_call.hpp"
#include "tests/support/backend.hpp"

namespace cuimg::test {
namespace {

constexpr std::array scales{0, 1, -2, 7, 16, 0, -8, 2};
constexpr Size size{61, 33};
constexpr int padded_width = 64;  // NVIDIA's 16-bit floats need aligned rows.

// One sample of one call.
struct Sample {
    const NppName& name;
    int scale;
    double x;  // The first operand, as NPP counts them...
    double y;  // ...and the second, or the constant.
    double ours;
    double theirs;

    bool is(std::initializer_list<const char*> operations, Type type) const {
        return name.output.type == type &&
               std::find(operations.begin(), operations.end(), name.operation) != operations.end();
    }
    bool one_off() const { return std::abs(ours - theirs) == 1; }
    bool last_bits_differ() const { return std::abs(ours - theirs) <= 4 * FLT_EPSILON * std::abs(ours); }
    double divisor() const { return name.takes_constant() ? y : x; }
};

// Our side of each of these is held to an exact reference by the library's own tests.
bool is_listed_difference(const Sample& s) {
    if (s.is({"Sqr"}, Type::u8)) return s.scale == 0 && s.x >= 182 && s.ours == 255;
    if (s.is({"Div", "DivC", "Div_Round"}, Type::u8)) return s.x == 0 && s.y == 0;
    if (s.is({"Sub", "SubC"}, Type::s16)) return s.scale == 1 && std::abs(s.x - s.y) == 65535;
    if (s.is({"Ln"}, Type::s16) && s.x < 0) return s.scale != 0;
    if (s.is({"Sqr", "Sqrt", "Ln"}, Type::u16) || s.is({"Sqr", "Sqrt", "Ln"}, Type::s16)) return s.one_off();
    if (s.is({"Mul", "MulC"}, Type::s32)) {
        return s.scale < 0 && std::abs(s.x * s.y) >= std::ldexp(1, 63 + s.scale);
    }
    if (s.is({"Div", "DivC"}, Type::s32)) return s.scale != 0 && (s.divisor() == 0 || s.one_off());
    if (s.is({"Exp"}, Type::f32) && !(s.ours >= FLT_MIN)) return s.theirs == FLT_MIN;
    return s.is({"Ln", "Exp"}, Type::f32) && s.last_bits_differ();
}

struct Trial {
    std::vector<Picture> inputs;  // The sources, the mask, and what the output holds before.
    NppArguments arguments;

    Picture run(const NppEntry& entry, AnyFunction function) const {
        std::vector<Image> images;
        NppArguments placed = arguments;
        for (const Picture& input : inputs) {
            placed.output = images.emplace_back(Size{padded_width, size.height}, input.format, Memory::device)
                                .roi({0, 0, size.width, size.height});
            input.write(placed.output);
            if (&input != &inputs.back()) placed.sources.push_back(placed.output);
        }
        EXPECT_EQ(entry.call(function, placed), NPP_SUCCESS);
        return Picture::read(placed.output);
    }
};

Trial random_trial(const NppName& name, int round, std::mt19937& random) {
    Trial trial;
    for (int i = 0; i < name.sources(); ++i) {
        trial.inputs.push_back(Picture::random(size, name.source, random));
    }
    if (name.masked) trial.inputs.push_back(Picture::of(size, u8c1, {0, 1, 255, 0, 0, 128, 7}));
    trial.inputs.push_back(Picture::random(size, name.output, random));
    for (double& constant : trial.arguments.constants) {
        constant = name.operation == "AddWeighted"
                       ? 0.3F
                       : random_sample(name.source.type == Type::f16 ? Type::f32 : name.source.type,
                                       Draw::anything, random);
    }
    trial.arguments.scale = name.scaled ? scales.at(round) : 0;
    trial.arguments.mode = static_cast<NppRoundMode>((round + round / 3) % 3);
    EXPECT_EQ(nppGetStreamContext(&trial.arguments.context), NPP_SUCCESS);
    return trial;
}

void expect_equal(const NppName& name, const Trial& trial, const Picture& ours, const Picture& theirs) {
    for (std::size_t i = 0; i < ours.values.size(); ++i) {
        const double second = name.takes_constant()
                                  ? trial.arguments.constants.at(i % name.output.channels)
                                  : trial.inputs.at(trial.inputs.size() > 1 ? 1 : 0).values[i];
        const Sample sample{name,   trial.arguments.scale, trial.inputs[0].values[i],
                            second, ours.values[i],        theirs.values[i]};
        if (sample.ours == sample.theirs || (std::isnan(sample.ours) && std::isnan(sample.theirs)) ||
            is_listed_difference(sample)) {
            continue;
        }
        ADD_FAILURE() << std::setprecision(10) << "at scale " << sample.scale << ", " << sample.x << " and "
                      << sample.y << " give " << sample.ours << ", and in NPP " << sample.theirs;
        return;
    }
}

class BesideNpp : public GpuTest {
protected:
    void SetUp() override {
        GpuTest::SetUp();
        if (IsSkipped() || HasFailure()) return;
        // Deep binding keeps its calls to itself away from our functions of the same names.
        library_ = dlopen(CUIMG_NVIDIA_NPP, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
        if (library_ == nullptr) GTEST_SKIP() << "NVIDIA's NPP is not installed: " << dlerror();
    }

    AnyFunction nvidias(const std::string& name) const {
        return reinterpret_cast<AnyFunction>(dlsym(library_, name.c_str()));
    }

private:
    void* library_ = nullptr;
};

TEST_F(BesideNpp, EveryFunctionGivesTheSameResults) {
    std::mt19937 random(1);
    for (const NppFunction& function : npp_functions()) {
        SCOPED_TRACE(function.name);
        const NppName name(function.name);
        const AnyFunction theirs = nvidias(name.full + "_Ctx");
        ASSERT_NE(theirs, nullptr);
        ASSERT_NE(theirs, function.with_context.ours);
        for (int round = 0; round < static_cast<int>(scales.size()); ++round) {
            const Trial trial = random_trial(name, round, random);
            const NppEntry& ours = round % 2 == 0 ? function.with_context : function.plain;
            expect_equal(name, trial, trial.run(ours, ours.ours), trial.run(function.with_context, theirs));
        }
    }
}

}  // namespace
}  // namespace cuimg::test
