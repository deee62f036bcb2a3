package dev.mercer.spark;

import java.util.ArrayList;
import java.util.List;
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

    /** Gathers the values of each {@code span} of keys, in the keys' order, and deals the groups out in turn. */
    static <T> JavaRDD<List<T>> of(JavaRDD<Tuple2<Long, T>> keyed, long span, int partitions) {
        return JavaPairRDD.fromJavaRDD(keyed)
                .repartitionAndSortWithinPartitions(new Regrouping(span, partitions))
                .mapPartitions(
                        pairs -> groups(CollectionConverters.asScala(pairs).buffered(), span)
                                .iterator());
    }

    private static <T> Stream<List<T>> groups(BufferedIterator<Tuple2<Long, T>> pairs, long span) {
        return Stream.iterate(pairs, BufferedIterator::hasNext, rest -> rest).map(rest -> {
            long key = rest.head()._1() / span;
            List<T> group = new ArrayList<>();
            while (rest.hasNext() && rest.head()._1() / span == key) {
                group.add(rest.next()._2());
            }
            return group;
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
