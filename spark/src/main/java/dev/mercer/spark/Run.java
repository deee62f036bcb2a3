package dev.mercer.spark;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Consecutive items of a partition that share a key. Only one run is in memory at a time. */
record Run<T>(long key, List<T> items) {
    /** Runs that end wherever the items' count, which starts at {@code first}, reaches a multiple of {@code length}. */
    static <T> Stream<Run<T>> ofLength(Iterator<T> items, long first, int length) {
        AtomicLong place = new AtomicLong(first);
        return byKey(items, item -> place.getAndIncrement() / length);
    }

    /** {@code key} is asked once of each item, in order. */
    static <T> Stream<Run<T>> byKey(Iterator<T> items, ToLongFunction<T> key) {
        return stream(new Cutter<>(items, key));
    }

    static <T> Stream<T> stream(Iterator<T> items) {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(items, Spliterator.ORDERED), false);
    }

    private static final class Cutter<T> implements Iterator<Run<T>> {
        private final Iterator<T> items;
        private final ToLongFunction<T> key;
        private Run<T> open = new Run<>(0, new ArrayList<>());

        Cutter(Iterator<T> items, ToLongFunction<T> key) {
            this.items = items;
            this.key = key;
        }

        @Override
        public boolean hasNext() {
            return !open.items.isEmpty() || items.hasNext();
        }

        @Override
        public Run<T> next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            while (items.hasNext()) {
                T item = items.next();
                long own = key.applyAsLong(item);
                Run<T> ended = open;
                if (own != open.key) {
                    open = new Run<>(own, new ArrayList<>());
                }
                open.items.add(item);
                if (own != ended.key && !ended.items.isEmpty()) {
                    return ended;
                }
            }
            Run<T> last = open;
            open = new Run<>(0, new ArrayList<>());
            return last;
        }
    }
}
