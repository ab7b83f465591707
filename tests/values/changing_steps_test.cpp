// Each step gives the same bytes from parameters and Variables as from constants, and survives any bits in a
// Variable on the GPU. The simulator runs these too, with the library's own kernels.
#include "tests/values/changing_steps.hpp"

#include <cstring>
#include <limits>

#include "tests/pipeline/pipeline_check.hpp"
#include "tests/support/backend.hpp"
#include "tests/support/placed_image.hpp"
#include "tests/support/random_choice.hpp"

namespace cuimg::test {
namespace {

struct Built {
    Pipeline pipeline;
    std::vector<PlacedValue> values;
};

Built build(const ChangingStep& step, Format format, Fusion fusion, Passing passing, int form_seed,
            int value_seed) {
    Built built{Pipeline(format, fusion), {}};
    DrawnArguments arguments(built.pipeline, passing, form_seed, value_seed);
    step.add(built.pipeline, arguments);
    for (const AnyValue& value : arguments.values()) built.values.push_back({built.values.size() + 1, value});
    return built;
}

Size result_size(const Built& built, Size input) {
    const Rect* region = std::get_if<Rect>(&built.values[0].value);
    return region != nullptr ? Size{region->width, region->height} : input;
}

class ChangingSteps : public testing::TestWithParam<int> {
protected:
    static const ChangingStep& step() { return changing_steps().at(GetParam()); }

    // Calls `check(format, form_seed)` for the formats that the step takes, or for every so many of them.
    template <class Check>
    static void for_each_format(int every, const Check& check) {
        int seed = 0;
        int taken = 0;
        for (const Type type : {Type::u8, Type::u16, Type::s16, Type::s32, Type::f16, Type::f32}) {
            for (int channels = 1; channels <= max_channels; ++channels, ++seed) {
                try {
                    build(step(), {type, channels}, Fusion::off, Passing::as_constants, seed, 0);
                } catch (const Error&) {
                    continue;
                }
                SCOPED_TRACE(to_string(Format{type, channels}));
                if (taken++ % every == 0) check(Format{type, channels}, seed);
            }
        }
        EXPECT_GT(taken, 0);
    }

    // One pipeline gets several sets of values.
    static void check_against_constants(Fusion fusion, Memory memory, int every) {
        for_each_format(every, [&](Format format, int seed) {
            const Pipeline changing = build(step(), format, fusion, Passing::as_parameters, seed, 0).pipeline;
            std::mt19937 random(seed);
            for (int draw = 0; draw < 4; ++draw) {
                const Built frozen =
                    build(step(), format, Fusion::off, Passing::as_constants, seed, 4 * seed + draw);
                const Size size{least_cropped_size.width + between(random, 0, 40),
                                least_cropped_size.height + draw};
                const Picture input =
                    Picture::random(size, format, random, draw == 0 ? Draw::anything : Draw::colors);
                Image expected(result_size(frozen, size), frozen.pipeline.output_format(), Memory::host);
                frozen.pipeline.run(input.in(Memory::host), expected);
                Route route = Route::all_in(memory);
                route.variable_memory = [&] { return draw % 2 == 0 ? std::optional(memory) : std::nullopt; };
                ASSERT_TRUE(gives(changing, route, {input}, {Picture::read(expected)}, random, frozen.values))
                    << "draw " << draw;
            }
        });
    }

    static void check_any_bits(Fusion fusion, int every) {
        for_each_format(every, [&](Format format, int seed) {
            const Built built = build(step(), format, fusion, Passing::as_parameters, seed, 0);
            std::mt19937 random(seed);
            const Size size{70, 37};
            const PlacedImage input(Picture::random(size, format, random), Memory::device, {},
                                    Surround::nothing);
            const PlacedImage output(
                Picture::of(result_size(built, size), built.pipeline.output_format(), {1}), Memory::device,
                {}, Surround::guard_bytes);
            InputList list;
            list.add(input.view());
            for (const PlacedValue& placed : built.values) list.add(placed.value, Memory::device);
            for (int round = 0; round < 6; ++round) {
                for (const ImageView& storage : list.storage())
                    copy(wild_bytes(storage.size(), round, random), storage);
                built.pipeline.run(list.inputs(), output.view());
                ASSERT_TRUE(output.guards_intact());
            }
        });
    }

private:
    // The first rounds have one extreme double throughout, and the later ones a mix of those and of random
    // bits.
    static Image wild_bytes(Size size, int round, std::mt19937& random) {
        using Limits = std::numeric_limits<double>;
        constexpr std::array extremes{
            Limits::quiet_NaN(), 0.0, -Limits::infinity(), Limits::max(), -1e300, 4e9, -0x1p31, 1e-300, 1.0};
        Image bytes = Picture::random(size, u8c1, random).in(Memory::host);
        for (int at = 0; at + 8 <= size.width; at += 8) {
            const double extreme = extremes.at(round < 3 ? round : random() % extremes.size());
            if (round < 3 || !chance(random, 3))
                std::memcpy(static_cast<char*>(bytes.data()) + at, &extreme, sizeof extreme);
        }
        return bytes;
    }
};

INSTANTIATE_TEST_SUITE_P(, ChangingSteps, testing::Range(0, static_cast<int>(changing_steps().size())),
                         [](const testing::TestParamInfo<int>& index) {
                             return changing_steps().at(index.param).name;
                         });

TEST_P(ChangingSteps, EqualConstantsOnTheCpu) {
    check_against_constants(Fusion::on, Memory::host, 1);
}

TEST_P(ChangingSteps, EqualConstantsOnTheGpuUnfused) {
    require_gpu();
    if (!IsSkipped()) check_against_constants(Fusion::off, Memory::device, 1);
}

TEST_P(ChangingSteps, EqualConstantsOnTheGpuFused) {
    require_gpu();
    if (!IsSkipped()) check_against_constants(Fusion::on, Memory::device, 3);
}

TEST_P(ChangingSteps, StayInTheirViewsOnTheGpuWithAnyBits) {
    require_gpu();
    if (IsSkipped()) return;
    check_any_bits(Fusion::off, 3);
    check_any_bits(Fusion::on, 9);
}

#if CUIMG_WITH_CUDA
TEST_P(ChangingSteps, CompileWithoutAGpu) {
    for_each_format(11, [](Format format, int seed) {
        EXPECT_TRUE(is_fused(
            build(step(), format, Fusion::on, Passing::as_parameters, seed, 0).pipeline.explain({9, 0})));
    });
}
#endif

}  // namespace
}  // namespace cuimg::test
