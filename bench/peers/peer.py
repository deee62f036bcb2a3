"""What a Python user would run in place of `mercer fit` and `mercer predict`, behind the same options."""
import pickle
import sys

import numpy as np
import pandas as pd


def boosting(options, x, y):
    import catboost

    kind = catboost.CatBoostRegressor if options["--task"] == "regression" else catboost.CatBoostClassifier
    return kind(verbose=0, allow_writing_files=False, cat_features=text_columns(x)).fit(x, y)


def gaussian(options, x, y):
    from nystroem import SlicedNystroem
    from sklearn import compose, kernel_ridge, pipeline, preprocessing, svm

    gamma = 1 / (2 * float(options["--length-scale"]) ** 2)
    if options["--method"] == "svm":
        shared = {"gamma": gamma, "C": float(options["--cost"]), "cache_size": 2000}
        regression = options["--task"] == "regression"
        model = svm.SVR(epsilon=float(options["--epsilon"]), **shared) if regression else svm.SVC(**shared)
    else:
        alpha = float(options["--lambda"]) * len(x)
        exact = options["--method"] == "ridge"
        ridge = kernel_ridge.KernelRidge(kernel="rbf", gamma=gamma, alpha=alpha)
        solver = ridge if exact else SlicedNystroem(gamma, int(options["--centres"]), alpha)
        model = compose.TransformedTargetRegressor(solver, transformer=preprocessing.StandardScaler(with_std=False))
    return pipeline.make_pipeline(preprocessing.StandardScaler(), model).fit(x, y)


def text_columns(x):
    return [name for name in x if not pd.api.types.is_numeric_dtype(x[name])]


def read(path):
    table = pd.read_csv(path)
    return table.fillna({name: "missing" for name in text_columns(table)})


if sys.argv[1] == "fit":
    settings = dict(zip(sys.argv[3::2], sys.argv[4::2]))
    rows = read(sys.argv[2])
    answers = rows.pop(settings["--target"])
    learner = boosting if settings.get("--method", "auto") == "auto" else gaussian
    with open(settings["--out"], "wb") as file:
        pickle.dump(learner(settings, rows, answers), file)
else:
    with open(sys.argv[2], "rb") as file:
        predictions = np.ravel(pickle.load(file).predict(read(sys.argv[3])))
    pd.DataFrame({"prediction": predictions}).to_csv(sys.argv[5], index=False)
