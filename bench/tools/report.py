#!/usr/bin/env python3
"""Prints a run of `cuimg_bench --benchmark_out=FILE` as the tables in docs/performance.md and docs/sweep.md."""

import argparse
import collections
import statistics
from collections.abc import Iterable, Sequence
from typing import Optional

import runs

LEAST_SHARE = 0.60
LEAST_SPEEDUP = 0.97

# The cases that are reported at 4K, by the starts of their names.
FUSED_GEOMETRY = ("fused_nv12_scale", "fused_nv12_pillow_", "fused_flip_", "fused_gain_turn_", "fused_halve_", "fused_gray_warp_")
GEOMETRY_AND_COLOR = ("flip_", "rotate", "transpose_", "pad_", "warp_", "remap_", "resize_", "demosaic_", "yuyv_", "i420_", "color_matrix_", "lab_", "composite_")
LARGE_FILTERS = ("gaussian15_", "gaussian31_", "gaussian63_", "box31_", "box127_", "erode31_", "erode151_", "erode_ellipse", "filter7_", "median",
                 "bilateral", "adaptive")
OBJECTS = ("canny_", "label_", "blobs_", "keep_components_", "fill_holes_", "equalize_", "clahe_", "row_sums_", "column_sums_", "histogram_u16",
           "min_max_places_")


def print_table(header: Sequence[str], lines: Iterable[Sequence[str]]) -> None:
    print("| " + " | ".join(header) + " |")
    print("|---|" + "--:|" * (len(header) - 1))
    for line in lines:
        print("| " + " | ".join(line) + " |")
    print()


def times(speedup: Optional[float]) -> str:
    return f"{speedup:.2f}×" if speedup else "–"


def cells(result: Optional[runs.Result], over_apart: bool = False) -> list[str]:
    if result is None:
        return ["–"] * (3 + over_apart)
    return [f"{result.time:.1f}", f"{result.share:.0%}" if result.share else "–", times(result.speedup)] + [times(result.over_apart)] * over_apart


def print_cases(results: runs.Results, cases: Sequence[str], sizes: Sequence[str], over_apart: bool = False) -> None:
    def line(case: str) -> list[str]:
        return [f"`{case}`"] + [cell for size in sizes for cell in cells(results.get((case, size)), over_apart)]

    titles = ["of limit", "over NPP"] + ["over apart"] * over_apart
    print_table(["Case"] + [cell for size in sizes for cell in (f"{size} µs", *titles)], map(line, cases))


def print_jobs(results: runs.Results, cases: Sequence[str]) -> None:
    def line(case: str) -> list[str]:
        result = results[case, "1080p"]
        return [f"`{case}`", f"{result.time:.1f}", f"{result.time * result.speedup:.1f}" if result.speedup else "–", times(result.speedup)]

    print_table(["Case", "1080p µs", "NPP's µs", "over NPP"], map(line, cases))


def print_cpu(results: runs.Results, cases: Sequence[str]) -> None:
    def line(case: str) -> list[str]:
        both = [results[name, "1080p"] for name in (case, case + "_one_thread")]
        return [f"`{case}`"] + [cell for result in both for cell in (f"{result.time:.0f}", f"{result.speedup:.2f}×")]

    header = ["Case", "All threads, µs", "over OpenCV", "One thread, µs", "over OpenCV"]
    print_table(header, (line(case) for case in cases if not case.endswith("_one_thread")))


def print_cpu_pipelines(results: runs.Results, cases: Sequence[str]) -> None:
    def line(case: str) -> list[str]:
        both = [results[case, size] for size in ("4k", "1080p")]
        return [f"`{case}`"] + [cell for result in both for cell in (f"{result.time:.0f}", times(result.over_apart))]

    print_table(["Case", "4k µs", "over apart", "1080p µs", "over apart"], map(line, cases))


def span(numbers: Sequence[float], form: str) -> str:
    if not numbers:
        return "–"
    return "–".join(dict.fromkeys(format(number, form) for number in (min(numbers), max(numbers))))


def print_sweep(results: runs.Results) -> None:
    operations: dict[tuple[str, str], dict[str, runs.Result]] = collections.defaultdict(dict)
    for (case, _), result in results.items():
        if case.startswith("sweep:"):
            _, family, operation, variant = case.split(":")
            operations[family, operation][variant] = result

    def line(operation: str, variants: dict[str, runs.Result]) -> list[str]:
        def shares(sample_type: str) -> list[float]:
            return [100 * result.share for variant, result in variants.items() if variant.startswith(sample_type)]

        speedups = [result.speedup for result in variants.values() if result.speedup]
        return [f"`{operation}`"] + [span(shares(each), ".0f") for each in runs.TYPES] + [span(speedups, ".2f")]

    for family in dict.fromkeys(family for family, _ in operations):
        lines = (line(operation, variants) for (its, operation), variants in operations.items() if its == family)
        print_table([family.capitalize(), *runs.TYPES, "over NPP"], lines)

    for (family, operation), variants in operations.items():
        for variant, result in variants.items():
            if (family == "pointwise" and result.share < LEAST_SHARE) or (result.speedup or 1) < LEAST_SPEEDUP:
                print("Slow:", family, operation, variant, *cells(result))


def print_totals(results: runs.Results, prefix: str) -> None:
    chosen = [result for (case, _), result in results.items() if case.startswith(prefix)]
    if not chosen:
        return
    shares = [result.share for result in chosen]
    peers = sum(result.speedup is not None for result in chosen)
    print(f"{prefix} {len(chosen)} cases, {peers} with a peer; least {min(shares):.0%}, median {statistics.median(shares):.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=argparse.FileType())
    _, results = runs.read(parser.parse_args().run)
    cases = dict.fromkeys(case for case, _ in results)

    def starting(*prefixes: str) -> list[str]:
        return [case for case in cases if case.startswith(prefixes)]

    others = starting("job_", "fused_", "formula_", "stream_", "host_", "call_", "cpu_", "sweep:", *GEOMETRY_AND_COLOR, *LARGE_FILTERS, *OBJECTS)
    print_jobs(results, starting("job_"))
    print_cases(results, [case for case in starting("fused_") if case not in starting(*FUSED_GEOMETRY)], ("8k", "1080p"), over_apart=True)
    print_cases(results, starting(*FUSED_GEOMETRY), ("4k", "1080p"))
    print_cases(results, starting("formula_"), ("8k", "1080p"))
    print_cases(results, [case for case in cases if case not in others], ("8k", "1080p"))
    for group in (GEOMETRY_AND_COLOR, LARGE_FILTERS, OBJECTS):
        print_cases(results, starting(*group), ("4k", "1080p"))
    print_cases(results, starting("stream_"), ("1080p", "720p"))
    print_cases(results, starting("host_"), ("4k", "720p"))
    print_cases(results, starting("call_"), ("64",))
    print_cpu(results, [case for case in starting("cpu_") if case not in starting("cpu_pipeline_")])
    print_cpu_pipelines(results, starting("cpu_pipeline_"))
    print_sweep(results)
    print_totals(results, "sweep:")
    print_totals(results, "sweep:pointwise:")


if __name__ == "__main__":
    main()
