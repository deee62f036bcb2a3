package dev.mercer.internal.cells;

import java.util.function.Function;

/** A fit to all the rows, and one to the leading rows alone, which the others can judge. */
public record Nested<T>(T whole, T leading) {
    public <U> Nested<U> map(Function<T, U> function) {
        return new Nested<>(function.apply(whole), function.apply(leading));
    }
}
