"""Reads what `cuimg_bench --benchmark_out=FILE` wrote."""

import json
import typing

TYPES = ("u8", "u16", "s16", "s32", "f16", "f32")


class Result(typing.NamedTuple):
    time: float  # In microseconds.
    share: typing.Optional[float]  # Of the limit's speed.
    speedup: typing.Optional[float]  # Over the peer.


def read(file):
    """The run's context, and its results by (case, size)."""
    run = json.load(file)

    def result(row):
        time = row["cuimg_us"]
        return Result(time, *(row[other] / time if other in row else None for other in ("limit_us", "peer_us")))

    return run["context"], {tuple(row["name"].split("/")[:2]): result(row) for row in run["benchmarks"]}
