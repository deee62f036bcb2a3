import copy
import pickle

import numpy as np
import pytest
import sklearn
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import parametrize_with_checks

from mercer import MercerClassifier, MercerRegressor

WEIGHTS_ARE_NOT_COPIES = "a weighted row is one observation, but copies are several, so tuning and splits differ"
EXPECTED_FAILURES = {
    "check_sample_weight_equivalence_on_dense_data": WEIGHTS_ARE_NOT_COPIES,
    "check_sample_weight_equivalence_on_sparse_data": WEIGHTS_ARE_NOT_COPIES,
}


@parametrize_with_checks([MercerRegressor(), MercerClassifier()], expected_failed_checks=lambda _: EXPECTED_FAILURES)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_fixed_settings_give_scikit_learns_weighted_kernel_ridge():
    rng = np.random.default_rng(0)
    X, y, weights = rng.normal(size=(60, 3)), rng.normal(size=60), rng.uniform(0.5, 2, 60)
    weights /= weights.mean()
    ours = MercerRegressor(kernel="gaussian", length_scale=2, lam=0.01, scale="none", intercept=False, holdout=0)
    theirs = KernelRidge(kernel="rbf", gamma=1 / 8, alpha=0.01 * 60)
    assert ours.fit(X, y, weights).predict(X) == pytest.approx(theirs.fit(X, y, weights).predict(X), abs=1e-6)


def test_a_grid_search_in_two_processes_finds_the_better_penalty(shop, X):
    pipeline = make_pipeline(FunctionTransformer(), MercerRegressor(kernel="gaussian", length_scale=4))
    search = GridSearchCV(pipeline, {"mercerregressor__lam": [10, 1e-4]}, cv=2, n_jobs=2, error_score="raise")
    search.fit(X[:200], shop.amount[:200])
    assert search.best_params_ == {"mercerregressor__lam": 1e-4}
    assert search.best_score_ > 0.9


def test_groups_are_routed_to_the_fit(shop, X):
    with sklearn.config_context(enable_metadata_routing=True):
        model = MercerRegressor(method="linear").set_fit_request(groups=True)
        params = {"groups": np.arange(len(X)) // 4}
        scores = cross_validate(model, X, shop.amount, cv=GroupKFold(2), params=params, return_estimator=True)
    assert all(each.certificate_.grouped for each in scores["estimator"])


def test_a_copy_is_the_same_model(regressor, X):
    for same in (pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(regressor)))), copy.deepcopy(regressor)):
        assert (same.predict_interval(X) == regressor.predict_interval(X)).all()
        assert same.certificate_ == regressor.certificate_
        assert same.summary() == regressor.summary()


def test_a_clone_is_unfitted(regressor, X):
    with pytest.raises(NotFittedError):
        clone(regressor).explain(X)


def test_a_refused_fit_leaves_the_earlier_model(regressor, shop, X):
    model = copy.deepcopy(regressor).set_params(holdout=2)
    with pytest.raises(ValueError, match="holdout"):
        model.fit(X[["size"]], shop.amount)
    assert (model.predict(X) == regressor.predict(X)).all()
