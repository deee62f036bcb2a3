package dev.mercer.internal.encoding;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.text.Words;
import dev.mercer.numeric.Points;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A table as a kernel sees it, and what was strange about its rows.
 *
 * @param outside how far each row lies outside the training data: the most by which one of its numbers or dates passes
 *     the training rows' range, as a share of that range. It is 0 for a row inside every range
 */
@SuppressWarnings("ArrayRecordComponent")
public record Encoded(Points points, double[] outside, Surprises surprises) {
    /** A row is far outside the training data when {@link #outside} passes this. */
    public static final double FAR = 0.25;

    public boolean far(int row) {
        return outside[row] > FAR;
    }

    /** Cells of one kind, in one column, that the training rows did not prepare for. */
    public record Surprise(String column, Kind kind, long rows, String example) {
        /** What was new. */
        public enum Kind {
            CATEGORY,
            MISSING_CELL,
            SPARSE_FEATURE,
            WILD_VALUE
        }

        private Surprise plus(Surprise later) {
            return new Surprise(column, kind, rows + later.rows, example);
        }

        /** The sentence for a user. */
        public String note() {
            String start = rows + (rows == 1 ? " row has " : " rows have ");
            String name = Names.quoted(column);
            return switch (kind) {
                case CATEGORY ->
                    start + "a new category in column " + name + ", such as " + Names.quoted(example)
                            + ", which the model did not see in training.";
                case MISSING_CELL -> start + "no value in column " + name + ", where every training row had one.";
                case SPARSE_FEATURE ->
                    start + "features that the training file did not have, such as " + example + "; those are ignored.";
                case WILD_VALUE ->
                    start + "a value in column " + name + " that is too far from the rest to be believed,"
                            + " and is taken as missing: " + example + ".";
            };
        }
    }

    /** The surprises of a table, or the sum of those of its batches. */
    public record Surprises(List<Surprise> list) {
        public static final Surprises NONE = new Surprises(List.of());

        public Surprises {
            list = List.copyOf(list);
        }

        public Surprises plus(Surprises other) {
            Map<List<?>, Surprise> sum = new LinkedHashMap<>();
            Stream.concat(list.stream(), other.list.stream())
                    .forEach(next -> sum.merge(List.of(next.column, next.kind), next, Surprise::plus));
            return new Surprises(List.copyOf(sum.values()));
        }

        /** A sentence on each, and one on the rows that lie far outside the training data. */
        public List<String> notes(long rowsFar) {
            List<String> notes =
                    new ArrayList<>(list.stream().map(Surprise::note).toList());
            if (rowsFar > 0) {
                notes.add(Words.rows(rowsFar) + (rowsFar == 1 ? " lies" : " lie")
                        + " far outside the training data, where predictions and their intervals may be poor.");
            }
            return notes;
        }
    }

    public int rowsFar() {
        return Indices.count(outside.length, this::far);
    }

    /** A sentence on each thing about these rows that the training rows did not prepare for. */
    public List<String> notes() {
        return surprises.notes(rowsFar());
    }
}
