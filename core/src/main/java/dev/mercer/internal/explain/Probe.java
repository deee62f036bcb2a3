package dev.mercer.internal.explain;

import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.numeric.Workers;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A question for a model: a row, with the cells of some inputs taken from a donor row. */
record Probe(int row, int donor, List<Input> taken) {
    private static final int CELLS_PER_BATCH = 1 << 21;
    private static final int LEAST_PER_BATCH = 256;

    /** How many probes are worth asking together. */
    static int batch(Pipeline pipeline) {
        return Math.max(
                CELLS_PER_BATCH
                        / Math.max(
                                pipeline.encoder().columns(), pipeline.target().outputs()),
                LEAST_PER_BATCH);
    }

    /** The numbers, or the probabilities, that the model gives for each probe. */
    static Matrix ask(Pipeline pipeline, Points rows, Points donors, List<Probe> probes, Workers workers) {
        Matrix answers = new Matrix(probes.size(), pipeline.target().outputs());
        int batch = batch(pipeline);
        for (int from = 0; from < probes.size(); from += batch) {
            List<Probe> some = probes.subList(from, Math.min(from + batch, probes.size()));
            Points points = rows instanceof DensePoints dense
                    ? dense(dense, donors, some)
                    : sparse((SparsePoints) rows, (SparsePoints) donors, some);
            double[] part = pipeline.answer(points, workers).summary().data();
            System.arraycopy(part, 0, answers.data(), from * answers.columns(), part.length);
        }
        return answers;
    }

    /** A donor that has no text beside it gives an empty one. */
    private static Points dense(DensePoints rows, Points donors, List<Probe> probes) {
        DensePoints points = rows.select(probes.stream().mapToInt(Probe::row).toArray());
        Matrix cells = points.values();
        for (int i = 0; i < probes.size(); i++) {
            Probe probe = probes.get(i);
            for (Input input : probe.taken) {
                for (int column = input.from(); column < input.to(); column++) {
                    cells.set(i, column, donors.get(probe.donor, column));
                }
            }
        }
        for (int column : Indices.where(rows.columns(), j -> rows.text(j).isPresent())) {
            List<String> own = rows.text(column).orElseThrow();
            List<String> given = ((DensePoints) donors).text(column).orElse(Collections.nCopies(donors.rows(), ""));
            Input input = new Input(column, column + 1);
            points = points.withText(
                    column,
                    probes.stream()
                            .map(probe -> probe.taken.contains(input) ? given.get(probe.donor) : own.get(probe.row))
                            .toList());
        }
        return points;
    }

    private static Points sparse(SparsePoints rows, SparsePoints donors, List<Probe> probes) {
        int[] starts = new int[probes.size() + 1];
        IntStream.Builder columns = IntStream.builder();
        DoubleStream.Builder values = DoubleStream.builder();
        for (int i = 0; i < probes.size(); i++) {
            Probe probe = probes.get(i);
            SortedMap<Integer, Double> cells = new TreeMap<>();
            for (int entry = rows.start(probe.row); entry < rows.start(probe.row + 1); entry++) {
                cells.put(rows.column(entry), rows.value(entry));
            }
            probe.taken.forEach(input -> cells.put(input.from(), donors.get(probe.donor, input.from())));
            cells.values().removeIf(value -> value == 0);
            cells.keySet().forEach(columns::add);
            cells.values().forEach(values::add);
            starts[i + 1] = starts[i] + cells.size();
        }
        return new SparsePoints(
                rows.columns(),
                starts,
                columns.build().toArray(),
                values.build().toArray());
    }
}
