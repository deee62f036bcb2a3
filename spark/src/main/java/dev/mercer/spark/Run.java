package dev.mercer.spark;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Consecutive items of a partition, and the number of their run. Only one run is in memory at a time. */
record Run<T>(long key, List<T> items) {
    /** Runs that end wherever the items' count, which starts at {@code first}, reaches a multiple of {@code length}. */
    static <T> Stream<Run<T>> ofLength(Iterator<T> items, long first, int length) {
        return Stream.iterate(first / length, key -> items.hasNext(), key -> key + 1)
                .map(key -> {
                    long room = Math.min(length, (key + 1) * length - first);
                    List<T> run = new ArrayList<>();
                    while (run.size() < room && items.hasNext()) {
                        run.add(items.next());
                    }
                    return new Run<>(key, run);
                });
    }

    static <T> Stream<T> stream(Iterator<T> items) {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(items, Spliterator.ORDERED), false);
    }
}
