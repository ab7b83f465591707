#!/usr/bin/env python3
"""Prints a run of `cuimg_bench --benchmark_out=FILE` as the table in docs/performance.md."""
import argparse
import json

SIZES = ("8k", "1080p")


def cells(row):
    time = row["cuimg_us"]
    against_peer = f"{row['peer_us'] / time:.2f}×" if "peer_us" in row else "–"
    return [f"{time:.1f}", f"{row['limit_us'] / time:.0%}", against_peer]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=argparse.FileType())
    rows = {tuple(row["name"].split("/")[:2]): row for row in json.load(parser.parse_args().run)["benchmarks"]}

    print("| Case | " + " | ".join(f"{size} µs | of copy | over NPP" for size in SIZES) + " |")
    print("|---|" + "--:|" * 3 * len(SIZES))
    for case in dict.fromkeys(case for case, _ in rows):
        print(f"| `{case}` | " + " | ".join(cell for size in SIZES for cell in cells(rows[case, size])) + " |")


if __name__ == "__main__":
    main()
