package dev.mercer.internal.encoding;

import dev.mercer.internal.columns.Fence;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.encoding.TableEncoder.Scaling;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Column;
import dev.mercer.table.DateColumn;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Decides, from training rows, which columns are of use and how each is encoded. */
final class EncoderFit {
    /** Text names its rows when at least this share of its cells are different. */
    private static final double IDENTIFYING_SHARE = 0.95;

    /** Values that differ by no more than this many ulps differ by rounding alone. */
    private static final int ROUNDING_ULPS = 4;

    /** A feature's value is wild from this many times as far from the median as the rest. Nearer ones do no harm. */
    static final double WILD_JUMP = 10;

    /** Later rows may go on where a trend left off, so they are believed much farther out, and dates for 30 years. */
    static final double BELIEVED_REACH = 100;

    private static final double BELIEVED_SECONDS = 30 * Reading.YEAR_SINE.period();

    /** A little over, since half-years differ in length. */
    private static final double HALF_A_TURN = 0.51;

    private static final List<List<Reading>> CYCLES = List.of(
            List.of(Reading.YEAR_SINE, Reading.YEAR_COSINE),
            List.of(Reading.WEEK_SINE, Reading.WEEK_COSINE),
            List.of(Reading.DAY_SINE, Reading.DAY_COSINE));

    private final Scaling scaling;
    private final List<String> freeText;
    private final List<Field> inputs = new ArrayList<>();
    private final List<Encoding> encodings = new ArrayList<>();
    private final List<String> constant = new ArrayList<>();
    private final List<String> identifying = new ArrayList<>();

    EncoderFit(Scaling scaling, List<String> freeText) {
        this.scaling = scaling;
        this.freeText = freeText;
    }

    TableEncoder.Fitted fit(Table features, Workers workers) {
        List<Column> columns = features.columns();
        List<Optional<Measured>> measured = workers.map(
                columns.size(),
                j -> columns.get(j) instanceof Column.Continuous values
                        ? Optional.of(measure(values))
                        : Optional.empty());
        for (int j = 0; j < columns.size(); j++) {
            Column column = columns.get(j);
            int before = encodings.size();
            if (column instanceof TextColumn text) {
                addText(text);
            } else if (column instanceof Column.Continuous values) {
                addContinuous(values, measured.get(j).orElseThrow());
            } else if (column instanceof Column.Sparse block
                    && features.columns().size() == 1) {
                encodings.add(SparseEncoding.fit(features, block, scaling == Scaling.STANDARD));
            } else {
                throw new InputException("the sparse block " + Names.quoted(column.name())
                        + " cannot be mixed with other feature columns; drop those");
            }
            if (encodings.size() > before) {
                inputs.add(column.field());
            }
        }
        List<String> notes = new ArrayList<>();
        if (!constant.isEmpty()) {
            notes.add("Left out " + Names.listed(constant) + ": constant in the training rows.");
        }
        if (!identifying.isEmpty()) {
            notes.add("Left out " + Names.listed(identifying) + ": text that names each row, like an identifier.");
        }
        if (encodings.isEmpty()) {
            throw new InputException(
                    (features.source() + " has no column to learn from besides the target. " + String.join(" ", notes))
                            .strip());
        }
        return new TableEncoder.Fitted(new TableEncoder(inputs, encodings), notes);
    }

    private void addText(TextColumn column) {
        int present = 0;
        int distinct = 0;
        boolean[] seen = new boolean[column.labels().size()];
        for (int row = 0; row < column.rows(); row++) {
            if (!column.missing(row)) {
                present++;
                distinct += seen[column.code(row)] ? 0 : 1;
                seen[column.code(row)] = true;
            }
        }
        boolean hasMissing = present < column.rows();
        if (distinct + (hasMissing ? 1 : 0) <= 1) {
            constant.add(column.name());
        } else if (freeText.contains(column.name())) {
            // It comes first, so that a text not seen before is no surprise.
            encodings.add(new Encoding.Text(inputs.size()));
            // Texts that recur, as the names of products do, may mean more than their words.
            if (2 * distinct <= present) {
                encodings.add(new Encoding.Categories(inputs.size(), Labels.of(column), hasMissing));
            }
        } else if (distinct > 2 && distinct >= IDENTIFYING_SHARE * present) {
            identifying.add(column.name());
        } else {
            encodings.add(new Encoding.Categories(inputs.size(), Labels.of(column), hasMissing));
        }
    }

    /** The figures of a column's believed values; {@code closest} is the shortest step between dates. */
    private record Measured(Optional<Fence> fence, Moments moments, double closest) {}

    private Measured measure(Column.Continuous column) {
        boolean isDate = column instanceof DateColumn;
        double[] values = column.values();
        Optional<Fence> fence = fence(values, isDate);
        fence.ifPresent(found -> Arrays.setAll(values, row -> found.screen(values[row])));
        Moments moments = Moments.of(values);
        double closest = Double.POSITIVE_INFINITY;
        if (isDate) {
            Arrays.sort(values);
            for (int i = 1; i < moments.count(); i++) {
                closest = values[i] > values[i - 1] ? Math.min(closest, values[i] - values[i - 1]) : closest;
            }
        }
        return new Measured(fence, moments, closest);
    }

    private void addContinuous(Column.Continuous column, Measured measured) {
        boolean isDate = column instanceof DateColumn;
        Optional<Fence> fence = measured.fence();
        Moments moments = measured.moments();
        double least = moments.least();
        double greatest = moments.greatest();
        boolean varies = greatest - least > ROUNDING_ULPS * Math.ulp(Math.max(Math.abs(least), Math.abs(greatest)));
        boolean hasMissing = moments.count() > 0 && moments.count() < column.rows();
        if (varies || (moments.count() > 0 && scaling == Scaling.NONE_KEEPING_CONSTANTS)) {
            // A date has no units of its own to keep, and its seconds would swamp every other column.
            boolean standardise = varies && (scaling == Scaling.STANDARD || isDate);
            double centre = standardise ? moments.mean() : 0;
            double scale = standardise ? moments.deviation() : 1;
            encodings.add(new Encoding.Numeric(
                    inputs.size(), Reading.VALUE, moments.mean(), centre, scale, least, greatest, fence));
        } else if (!hasMissing) {
            constant.add(column.field().name());
        }
        if (hasMissing) {
            encodings.add(new Encoding.Numeric(inputs.size(), Reading.WAS_MISSING, 0, 0, 1, 0, 1, fence));
        }
        if (varies && isDate) {
            addCycles(moments, measured.closest(), fence);
        }
    }

    /** Numbers that pass through are fenced only if some are wild: a polynomial is meant to reach far. */
    private Optional<Fence> fence(double[] values, boolean isDate) {
        return Bulk.of(values, WILD_JUMP)
                .filter(bulk -> scaling == Scaling.STANDARD || isDate || bulk.hasWild())
                .map(bulk -> bulk.fence(Math.max(BELIEVED_REACH * bulk.reach(), isDate ? BELIEVED_SECONDS : 0)));
    }

    /** Adds each cycle that the dates span, and sample at least twice a turn. */
    private void addCycles(Moments moments, double closest, Optional<Fence> fence) {
        for (List<Reading> cycle : CYCLES) {
            double period = cycle.get(0).period();
            if (moments.greatest() - moments.least() >= period && closest <= HALF_A_TURN * period) {
                for (Reading reading : cycle) {
                    encodings.add(new Encoding.Numeric(inputs.size(), reading, 0, 0, 1, -1, 1, fence));
                }
            }
        }
    }
}
