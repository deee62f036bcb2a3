package dev.mercer.internal.search;

import dev.mercer.internal.search.descent.ColumnScale;
import dev.mercer.tuning.Effort;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** Settings that name no kernel, length scale or λ. */
final class Tuning {
    private Tuning() {}

    static RidgeSettings settings(RidgeSettings.Solver solver, Effort effort, OptionalInt centres) {
        return new RidgeSettings(
                solver,
                Optional.empty(),
                OptionalDouble.empty(),
                OptionalDouble.empty(),
                ColumnScale.TUNED,
                centres,
                effort,
                true,
                Optional.empty());
    }
}
