package dev.mercer.theory.spectrum;

import dev.mercer.theory.Assume;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;

/**
 * A kernel of x − t on a circle. Block 1 is the constant, and block j + 1 pairs the sine and cosine of frequency j;
 * since their squares sum to a constant, μ is the eigenvalue itself under the uniform law.
 */
public final class CircleSpectrum extends Sequence {
    private final DoubleUnaryOperator lnMuAt;
    private final DoubleUnaryOperator lnMassBeyond;

    /** Both functions take a frequency. */
    CircleSpectrum(DoubleUnaryOperator lnMuAt, DoubleUnaryOperator lnMassBeyond) {
        this.lnMuAt = lnMuAt;
        this.lnMassBeyond = lnMassBeyond;
    }

    /** The periodic Sobolev kernel of order r on [0, 1]: λ = 1 once, and (2πj)^(−2r) twice each. */
    public static CircleSpectrum ofSobolev(int order) {
        double power = 2 * Assume.count("r", order);
        double lnTurn = Math.log(2 * Math.PI);
        return new CircleSpectrum(
                j -> j == 0 ? 0 : -power * (lnTurn + Math.log(j)),
                j -> Math.log(2 / (power - 1)) - power * lnTurn - (power - 1) * Math.log(j + 0.5));
    }

    @Override
    public double lnMu(long block) {
        return lnMuAt.applyAsDouble((double) (block - 1));
    }

    @Override
    public double multiplicity(long block) {
        return block == 1 ? 1 : 2;
    }

    @Override
    protected double lnRemainder(long block) {
        return lnMassBeyond.applyAsDouble((double) (block - 1));
    }

    @Override
    public Optional<Eigenvalues> eigenvalues() {
        return Optional.of(Eigenvalues.behind(this, 1));
    }
}
