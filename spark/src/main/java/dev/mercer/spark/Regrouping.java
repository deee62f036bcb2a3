package dev.mercer.spark;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;
import scala.collection.BufferedIterator;
import scala.jdk.javaapi.CollectionConverters;

/** A shuffle whose outcome does not depend on which task ends first. */
final class Regrouping extends Partitioner {
    private static final long serialVersionUID = 1L;

    private final long span;
    private final int partitions;

    private Regrouping(long span, int partitions) {
        this.span = span;
        this.partitions = partitions;
    }

    /** What becomes of a group, given its number and its values. It must read them all. */
    @FunctionalInterface
    interface Fold<T, R> extends BiFunction<Long, Iterator<T>, R>, Serializable {}

    /** Gathers the values of each {@code span} of keys, in the keys' order, and deals the groups out in turn. */
    static <T> JavaRDD<List<T>> of(JavaRDD<Tuple2<Long, T>> keyed, long span, int partitions) {
        return fold(
                keyed, span, partitions, (group, values) -> Run.stream(values).toList());
    }

    /** As {@link #of}, but each group's values stream past {@code fold}, and need never be held together. */
    static <T, R> JavaRDD<R> fold(JavaRDD<Tuple2<Long, T>> keyed, long span, int partitions, Fold<T, R> fold) {
        return JavaPairRDD.fromJavaRDD(keyed)
                .repartitionAndSortWithinPartitions(new Regrouping(span, partitions))
                .mapPartitions(
                        pairs -> groups(CollectionConverters.asScala(pairs).buffered(), span, fold)
                                .iterator());
    }

    private static <T, R> Stream<R> groups(BufferedIterator<Tuple2<Long, T>> pairs, long span, Fold<T, R> fold) {
        return Stream.iterate(pairs, BufferedIterator::hasNext, rest -> rest).map(rest -> {
            long group = rest.head()._1() / span;
            Stream<T> values = Stream.iterate(
                            rest, left -> left.hasNext() && left.head()._1() / span == group, left -> left)
                    .map(left -> left.next()._2());
            return fold.apply(group, values.iterator());
        });
    }

    @Override
    public int numPartitions() {
        return partitions;
    }

    @Override
    public int getPartition(Object key) {
        return (int) ((Long) key / span % partitions);
    }
}
