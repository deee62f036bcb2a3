package dev.mercer.internal.fit;

import dev.mercer.numeric.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The results of two steps that do not depend on each other. */
public record Both<A, B>(A first, B second) {
    /** Takes them side by side, if there are two workers. */
    public static <A, B> Both<A, B> of(Workers workers, Supplier<A> first, Supplier<B> second) {
        List<A> one = new ArrayList<>();
        List<B> other = new ArrayList<>();
        workers.forEach(2, step -> {
            if (step == 0) {
                one.add(first.get());
            } else {
                other.add(second.get());
            }
        });
        return new Both<>(one.get(0), other.get(0));
    }
}
