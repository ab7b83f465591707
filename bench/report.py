#!/usr/bin/env python3
"""Prints a run of `cuimg_bench --benchmark_out=FILE` as the tables in docs/performance.md."""
import argparse
import json


def cells(row):
    if row is None:
        return ["–"] * 3
    time = row["cuimg_us"]
    against_peer = f"{row['peer_us'] / time:.2f}×" if "peer_us" in row else "–"
    return [f"{time:.1f}", f"{row['limit_us'] / time:.0%}", against_peer]


def print_table(rows, cases, sizes):
    print("| Case | " + " | ".join(f"{size} µs | of copy | over NPP" for size in sizes) + " |")
    print("|---|" + "--:|" * 3 * len(sizes))
    for case in cases:
        print(f"| `{case}` | " + " | ".join(cell for size in sizes for cell in cells(rows.get((case, size)))) + " |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=argparse.FileType())
    rows = {tuple(row["name"].split("/")[:2]): row for row in json.load(parser.parse_args().run)["benchmarks"]}
    cases = dict.fromkeys(case for case, _ in rows)
    print_table(rows, [case for case in cases if not case.startswith("host_")], ("8k", "1080p"))
    print()
    print_table(rows, [case for case in cases if case.startswith("host_")], ("4k", "720p"))


if __name__ == "__main__":
    main()
