#!/usr/bin/env python3
"""Draws the README's chart from a run of `cuimg_bench --benchmark_out=FILE`. It needs Matplotlib."""

import argparse

import matplotlib.pyplot as plt

import runs

JOBS = {
    "job_camera": "Camera to encoder",
    "job_lanes": "Lanes",
    "job_classifier": "Classifier input and overlay",
    "job_inspection": "Inspection",
}

OPERATIONS = {
    "invert_u8c3": "Invert",
    "invert_u8c3_unaligned": "Invert, unaligned region",
    "hsv_u8c3": "RGB to HSV",
    "yuyv_to_rgb_u8": "YUYV to RGB",
    "demosaic_u8": "Demosaic",
    "rotate90_u8c3": "Quarter turn",
    "warp_affine_u8c3": "Affine warp",
    "resize_bilinear_u8c3": "Bilinear resize",
    "sobel_magnitude_u8_s16": "Sobel magnitude",
    "gaussian5_u8c3": "Gaussian blur, 5×5",
    "gaussian31_u8c1": "Gaussian blur, 31×31",
    "median3_u8c1": "Median, 3×3",
    "label_u8c1": "Connected components",
    "fused_blur_edges_u8c3": "Fused: gray, blur, Sobel, threshold",
}

SHOWN = [(case, "1080p") for case in JOBS] + [(case, "4k") for case in OPERATIONS]


def draw_bars(axes: plt.Axes, names: list[str], ours: list[float], npps: list[float], labels: list[str]) -> None:
    rows = range(len(names))
    bars = axes.barh([row - 0.2 for row in rows], ours, 0.4, label="cuimg", color="#1b7f5c")
    axes.barh([row + 0.2 for row in rows], npps, 0.4, label="NPP", color="#a9b1b8")
    axes.bar_label(bars, labels, padding=3, size=8, weight="bold")
    axes.set_yticks(rows, names)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.margins(x=0.12)
    axes.spines[["top", "right"]].set_visible(False)


def draw(gpu: str, results: runs.Results, path: str) -> None:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "cuimg", "font.size": 10})
    figure, (top, bottom) = plt.subplots(2, figsize=(8, 8), layout="constrained", height_ratios=[len(JOBS), len(OPERATIONS)])

    jobs = [results[case, "1080p"] for case in JOBS]
    thousands_a_second = [1000 / job.time for job in jobs]
    draw_bars(top, list(JOBS.values()), thousands_a_second, [rate / job.speedup for rate, job in zip(thousands_a_second, jobs)],
              [f"{job.speedup:.1f}×" for job in jobs])
    top.set_xlabel("Whole jobs at 1920×1080, in thousands of frames a second")
    top.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False, title=gpu)

    operations = [results[case, "4k"] for case in OPERATIONS]
    draw_bars(bottom, list(OPERATIONS.values()), [100 * r.share for r in operations], [100 * r.share / r.speedup for r in operations],
              [f"{r.speedup:.1f}×" for r in operations])
    bottom.axvline(100, color="#999999", linestyle=":", linewidth=1, zorder=0)
    bottom.set_xlabel("Operations at 3840×2160, in % of the speed of a copy of as many bytes")
    figure.savefig(path, metadata={"Date": None, "Creator": None} if path.endswith(".svg") else None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=argparse.FileType())
    parser.add_argument("chart", help="an .svg or .png file")
    arguments = parser.parse_args()
    context, results = runs.read(arguments.run)
    missing = ["/".join(row) for row in SHOWN if row not in results or not results[row].speedup]
    if missing:
        parser.error("the run has no time for both cuimg and NPP of: " + ", ".join(missing))
    draw(context["gpu"], results, arguments.chart)


if __name__ == "__main__":
    main()
