package dev.mercer.internal.kernel;

import dev.mercer.kernel.Kernel;
import dev.mercer.kernel.Periodised;
import dev.mercer.numeric.InputException;
import java.util.Optional;

/** Reads the names of the periodic kernels, which may end in a colon and a width or an order. */
final class PeriodicNames {
    private static final String PREFIX = "periodic-";

    private static final String DEFAULT_WIDTH = "0.2";

    private PeriodicNames() {}

    /** The kernel of a name in lower case, if it is one of them. */
    static Optional<Kernel> read(String name) {
        String[] parts = name.split(":", 2);
        try {
            if (parts[0].equals(PREFIX + "sobolev")) {
                return Optional.of(new PeriodicSobolev(parts.length == 1 ? 1 : Integer.parseInt(parts[1])));
            }
            for (Periodised.Shape shape : Periodised.Shape.values()) {
                if (parts[0].equalsIgnoreCase(PREFIX + shape.name())) {
                    return Optional.of(
                            new Periodised(shape, Double.parseDouble(parts.length == 1 ? DEFAULT_WIDTH : parts[1])));
                }
            }
            return Optional.empty();
        } catch (NumberFormatException e) {
            throw new InputException(
                    "the kernel '" + name
                            + "' needs a number after its colon, as in periodic-gaussian:0.1 or periodic-sobolev:2",
                    e);
        }
    }
}
