package dev.mercer.internal.io.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.mercer.internal.trees.Forest;
import dev.mercer.internal.trees.Leaves;
import dev.mercer.internal.trees.Tally;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** A {@link Forest} on one row. All trees are asked at once, so the number of nodes does not depend on theirs. */
final class TreeNodes {
    private TreeNodes() {}

    /** The sum of the leaves, [1, outputs], for a {@code row} that is given as a column. */
    static Tensor sum(Tensor row, Forest forest) {
        Graph graph = row.graph();
        Leaves leaves = forest.leaves();
        Tensor widened = leaves.tallies().isEmpty() ? row : graph.concat(0, List.of(row, said(row, leaves.tallies())));
        Tensor reached = widened.at(graph.indices(leaves.inputs()))
                .apply("Greater", graph.column(leaves.thresholds()))
                .indicator()
                .reshaped(leaves.trees(), Leaves.DEPTH)
                .product(graph.row(Leaves.DEPTH, level -> 1 << level).reshaped(-1, 1))
                .reshaped(1, -1)
                .plus(graph.row(leaves.trees(), tree -> tree * Leaves.PER_TREE))
                .as(DataType.INT64);
        return graph.matrix(forest.values()).at(reached.reshaped(-1)).sum(0);
    }

    /** What the tallies say of the row, as a column. One hash table serves them all: a key ends in its tally's number. */
    private static Tensor said(Tensor row, List<Tally> tallies) {
        Graph graph = row.graph();
        int count = tallies.size();
        List<Double> values = new ArrayList<>();
        Map<Long, Integer> offsets = new LinkedHashMap<>();
        int[] starts = new int[count];
        for (int t = 0; t < count; t++) {
            Tally tally = tallies.get(t);
            starts[t] = values.size();
            // The row for any other key comes first. Most rare categories have equal rows, which are stored once.
            Map<DoubleBuffer, Integer> distinct = new HashMap<>();
            for (int k = tally.keys().length; k >= 0; k--) {
                double[] own = tally.values().row(k);
                if (distinct.putIfAbsent(DoubleBuffer.wrap(own), values.size() - starts[t]) == null) {
                    Arrays.stream(own).forEach(values::add);
                }
                if (k < tally.keys().length) {
                    offsets.put(tally.keys()[k] * count + t, distinct.get(DoubleBuffer.wrap(own)));
                }
            }
        }
        Tensor keys = codes(row, tallies, Tally::first)
                .times(graph.integers(Math.toIntExact(Tally.RADIX)))
                .plus(codes(row, tallies, Tally::second))
                .times(graph.integers(count))
                .plus(graph.integers(IntStream.range(0, count).toArray()));

        IntStream.Builder owners = IntStream.builder();
        IntStream.Builder firsts = IntStream.builder();
        for (int t = 0; t < count; t++) {
            for (int column = 0; column < tallies.get(t).values().columns(); column++) {
                owners.add(t);
                firsts.add(starts[t] + column);
            }
        }
        Tensor places = graph.lookUp(keys, offsets, 0)
                .select(0, owners.build().toArray())
                .plus(graph.integers(firsts.build().toArray()));
        return graph.column(values.stream().mapToDouble(Double::doubleValue).toArray())
                .at(places);
    }

    /** One code for each tally, counted from 1. */
    private static Tensor codes(Tensor row, List<Tally> tallies, ToIntFunction<Tally> column) {
        return row.select(0, tallies.stream().mapToInt(column).toArray())
                .plus(1)
                .as(DataType.INT64)
                .reshaped(-1);
    }
}
