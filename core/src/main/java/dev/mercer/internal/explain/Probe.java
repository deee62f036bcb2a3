package dev.mercer.internal.explain;

import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import java.util.Arrays;
import java.util.List;

/** A question for a model: a row, with one input's cells taken from a donor row. */
record Probe(int row, Input input, int donor) {
    /** The probes as points, where rows and donors count the rows of {@code sample}. */
    static Points points(Points sample, List<Probe> probes) {
        int[] rows = new int[probes.size()];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = probes.get(i).row;
        }
        if (sample instanceof SparsePoints sparse) {
            return sparse(sparse, probes);
        }
        DensePoints points = ((DensePoints) sample).select(rows);
        Matrix cells = points.values();
        for (int i = 0; i < rows.length; i++) {
            Probe probe = probes.get(i);
            for (int column = probe.input.from(); column < probe.input.to(); column++) {
                cells.set(i, column, sample.get(probe.donor, column));
            }
        }
        return points;
    }

    private static SparsePoints sparse(SparsePoints sample, List<Probe> probes) {
        int room = 0;
        for (Probe probe : probes) {
            room += sample.start(probe.row + 1) - sample.start(probe.row) + 1;
        }
        int[] starts = new int[probes.size() + 1];
        int[] columns = new int[room];
        double[] values = new double[room];
        int count = 0;
        for (int i = 0; i < probes.size(); i++) {
            Probe probe = probes.get(i);
            int[] cuts = {0, probe.input.from(), probe.input.to(), sample.columns()};
            for (int part = 0; part < 3; part++) {
                int source = part == 1 ? probe.donor : probe.row;
                int end = sample.firstEntryFrom(source, cuts[part + 1]);
                for (int entry = sample.firstEntryFrom(source, cuts[part]); entry < end; entry++) {
                    columns[count] = sample.column(entry);
                    values[count++] = sample.value(entry);
                }
            }
            starts[i + 1] = count;
        }
        return new SparsePoints(sample.columns(), starts, Arrays.copyOf(columns, count), Arrays.copyOf(values, count));
    }
}
