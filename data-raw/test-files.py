"""Write the .h5ad and .npy files in tests/testthat/files.

Run it from the project's root, once with anndata 0.8 and once with the newest:

    python3 data-raw/test-files.py

Each run writes the layout of its own anndata. The run with 0.8 also writes the
rest. anndata-0.6.h5ad and anndata-0.7.h5ad do not come from anndata: they are
laid out with h5py, in the way that those versions wrote their files.

Every value follows from a formula, which tests/testthat/helper-file.R repeats.
"""

from importlib.metadata import version
from pathlib import Path

import anndata
import h5py
import numpy as np
import pandas as pd
from scipy import sparse

FOLDER = Path("tests/testthat/files")
N = 20
CELLS = [f"cell-{i}" for i in range(1, N)] + ["célula-20"]
GENES = [f"gene{j}" for j in range(1, 61)]
TYPES = ["B", "T {naive}", "Mφ"]
CODES = np.arange(N, dtype="i1") % 3
PARAMS = {"use_rep": "X_pca", "n_pcs": 4, "metric": "cosine"}


def pattern(columns: int, seed: int) -> np.ndarray:
    """Scattered values that single precision holds exactly."""
    i, j = np.indices((N, columns)) + 1
    return ((i * i * 37 + j * j * 101 + i * j * seed) % 1009 - 504) / 64


COUNTS = np.maximum(pattern(len(GENES), 13) * 64 - 300, 0).astype("f4")
PCA = pattern(6, 59).astype("f4")
UMAP = pattern(2, 59) + pattern(2, 83) / 4


def write_current(name: str, compression: str | None) -> None:
    """Every kind of matrix and column."""
    gap = np.arange(N) == 1
    obs = pd.DataFrame(index=CELLS)
    obs["leiden"] = pd.Categorical.from_codes(CODES, TYPES)
    obs["louvain"] = pd.Categorical.from_codes(CODES % 2, [10, 2])
    obs["partial"] = pd.Categorical.from_codes(np.where(gap, -1, CODES), TYPES)
    obs["count"] = pd.arrays.IntegerArray(np.arange(N), gap)
    obs["flag"] = CODES == 0
    obs["donor"] = 2**60 + CODES.astype("i8")
    data = anndata.AnnData(sparse.csr_matrix(COUNTS), obs, pd.DataFrame(index=GENES))
    data.layers["csc"] = sparse.csc_matrix(COUNTS)
    data.layers["dense"] = COUNTS.astype("i2")
    data.obsm["X_pca"] = PCA
    data.obsm["X_umap"] = UMAP
    data.obsm["sparse"] = sparse.csr_matrix(COUNTS[:, :30])
    data.obsm["frame"] = pd.DataFrame(PCA[:, :4], CELLS, list("abcd"))
    data.obsm["half"] = PCA.astype("f2")
    data.uns["neighbors"] = {"connectivities_key": "connectivities", "params": PARAMS}
    data.write_h5ad(FOLDER / name, compression=compression)


def write_bare(name: str, params: dict) -> None:
    """No X and no columns."""
    data = anndata.AnnData(obs=pd.DataFrame(index=CELLS))
    data.obsm["X_pca"] = PCA
    data.obsm["X_umap"] = UMAP
    data.uns["neighbors"] = {"params": params}
    data.write_h5ad(FOLDER / name)


def write_lzf() -> None:
    """Zeros, since HDF5 stores as they are the values that LZF cannot shrink."""
    data = anndata.AnnData(obs=pd.DataFrame(index=CELLS))
    data.obsm["X_pca"] = np.zeros((N, 6))
    data.obsm["X_umap"] = UMAP
    data.write_h5ad(FOLDER / "lzf.h5ad", compression="lzf")


def write_sparse(file: h5py.File, name: str, values: sparse.spmatrix) -> h5py.Group:
    group = file.create_group(name)
    for part in ["data", "indices", "indptr"]:
        group[part] = getattr(values, part)
    return group


def write_07() -> None:
    text = h5py.string_dtype()
    with h5py.File(FOLDER / "anndata-0.7.h5ad", "w") as file:
        x = write_sparse(file, "X", sparse.csc_matrix(COUNTS))
        x.attrs.update({"encoding-type": "csc_matrix", "shape": COUNTS.shape})
        for name, index, columns in [("obs", CELLS, ["leiden"]), ("var", GENES, [])]:
            table = file.create_group(name)
            table.attrs.update({"_index": "_index", "encoding-type": "dataframe"})
            table.attrs["column-order"] = np.array(columns, text)
            table["_index"] = np.array(index, text)
        file["obs/__categories/leiden"] = np.array(TYPES, text)
        file["obs/leiden"] = CODES
        file["obs/leiden"].attrs["categories"] = file["obs/__categories/leiden"].ref
        file["obsm/X_pca"] = PCA
        file["obsm/X_umap"] = UMAP
        for key, value in PARAMS.items():
            file[f"uns/neighbors/params/{key}"] = value


def write_06() -> None:
    def fixed(values: list[str]) -> np.ndarray:
        return np.array([value.encode() for value in values])

    with h5py.File(FOLDER / "anndata-0.6.h5ad", "w") as file:
        x = write_sparse(file, "X", sparse.csr_matrix(COUNTS))
        x.attrs.update({"h5sparse_format": "csr", "h5sparse_shape": COUNTS.shape})
        file["obs"] = np.rec.fromarrays([fixed(CELLS), CODES], names="index,louvain")
        file["var"] = np.rec.fromarrays([fixed(GENES)], names="index")
        obsm = np.zeros(N, [("X_pca", "f4", 6), ("X_umap", "f8", 2)])
        obsm["X_pca"], obsm["X_umap"] = PCA, UMAP
        file["obsm"] = obsm
        file["uns/louvain_categories"] = fixed(TYPES)
        for key, value in PARAMS.items():
            array = fixed([value]) if isinstance(value, str) else [value]
            file[f"uns/neighbors/params/{key}"] = array


def write_arrays() -> None:
    def save(name: str, values: np.ndarray) -> None:
        np.save(FOLDER / f"{name}.npy", values)

    save("f8", PCA.astype("<f8"))
    save("f4-big-fortran", np.asfortranarray(PCA.astype(">f4")))
    save("f2", np.vstack([PCA, [2**-24, -65504, 0, 1, np.nan, 2**-14]]).astype("<f2"))
    for code in ["|i1", "|u1", ">i2", "<u2", "<i4", ">u4", ">i8", "<u8"]:
        limits = np.iinfo(code)
        low, high = max(limits.min, 1 - 2**53), min(limits.max, 2**53 - 1)
        save(code[1:], np.array([[low, 1], [2, high], [4, 5]], code))
    save("huge-integers", np.array([1, 2**53 + 1, 3], "<i8"))
    save("bool", CODES == 0)
    save("unicode", np.array(TYPES)[CODES])
    save("bytes", np.char.encode(np.array(TYPES)[CODES], "utf-8"))
    save("pickled", np.array(TYPES, object))
    with open(FOLDER / "version-2.npy", "wb") as file:
        np.lib.format.write_array(file, UMAP, (2, 0))


FOLDER.mkdir(exist_ok=True)
if version("anndata").startswith("0.8."):
    write_current("anndata-0.8.h5ad", "gzip")
    write_lzf()
    write_07()
    write_06()
    write_arrays()
else:
    write_current("anndata-newest.h5ad", None)
    write_bare("no-x.h5ad", {"use_rep": None, "n_pcs": 3})
