package dev.mercer.theory.spectrum;

import dev.mercer.numeric.InputException;
import dev.mercer.theory.space.Lattice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A radial kernel periodised in two or more dimensions, with one block for each non-empty shell ‖j‖² = q. */
final class TorusSpectrum extends Spectrum {
    private final StationaryKernel kernel;
    private final Lattice lattice;
    private final double scale;
    private final List<Integer> shells = new ArrayList<>(List.of(0));
    private int scanned;
    private boolean overflowed;

    TorusSpectrum(StationaryKernel kernel, Lattice lattice, double scale) {
        this.kernel = kernel;
        this.lattice = lattice;
        this.scale = scale;
    }

    @Override
    public double lnMu(long block) {
        return kernel.lnMu(lattice.n(), scale, shell(block));
    }

    @Override
    public double multiplicity(long block) {
        return lattice.shell(shell(block));
    }

    @Override
    public synchronized boolean reaches(long block) {
        while (shells.size() <= block && !overflowed && scanned < lattice.lastShell()) {
            double count = lattice.shell(++scanned);
            if (count > 0) {
                shells.add(scanned);
                overflowed = Math.log(count) > MonomialCount.LN_LARGEST_COUNT;
            }
        }
        return block < shells.size();
    }

    @Override
    protected double lnRemainder(long block) {
        return kernel.lnMassBeyondShell(lattice.n(), scale, shell(block));
    }

    @Override
    public Optional<Eigenvalues> eigenvalues() {
        return Optional.of(Eigenvalues.behind(this, 1));
    }

    private synchronized int shell(long block) {
        if (block > 1 && !reaches(block - 1)) {
            throw new InputException("block " + block + " of this spectrum cannot be computed");
        }
        return shells.get((int) block - 1);
    }
}
