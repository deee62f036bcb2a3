package dev.mercer.internal.search.descent;

import dev.mercer.internal.loops.Matrices;
import dev.mercer.numeric.Matrix;

/** What the search minimises, for each row of a block. A loss keeps a running estimate of its own scale. */
sealed interface BlockLoss {
    /** Leave-one-out overfits more readily than the likelihood, so the priors count for more against it. */
    double LEAVE_OUT_WEIGHT = 0.4;

    /** Sets W, for the block that {@code system} has just solved; {@code y} is centred, and the residuals are leave-one-out. */
    void setSlopes(BlockSystem<?> system, Matrix y, Matrix a, Matrix residuals);

    /** How many rows' worth of likelihood one row's loss counts for, against the priors. */
    double rowWeight();

    /** Minus the log marginal likelihood of a Gaussian process, whose variance is the running best. */
    final class Likelihood implements BlockLoss {
        private final int freeOutputs;
        private double variance;

        Likelihood(int outputs) {
            // The indicators of classes sum to 1.
            freeOutputs = Math.max(outputs - 1, 1);
        }

        @Override
        public void setSlopes(BlockSystem<?> system, Matrix y, Matrix a, Matrix residuals) {
            int rows = y.rows();
            variance = track(variance, Matrices.dot(y, a) / rows / freeOutputs, /* rate= */ 0.3);
            system.setLikelihoodSlopes(0.5 / rows, 0.5 / rows / variance / freeOutputs, a);
        }

        @Override
        public double rowWeight() {
            return Math.sqrt(freeOutputs);
        }
    }

    /** Half the squared leave-one-out residuals, over their running mean: right even where the noise is not normal. */
    final class SquaredError implements BlockLoss {
        private double variance;

        @Override
        public void setSlopes(BlockSystem<?> system, Matrix y, Matrix a, Matrix residuals) {

            variance = track(variance, residuals.squaredNorm() / y.rows(), /* rate= */ 0.1);
            throughResiduals(system, residuals, residuals.times(1 / (variance * y.rows())), a);
        }

        @Override
        public double rowWeight() {
            return LEAVE_OUT_WEIGHT;
        }
    }

    /** The cross-entropy of a softmax of the leave-one-out scores, which attends to the rows near a boundary. */
    final class CrossEntropy implements BlockLoss {
        private static final double SHARPEST = 12;

        private final double[] shares;
        private double sharpness = 4;

        CrossEntropy(double[] shares) {
            this.shares = shares;
        }

        @Override
        public void setSlopes(BlockSystem<?> system, Matrix y, Matrix a, Matrix residuals) {

            Matrix indicators = y.shifted(1, shares);
            Matrix scores = indicators.minus(residuals);
            Matrix slopes = new Matrix(y.rows(), y.columns());
            double gradient = 0;
            double curvature = 1e-9;
            for (int i = 0; i < y.rows(); i++) {
                double[] chances = softmax(scores.row(i));
                double mean = 0;
                for (int o = 0; o < chances.length; o++) {
                    double excess = chances[o] - indicators.get(i, o);
                    slopes.set(i, o, -sharpness * excess / y.rows());
                    gradient += excess * scores.get(i, o);
                    mean += chances[o] * scores.get(i, o);
                    curvature += chances[o] * scores.get(i, o) * scores.get(i, o);
                }
                curvature -= mean * mean;
            }
            // One block's Newton step is noisy, so it is clipped and damped.
            double step = 0.2 * Math.max(-2, Math.min(2, gradient / curvature));
            sharpness = Math.min(SHARPEST, Math.max(1, sharpness - step));
            throughResiduals(system, residuals, slopes, a);
        }

        private double[] softmax(double[] scores) {
            double top = Double.NEGATIVE_INFINITY;
            for (double score : scores) {
                top = Math.max(top, score);
            }
            double total = 0;
            for (int o = 0; o < scores.length; o++) {
                scores[o] = Math.exp(sharpness * (scores[o] - top));
                total += scores[o];
            }
            for (int o = 0; o < scores.length; o++) {
                scores[o] /= total;
            }
            return scores;
        }

        @Override
        public double rowWeight() {
            return LEAVE_OUT_WEIGHT;
        }
    }

    /** A moving average, since one block says little of the whole table. */
    private static double track(double estimate, double seen, double rate) {
        return Math.max(estimate == 0 ? seen : estimate + rate * (seen - estimate), 1e-30);
    }

    /** Sets W for a loss with the given slopes in the leave-one-out residuals rᵢ = aᵢ/Pᵢᵢ. */
    private static void throughResiduals(BlockSystem<?> system, Matrix residuals, Matrix slopes, Matrix a) {
        Matrix byCoefficient = slopes.scaledRows(system.leaveOutFactors());
        system.setLeaveOutSlopes(byCoefficient.transposed().columnDots(residuals.transposed()), byCoefficient, a);
    }
}
