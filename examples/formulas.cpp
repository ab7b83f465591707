// Writes gray, weighted channels and Sobel as formulas, and checks them against the built-in steps. It runs
// on the GPU if there is one.
#include <cuimg/cuimg.hpp>

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <random>

namespace {

using namespace cuimg;

constexpr Format color{Type::u8, 3};

// The outputs are the edges, the gray image, and the weighted one.
Pipeline from_formulas() {
    Pipeline p(color);
    const auto rgb = p.source();
    // BT.601 in 15-bit fixed point, as to_gray has it. Floats hold these sums exactly.
    const auto gray =
        p.compute(Type::u8, {floor((9798 * rgb[0] + 19235 * rgb[1] + 3735 * rgb[2] + 16384) / 32768)}).keep();
    const auto weighted = p.compute(Type::u8, {1.25 * rgb[0], rgb[1], 0.75 * rgb[2]}).keep();

    const auto g = [&](int dx, int dy) { return gray.at(dx, dy)[0]; };
    const Expr dx = g(1, -1) + 2 * g(1, 0) + g(1, 1) - g(-1, -1) - 2 * g(-1, 0) - g(-1, 1);
    const Expr dy = g(-1, 1) + 2 * g(0, 1) + g(1, 1) - g(-1, -1) - 2 * g(0, -1) - g(1, -1);
    return p.compute(Type::u8, {abs(dx) + abs(dy)}).add_output(gray).add_output(weighted);
}

Pipeline from_built_in_steps() {
    Pipeline p(color);
    const auto gray = p.to_gray(ChannelOrder::rgb).keep();
    const auto weighted = p.from(p.source()).scale_channels({1.25, 1, 0.75}).keep();
    return p.from(gray).sobel_magnitude(Norm::l1).add_output(gray).add_output(weighted);
}

struct Results {
    Image edges;
    Image gray;
    Image weighted;

    Results(const Pipeline& pipeline, const Image& src)
        : edges(src.size(), {Type::u8, 1}, src.memory()),
          gray(src.size(), {Type::u8, 1}, src.memory()),
          weighted(src.size(), color, src.memory()) {
        pipeline.run(src, {edges, gray, weighted});
    }
};

Image noise(Size size) {
    Image image(size, color, Memory::host);
    std::minstd_rand random;
    std::generate_n(image.row<std::uint8_t>(0), image.pitch() * image.height(),
                    [&] { return static_cast<std::uint8_t>(random()); });
    return image;
}

bool agree(const char* name, Image& a, const Image& b) {
    absdiff(a, b, a);
    const std::int64_t different = count_nonzero(a);
    std::cout << name << ": " << different << " pixels differ\n";
    return different == 0;
}

}  // namespace

int main() try {
    const Image src = gpu_count() > 0 ? upload(noise({1920, 1080})) : noise({1920, 1080});
    const Pipeline formulas = from_formulas();
    std::cout << formulas.explain();

    Results own(formulas, src);
    const Results built_in(from_built_in_steps(), src);
    const bool same[]{agree("gray", own.gray, built_in.gray),
                      agree("weighted channels", own.weighted, built_in.weighted),
                      agree("Sobel", own.edges, built_in.edges)};
    return same[0] && same[1] && same[2] ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << "formulas: " << error.what() << '\n';
    return 1;
}
