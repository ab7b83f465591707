// The functors and engines must also compile at run time, where there is no standard library.
#include <gtest/gtest.h>
#include <nvrtc.h>

#include <array>
#include <filesystem>
#include <string>

namespace {

std::string includes_of(const std::string& folder) {
    std::string text;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(CUIMG_SOURCE_DIR "/" + folder)) {
        if (entry.is_directory()) continue;
        text += "#include \"" + entry.path().lexically_relative(CUIMG_SOURCE_DIR).generic_string() + "\"\n";
    }
    return text;
}

TEST(Nvrtc, CompilesEveryFunctorHeaderAndEngine) {
    const std::string source = includes_of("kernels/functors") + includes_of("kernels/engines") +
                               "using namespace cuimg::kernels;\n";
    nvrtcProgram program = nullptr;
    ASSERT_EQ(nvrtcCreateProgram(&program, source.c_str(), "kernels.cu", 0, nullptr, nullptr), NVRTC_SUCCESS);
    for (const char* kernel :
         {"pointwise_kernel<ToHsv<u8, 3, u8, 3>>", "pointwise_kernel<FromHsv<f32, 3, f32, 4>>",
          "pointwise_kernel<Gray<u16, Planar<AsReal<u16>, 3>>>", "pointwise_kernel<Affine<s32, f16>>",
          "pointwise_kernel<Split<u8, 3>>", "pointwise_kernel<MapChannels<u8, 3, 4>>",
          "pointwise_kernel<Fill<f32>>", "pointwise_kernel<OnImages<ByteQuotient>>",
          "pointwise_kernel<WithConstant<Product<s32>>>", "pointwise_kernel<Root<s32>>",
          "pointwise_kernel<Logarithm<f16>>", "pointwise_kernel<Exponential<s32>>",
          "pointwise_kernel<BitwiseConstant<u8>>", "pointwise_kernel<Threshold<u8>>",
          "tile_kernel<Typed<u8, s16, L1::Of<int, 3>>, 1>",
          "tile_kernel<Typed<u8, u8, Laplacian<8, int, Unmultiplied<u8>>>, 3>",
          "tile_kernel<Typed<u8, u8, Matrix<3>>, 4>", "general_filter_kernel<Direction::General<u8>>",
          "general_filter_kernel<Morphology<Keeps::Least, float, any_size>>"}) {
        ASSERT_EQ(nvrtcAddNameExpression(program, kernel), NVRTC_SUCCESS);
    }
    const std::array options{"--std=c++17", "--gpu-architecture=sm_80", "--fmad=false",
                             "--device-as-default-execution-space", "--include-path=" CUIMG_SOURCE_DIR};
    const nvrtcResult result = nvrtcCompileProgram(program, options.size(), options.data());

    std::size_t length = 0;
    nvrtcGetProgramLogSize(program, &length);
    std::string log(length, '\0');
    nvrtcGetProgramLog(program, log.data());
    nvrtcDestroyProgram(&program);
    EXPECT_EQ(result, NVRTC_SUCCESS);
    EXPECT_STREQ(log.c_str(), "");
}

}  // namespace
