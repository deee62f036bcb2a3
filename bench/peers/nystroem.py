"""scikit-learn's Nystroem features under ridge regression, in slices, since all the features together fill the memory."""
import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import gen_batches

SLICE = 10_000


class SlicedNystroem(RegressorMixin, BaseEstimator):
    def __init__(self, gamma, centres, alpha):
        self.gamma, self.centres, self.alpha = gamma, centres, alpha

    def fit(self, x, y):
        from sklearn.kernel_approximation import Nystroem

        self.features_ = Nystroem(gamma=self.gamma, n_components=self.centres, random_state=0).fit(x)
        normal, moments = np.diag(np.full(self.centres, self.alpha)), np.zeros(self.centres)
        for rows in gen_batches(len(x), SLICE):
            block = self.features_.transform(x[rows])
            normal += block.T @ block
            moments += y[rows] @ block
        self.coefficients_ = np.linalg.solve(normal, moments)
        return self

    def predict(self, x):
        return np.hstack([self.features_.transform(x[rows]) @ self.coefficients_ for rows in gen_batches(len(x), SLICE)])
