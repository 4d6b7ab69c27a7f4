"""Times openTSNE or faiss. peers.R describes the arguments."""

import pathlib
import re
import sys
import time

import numpy


def tsne(data: numpy.ndarray, threads: int) -> tuple[float, numpy.ndarray]:
    from openTSNE import TSNE

    start = time.perf_counter()
    embedding = TSNE(n_jobs=threads, random_state=1).fit(data)
    return time.perf_counter() - start, numpy.asarray(embedding)


def search(data: numpy.ndarray, threads: int, cosine: bool) -> tuple[float, numpy.ndarray]:
    """Each row's distance to its 15th neighbor. The first that faiss finds is the row itself."""
    import faiss

    faiss.omp_set_num_threads(threads)
    rows = data.astype(numpy.float32)
    start = time.perf_counter()
    if cosine:
        faiss.normalize_L2(rows)
    index = (faiss.IndexFlatIP if cosine else faiss.IndexFlatL2)(rows.shape[1])
    index.add(rows)
    last = index.search(rows, 16)[0][:, -1]
    return time.perf_counter() - start, 1 - last if cosine else numpy.sqrt(last)


def main(path: str, n: int, dims: int, threads: int, task: str) -> None:
    data = numpy.ascontiguousarray(numpy.fromfile(path).reshape(dims, n).T)
    if task == "tsne":
        seconds, value = tsne(data, threads)
    else:
        seconds, value = search(data, threads, cosine=task == "cosine")
    status = pathlib.Path("/proc/self/status")
    peak = re.findall(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else ["NaN"]
    figures = [seconds, float(peak[0]) * 1024 / 1e6]
    numpy.concatenate([figures, value.T.ravel()]).tofile(path)


main(sys.argv[1], *map(int, sys.argv[2:5]), sys.argv[5])
