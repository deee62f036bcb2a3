package dev.mercer.internal.svm;

/**
 * The dual of classification and of regression alike, with one signed coefficient for each row: minimise ½βᵀKβ − yᵀβ +
 * ε‖β‖₁ where Σβ = 0 and lower ≤ β ≤ upper. With residuals r = y − Kβ, raising βᵢ lowers this at the rate rᵢ + rise and
 * lowering it raises it at the rate rᵢ + fall, so β is optimal when no rate of the first kind passes one of the second.
 *
 * @param rows the rows of the kernel matrix that take part; the other arrays follow this one
 */
@SuppressWarnings("ArrayRecordComponent")
public record Dual(int[] rows, double[] targets, double[] lower, double[] upper, double epsilon) {
    public int size() {
        return rows.length;
    }

    /** −∞ where the coefficient cannot rise. */
    double rise(int i, double beta) {
        if (beta >= upper[i]) {
            return Double.NEGATIVE_INFINITY;
        }
        return beta < 0 ? epsilon : -epsilon;
    }

    /** +∞ where the coefficient cannot fall. */
    double fall(int i, double beta) {
        if (beta <= lower[i]) {
            return Double.POSITIVE_INFINITY;
        }
        return beta > 0 ? -epsilon : epsilon;
    }

    /** Where a rising coefficient next meets a bound or the kink of |β|. */
    double ceiling(int i, double beta) {
        return beta < 0 && epsilon > 0 ? 0 : upper[i];
    }

    /** Where a falling coefficient next meets a bound or the kink of |β|. */
    double floor(int i, double beta) {
        return beta > 0 && epsilon > 0 ? 0 : lower[i];
    }

    /** Whether the coefficient can move both ways at one rate. */
    boolean isFree(int i, double beta) {
        return rise(i, beta) == fall(i, beta);
    }
}
