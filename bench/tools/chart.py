#!/usr/bin/env python3
"""Draws the README's chart from a run of `cuimg_bench --benchmark_out=FILE`. It needs Matplotlib."""

import argparse

import matplotlib.pyplot as plt

import runs

CASES = {
    "invert_u8c3": "Invert",
    "invert_u8c3_unaligned": "Invert, unaligned region",
    "add_u8c3": "Add",
    "divide_u8c3": "Divide",
    "gray_u8c3": "RGB to gray",
    "hsv_u8c3": "RGB to HSV",
    "nv12_to_rgb_u8": "NV12 to RGB",
    "sobel_magnitude_u8_s16": "Sobel magnitude",
    "gaussian5_u8c3": "Gaussian blur, 5×5",
    "gaussian7_u8c3": "Gaussian blur, 7×7",
    "resize_bilinear_u8c3": "Bilinear resize",
    "histogram_u8c1": "Histogram",
    "fused_edges_u8c3": "Fused: gray, Sobel, threshold",
    "fused_blur_edges_u8c3": "Fused: gray, blur, Sobel, threshold",
    "fused_arithmetic_u8c3": "Fused: four arithmetic steps",
}


def draw(gpu: str, shown: list[runs.Result], path: str) -> None:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "cuimg", "font.size": 10})
    figure, axes = plt.subplots(figsize=(8, 6), layout="constrained")
    rows = range(len(shown))
    ours = axes.barh([row - 0.2 for row in rows], [100 * r.share for r in shown], 0.4, label="cuimg", color="#1b7f5c")
    axes.barh([row + 0.2 for row in rows], [100 * r.share / r.speedup for r in shown], 0.4, label="NPP", color="#a9b1b8")
    axes.bar_label(ours, [f"{r.speedup:.1f}×" for r in shown], padding=-28, color="white", size=8, weight="bold")
    axes.axvline(100, color="#333333", linestyle="--", linewidth=1, label="A plain copy of as many bytes")
    axes.set_yticks(rows, CASES.values())
    axes.set_ylim(len(shown) - 0.4, -0.6)
    axes.set_xlabel(f"Speed in % of the copy's: {gpu}, 7680×4320, 8 bits")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None} if path.endswith(".svg") else None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=argparse.FileType())
    parser.add_argument("chart", help="an .svg or .png file")
    arguments = parser.parse_args()
    context, results = runs.read(arguments.run)
    missing = [case for case in CASES if (case, "8k") not in results or not results[case, "8k"].speedup]
    if missing:
        parser.error("the run has no time for both cuimg and NPP at 8k of: " + ", ".join(missing))
    draw(context["gpu"], [results[case, "8k"] for case in CASES], arguments.chart)


if __name__ == "__main__":
    main()
