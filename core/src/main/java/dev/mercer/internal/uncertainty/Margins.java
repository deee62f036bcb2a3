package dev.mercer.internal.uncertainty;

import dev.mercer.internal.kernel.Feature;
import java.util.List;
import java.util.stream.Stream;

/**
 * How errors lie about a prediction, beyond their common {@link Spread}. All of it is from training rows.
 *
 * @param below a further factor in the scale of errors that lie below the prediction
 * @param above the same for those above it
 * @param shape that of the errors, once each is divided by its side's scale
 */
public record Margins(Spread below, Spread above, Novelty novelty, Extent extent, Shape shape) {
    /** Those of formats before 6: the same on both sides, with no limit. */
    static final Margins EVEN = new Margins(Spread.CONSTANT, Spread.CONSTANT, Novelty.NONE, Extent.NONE, Shape.PLAIN);

    /** The terms that read an encoded column. */
    Stream<Feature> terms() {
        return Stream.of(below.ofColumns(), above.ofColumns(), novelty.terms()).flatMap(List::stream);
    }
}
