"""Reads what `cuimg_bench --benchmark_out=FILE` wrote."""

import json
import typing

TYPES = ("u8", "u16", "s16", "s32", "f16", "f32")


class Result(typing.NamedTuple):
    time: float  # In microseconds.
    share: typing.Optional[float]  # Of the limit's speed.
    speedup: typing.Optional[float]  # Over the peer.
    over_apart: typing.Optional[float]  # Over the same steps as direct calls.


Results = dict[tuple[str, str], Result]  # By case and size.


def read(file: typing.TextIO) -> tuple[dict[str, typing.Any], Results]:
    """The run's context, and its results."""
    run = json.load(file)
    results: Results = {}
    for row in run["benchmarks"]:
        case, size = row["name"].split("/")[:2]
        time = row["cuimg_us"]
        others = (row[other] / time if other in row else None for other in ("limit_us", "peer_us", "apart_us"))
        results[case, size] = Result(time, *others)
    return run["context"], results
