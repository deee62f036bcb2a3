package dev.mercer.spark;

import java.util.List;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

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
                .mapPartitions(pairs -> Run.byKey(pairs, pair -> pair._1() / span)
                        .map(run -> run.items().stream().map(Tuple2::_2).toList())
                        .iterator());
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
