package dev.mercer.cli.options;

import dev.mercer.internal.kernel.Kernels;
import dev.mercer.internal.kernel.Polynomial;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.Kernel;
import dev.mercer.model.Scale;
import dev.mercer.numeric.InputException;
import java.util.Iterator;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A kernel that the user fixes, and what it sees of the columns, as a picocli mixin. */
public final class KernelOptions {
    /** The kernels' names, for the help and for shell completion. */
    static final class KernelNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Kernels.NAMES.iterator();
        }
    }

    @Option(
            names = "--kernel",
            paramLabel = "NAME",
            completionCandidates = KernelNames.class,
            description = "One of ${COMPLETION-CANDIDATES}, or several joined by + and *.")
    private @Nullable String kernel;

    @Option(
            names = "--length-scale",
            paramLabel = "L",
            description = "The kernel's width: gaussian is exp(-|x-y|^2 / 2L^2).")
    private @Nullable Double lengthScale;

    @Option(
            names = "--gamma",
            paramLabel = "G",
            description = "The width as LIBSVM gives it: exp(-G |x-y|^2), or (G x.y + 1)^D. Cucker and Smale's gamma is"
                    + " a penalty, which is --lambda here.")
    private @Nullable Double gamma;

    @Option(
            names = "--degree",
            paramLabel = "D",
            description = "The degree of the polynomial kernel (default: 3), or of --method linear (default: 1).")
    private @Nullable Integer degree;

    @Option(
            names = "--scale",
            paramLabel = "HOW",
            description = "Numeric columns before the kernel: standard, rank or none. Default: standard for a named"
                    + " kernel, none for a LIBSVM file.")
    private @Nullable Scale scale;

    /** The named kernel at length scale 1. {@code --gamma} alone means a Gaussian, as it does to LIBSVM. */
    public Optional<Kernel> kernel() {
        if (kernel == null) {
            return gamma == null ? Optional.empty() : Optional.of(new Gaussian());
        }
        return Optional.of(degree == null ? Kernels.named(kernel) : Kernels.named(kernel, degree));
    }

    /** From {@code --length-scale} or {@code --gamma}. */
    public OptionalDouble lengthScale() {
        if (gamma == null) {
            return lengthScale == null ? OptionalDouble.empty() : OptionalDouble.of(lengthScale);
        } else if (lengthScale != null) {
            throw new InputException("--gamma and --length-scale both set the kernel's width; give one of them");
        } else if (!(gamma > 0 && Double.isFinite(gamma))) {
            throw new InputException("--gamma must be a positive number, got " + gamma);
        }
        Kernel named = kernel().orElseThrow();
        if (!(named instanceof Gaussian || named instanceof Polynomial)) {
            throw new InputException("--gamma is for the gaussian and polynomial kernels; give --length-scale instead");
        }
        return OptionalDouble.of(1 / Math.sqrt(named instanceof Gaussian ? 2 * gamma : gamma));
    }

    /** The degree, unless it is the named kernel's. */
    public Optional<Integer> spareDegree() {
        boolean used =
                kernel != null && degree != null && !Kernels.named(kernel, 1).equals(Kernels.named(kernel, 2));
        return used ? Optional.empty() : Optional.ofNullable(degree);
    }

    public Optional<Scale> scale() {
        return Optional.ofNullable(scale);
    }
}
