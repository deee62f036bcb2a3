package dev.mercer.internal.io.onnx;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.mercer.internal.kernel.Feature;
import dev.mercer.numeric.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;
import java.util.stream.DoubleStream;

/** {@link Feature}s of one row. Those of a kind are computed together, by a few nodes however many they are. */
final class FeatureNodes {
    private final Tensor cells;
    private final List<Feature> features;
    private final ToIntFunction<Feature> column;
    private final List<Tensor> parts = new ArrayList<>();
    private final int[] places;
    private int placed;

    private FeatureNodes(Tensor cells, List<Feature> features, ToIntFunction<Feature> column) {
        this.cells = cells;
        this.features = features;
        this.column = column;
        this.places = new int[features.size()];
    }

    /** One or more features as a column; each reads the cell of {@code cells} that {@code column} names. */
    static Tensor of(Tensor cells, List<Feature> features, ToIntFunction<Feature> column) {
        FeatureNodes nodes = new FeatureNodes(cells, features, column);
        nodes.add(Feature.Copy.class, (copies, read) -> read);
        nodes.add(Feature.Warp.class, FeatureNodes::warped);
        nodes.add(Feature.Lookup.class, FeatureNodes::lookedUp);
        if (nodes.placed < features.size()) {
            throw new IllegalStateException("a kind of feature has no ONNX nodes");
        }
        return cells.graph().concat(0, nodes.parts).select(0, nodes.places);
    }

    private <F extends Feature> void add(Class<F> type, BiFunction<List<F>, Tensor, Tensor> kind) {
        List<F> chosen = new ArrayList<>();
        for (int f = 0; f < features.size(); f++) {
            if (type.isInstance(features.get(f))) {
                chosen.add(type.cast(features.get(f)));
                places[f] = placed++;
            }
        }
        if (!chosen.isEmpty()) {
            parts.add(kind.apply(
                    chosen, cells.select(0, chosen.stream().mapToInt(column).toArray())));
        }
    }

    /** A broken line is its first value plus, for each piece, its rise times the share of it that was passed. */
    private static Tensor warped(List<Feature.Warp> warps, Tensor read) {
        int pieces = warps.stream().mapToInt(warp -> warp.knots().length - 1).reduce(1, Math::max);
        Matrix starts = new Matrix(warps.size(), pieces);
        Matrix widths = new Matrix(warps.size(), pieces);
        Matrix rises = new Matrix(warps.size(), pieces);
        Arrays.fill(widths.data(), 1);
        double[] firsts = new double[warps.size()];
        for (int w = 0; w < firsts.length; w++) {
            double[] knots = warps.get(w).knots();
            double[] values = warps.get(w).values();
            firsts[w] = values[0];
            for (int piece = 0; piece + 1 < knots.length; piece++) {
                starts.set(w, piece, knots[piece]);
                widths.set(w, piece, knots[piece + 1] - knots[piece]);
                rises.set(w, piece, values[piece + 1] - values[piece]);
            }
        }
        Graph graph = read.graph();
        return read.minus(graph.matrix(starts))
                .over(graph.matrix(widths))
                .clipped(0, 1)
                .times(graph.matrix(rises))
                .sum(1)
                .plus(graph.column(firsts));
    }

    /** The tables lie end to end, each between two copies of its fallback. */
    private static Tensor lookedUp(List<Feature.Lookup> lookups, Tensor codes) {
        DoubleStream.Builder table = DoubleStream.builder();
        double[] sizes = new double[lookups.size()];
        double[] starts = new double[lookups.size()];
        for (int l = 0, start = 1; l < sizes.length; l++) {
            double[] values = lookups.get(l).values();
            table.add(lookups.get(l).fallback());
            Arrays.stream(values).forEach(table);
            table.add(lookups.get(l).fallback());
            sizes[l] = values.length;
            starts[l] = start;
            start += values.length + 2;
        }
        Graph graph = codes.graph();
        Tensor slots = codes.apply("Max", graph.scalar(-1))
                .apply("Min", graph.column(sizes))
                .plus(graph.column(starts))
                .as(DataType.INT64);
        return graph.column(table.build().toArray()).reshaped(-1).at(slots);
    }
}
