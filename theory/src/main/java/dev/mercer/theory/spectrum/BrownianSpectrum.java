package dev.mercer.theory.spectrum;

import dev.mercer.theory.calculus.Logs;
import java.util.Optional;

/** The kernel min(x,t) on [0, 1]: λ_j = ((j − ½)π)⁻², with eigenfunctions √2 sin((j − ½)πx). */
public final class BrownianSpectrum extends Sequence {
    @Override
    public double lnMu(long j) {
        return Logs.LN_2 - 2 * Math.log(((double) j - 0.5) * Math.PI);
    }

    @Override
    protected double lnRemainder(long j) {
        return Math.log(2 / (Math.PI * Math.PI * (double) j));
    }

    @Override
    public double kappa() {
        return 1;
    }

    @Override
    public Optional<Eigenvalues> eigenvalues() {
        return Optional.of(Eigenvalues.behind(this, Math.sqrt(2)));
    }
}
