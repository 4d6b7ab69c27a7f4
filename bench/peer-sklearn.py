"""Times scikit-learn.

    peer-sklearn.py FILE N DIMS K TASK   prints seconds, peak megabytes and a value to compare
    peer-sklearn.py                      prints the versions

FILE holds doubles, row by row: the N x DIMS data, then the N x 2 embedding. TASK is
"trustworthiness", or "neighbors", whose value is the mean distance to the K-th.
"""

import pathlib
import re
import sys
import time

import numpy
import sklearn
import threadpoolctl
from sklearn.manifold import trustworthiness
from sklearn.neighbors import NearestNeighbors


def peak_megabytes():
    # getrusage() would include the memory of the R process that started this one.
    status = pathlib.Path("/proc/self/status")
    if not status.exists():
        return "NaN"
    return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) * 1024 / 1e6


def print_versions():
    pools = threadpoolctl.threadpool_info()
    blas = [f"{p['internal_api']} {p['version']}" for p in pools if p["user_api"] == "blas"]
    print(f"scikit-learn {sklearn.__version__} on {blas[0] if blas else 'an unoptimized BLAS'}")


def print_measurement(path: str, n: int, dims: int, k: int, task: str) -> None:
    data, embedding = numpy.split(numpy.fromfile(path), [n * dims])
    data = data.reshape(n, dims)
    start = time.perf_counter()
    if task == "neighbors":
        search = NearestNeighbors(n_neighbors=k, algorithm="brute").fit(data)
        value = search.kneighbors()[0][:, -1].mean()
    else:
        value = trustworthiness(data, embedding.reshape(n, 2), n_neighbors=k)
    print(time.perf_counter() - start, peak_megabytes(), value, sep="\n")


if len(sys.argv) == 1:
    print_versions()
else:
    print_measurement(sys.argv[1], *map(int, sys.argv[2:5]), sys.argv[5])
