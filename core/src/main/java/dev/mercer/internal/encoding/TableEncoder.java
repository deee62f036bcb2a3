package dev.mercer.internal.encoding;

import dev.mercer.internal.columns.Alias;
import dev.mercer.internal.columns.Fence;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.encoding.Encoded.Surprise;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Encoder;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * An encoder as plain immutable data. It is fitted on training rows alone.
 *
 * @param inputs the columns that it reads, which it finds by name in any table
 * @param encodings what it makes of them, in the order of the encoded columns; a sparse block stands alone
 */
public record TableEncoder(List<Field> inputs, List<Encoding> encodings) implements Encoder {
    /** Numbers are encoded a block of rows at a time, which stays in the cache while its columns are filled. */
    private static final int BLOCK_CELLS = 1 << 13;

    private static final int LEAST_BLOCK_ROWS = 64;

    /** What happens to numbers. */
    public enum Scaling {
        /** Less their mean, over their population deviation. */
        STANDARD,
        /** They pass through exactly, but for wild values. */
        NONE,
        /** As {@link #NONE}, and constant columns stay, for a model with no intercept. */
        NONE_KEEPING_CONSTANTS
    }

    /** An encoder, with a sentence on the columns that it leaves out. */
    public record Fitted(TableEncoder encoder, List<String> notes) {
        public Fitted {
            notes = List.copyOf(notes);
        }
    }

    public TableEncoder {
        inputs = List.copyOf(inputs);
        encodings = List.copyOf(encodings);
        for (Encoding encoding : encodings) {
            boolean known = encoding.input() >= 0 && encoding.input() < inputs.size();
            if (!known || !suits(encoding, inputs.get(encoding.input()).type(), encodings.size())) {
                throw new InputException("an encoding does not suit input column " + encoding.input());
            }
        }
    }

    private static boolean suits(Encoding encoding, ColumnType type, int encodings) {
        return switch (type) {
            case NUMBER, DATE -> encoding instanceof Encoding.Numeric;
            case TEXT -> encoding instanceof Encoding.Categories || encoding instanceof Encoding.Text;
            case SPARSE -> encoding instanceof Encoding.Block && encodings == 1;
        };
    }

    /** Learns from every column of {@code features}: the training rows, without their target, weight or group. */
    public static Fitted fit(Table features, Scaling scaling) {
        return fit(features, scaling, Workers.inline());
    }

    public static Fitted fit(Table features, Scaling scaling, Workers workers) {
        return fit(features, scaling, List.of(), workers);
    }

    /** The same, with the columns named in {@code text} read as free text. */
    public static Fitted fit(Table features, Scaling scaling, List<String> text, Workers workers) {
        return new EncoderFit(scaling, text).fit(features, workers);
    }

    /** The names of the inputs that are free text. */
    public List<String> textInputs() {
        return encodings.stream()
                .filter(Encoding.Text.class::isInstance)
                .map(text -> inputs.get(text.input()).name())
                .toList();
    }

    @Override
    public int columns() {
        return encodings.size() == 1 ? encodings.get(0).width() : encodings.size();
    }

    /** The encoding that makes an encoded column. */
    public Encoding encoding(int column) {
        return encodings.get(encodings.size() == 1 ? 0 : column);
    }

    /** The index in {@link #inputs()} that an encoded column came from. */
    public int inputOf(int column) {
        return encoding(column).input();
    }

    @Override
    public String name(int column) {
        if (encoding(column) instanceof Encoding.Block block) {
            return Integer.toString(block.feature(column));
        }
        String name = inputs.get(inputOf(column)).name();
        return encoding(column) instanceof Encoding.Numeric numeric
                ? name + numeric.reading().suffix()
                : name;
    }

    /** What was subtracted from an encoded column; 0 for a categorical one. */
    public double centre(int column) {
        if (encoding(column) instanceof Encoding.Block block) {
            return block.centre(column);
        }
        return encoding(column) instanceof Encoding.Numeric numeric ? numeric.centre() : 0;
    }

    /** What an encoded column was then divided by; 1 for a categorical one. */
    public double scale(int column) {
        if (encoding(column) instanceof Encoding.Block block) {
            return block.scale(column);
        }
        return encoding(column) instanceof Encoding.Numeric numeric ? numeric.scale() : 1;
    }

    @Override
    public Points encode(Table table) {
        return inspect(table).points();
    }

    /** As {@link #encode}, with counts of unseen categories and each row's distance from the training data. */
    public Encoded inspect(Table table) {
        return inspect(table, Workers.inline());
    }

    public Encoded inspect(Table table, Workers workers) {
        List<Column> columns = columnsOf(table);
        if (encodings.size() == 1 && encodings.get(0) instanceof Encoding.Block block) {
            return SparseEncoding.encode(block, table, (Column.Sparse) columns.get(block.input()));
        }
        Matrix cells = new Matrix(table.rows(), encodings.size());
        int[] categories = new int[encodings.size()];
        double[] outside = new double[table.rows()];
        List<Surprise> surprises = wildCells(table, columns);
        // An input that is encoded again, as for each fold of a cross-validation, is judged by its first encoding.
        boolean[] judged = new boolean[inputs.size()];
        boolean[] first = new boolean[categories.length];
        for (int j = 0; j < first.length; j++) {
            first[j] = !judged[inputOf(j)];
            judged[inputOf(j)] = true;
        }
        AtomicIntegerArray missing = new AtomicIntegerArray(categories.length);
        int height = Math.max(BLOCK_CELLS / Math.max(categories.length, 1), LEAST_BLOCK_ROWS);
        workers.forEach((table.rows() + height - 1) / height, block -> {
            int to = Math.min((block + 1) * height, table.rows());
            for (int j = 0; j < categories.length; j++) {
                if (encodings.get(j) instanceof Encoding.Numeric numeric) {
                    Column.Continuous column = (Column.Continuous) columns.get(inputOf(j));
                    boolean judges = first[j] && numeric.reading() == Reading.VALUE;
                    fill(numeric, column, block * height, to, cells, j);
                    missing.addAndGet(j, judges ? judge(numeric, column, block * height, to, outside) : 0);
                }
            }
        });
        for (int j = 0; j < categories.length; j++) {
            Column column = columns.get(inputOf(j));
            int filled = missing.get(j);
            if (encodings.get(j) instanceof Encoding.Categories coding) {
                categories[j] = coding.count();
                filled = code(coding, column, cells, j, first[j] ? surprises : new ArrayList<>());
            }
            if (first[j] && filled > 0 && !flagsMissing(j)) {
                surprises.add(new Surprise(column.name(), Surprise.Kind.MISSING_CELL, filled, ""));
            }
        }
        DensePoints points = new DensePoints(cells, categories);
        for (int j = 0; j < categories.length; j++) {
            if (encodings.get(j) instanceof Encoding.Text) {
                points = points.withText(j, fillText(columns.get(inputOf(j)), cells, j));
            }
        }
        return new Encoded(points, outside, new Encoded.Surprises(surprises));
    }

    /** Fills one column with fingerprints, and returns the texts. */
    private static List<String> fillText(Column column, Matrix cells, int j) {
        List<String> texts = new ArrayList<>();
        for (int row = 0; row < column.rows(); row++) {
            texts.add(column.text(row));
            cells.set(row, j, Encoding.Text.fingerprint(texts.get(row)));
        }
        return texts;
    }

    /** The {@link Surprise.Kind#WILD_VALUE} surprises alone, which need no encoding. */
    public List<Surprise> wildCells(Table table) {
        return wildCells(table, columnsOf(table));
    }

    private List<Surprise> wildCells(Table table, List<Column> columns) {
        List<Surprise> surprises = new ArrayList<>();
        for (int j = 0; j < encodings.size(); j++) {
            Column column = columns.get(inputOf(j));
            if (encodings.get(j) instanceof Encoding.Block block) {
                surprises.addAll(SparseEncoding.wildCells(block, table, (Column.Sparse) column));
            } else if (encodings.get(j) instanceof Encoding.Numeric numeric
                    && numeric.fence().isPresent()
                    && (j == 0 || inputOf(j - 1) != inputOf(j))) {
                Fence fence = numeric.fence().get();
                surprises.addAll(WildCells.of(table, (Column.Continuous) column, fence::excludes)
                        .surprises());
            }
        }
        return surprises;
    }

    /** A was-missing column comes straight after the values that it flags. */
    private boolean flagsMissing(int column) {
        return column + 1 < encodings.size()
                && encodings.get(column + 1) instanceof Encoding.Numeric next
                && next.reading() == Reading.WAS_MISSING
                && next.input() == inputOf(column);
    }

    private List<Column> columnsOf(Table table) {
        List<String> wanted = inputs.stream().map(Field::name).toList();
        int[] found = new Names(table.names()).requireAll(wanted, table.source());
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < found.length; i++) {
            Column column = table.columns().get(found[i]);
            if ((column instanceof Column.Sparse) != (inputs.get(i).type() == ColumnType.SPARSE)) {
                throw new InputException("column " + Names.quoted(column.name()) + " of " + table.source()
                        + " must be a sparse block exactly when it was one in training");
            }
            columns.add(
                    switch (inputs.get(i).type()) {
                        case NUMBER -> inputs.get(i).alike(table, table.numbers(column.name()));
                        case DATE -> inputs.get(i).alike(table, table.dates(column.name()));
                        case TEXT, SPARSE -> column;
                    });
        }
        return columns;
    }

    private static void fill(
            Encoding.Numeric numeric, Column.Continuous column, int from, int to, Matrix cells, int j) {
        for (int row = from; row < to; row++) {
            cells.set(row, j, numeric.encode(column.get(row)));
        }
    }

    /** Notes how far some rows lie {@code outside} a column's range, and returns how many have no value. */
    private static int judge(Encoding.Numeric numeric, Column.Continuous column, int from, int to, double[] outside) {
        double least = numeric.least();
        double greatest = numeric.greatest();
        int missing = 0;
        for (int row = from; row < to; row++) {
            double value = column.get(row);
            if (Double.isNaN(value)) {
                missing++;
            } else if (value < least || value > greatest) {
                outside[row] = Math.max(outside[row], Math.max(least - value, value - greatest) / (greatest - least));
            }
        }
        return missing;
    }

    /** Fills one categorical column, and returns the number of missing cells that have no code. */
    private static int code(Encoding.Categories coding, Column column, Matrix cells, int j, List<Surprise> surprises) {
        int[] codes = coding.labels().codes(column);
        int unseen = 0;
        int missing = 0;
        String example = "";
        for (int row = 0; row < codes.length; row++) {
            cells.set(row, j, codes[row] == Labels.MISSING ? coding.missingCode() : codes[row]);
            if (codes[row] == Labels.MISSING) {
                missing++;
            } else if (codes[row] == Labels.UNSEEN && unseen++ == 0) {
                example = column.text(row);
            }
        }
        if (unseen > 0) {
            surprises.add(new Surprise(column.name(), Surprise.Kind.CATEGORY, unseen, example));
        }
        return coding.codesMissing() ? 0 : missing;
    }

    /** The other ways in which the training table wrote its categories. */
    public List<Alias> aliases(Table table) {
        List<Alias> aliases = new ArrayList<>();
        for (int j = 0; j < encodings.size(); j++) {
            if (encodings.get(j) instanceof Encoding.Categories coding) {
                Labels labels = coding.labels();
                TextColumn cells = table.text(inputs.get(coding.input()).name());
                for (Map.Entry<String, String> spelling : cells.spellings().entrySet()) {
                    String text = spelling.getValue();
                    int code = text.isEmpty() ? coding.missingCode() : labels.code(text);
                    if (code != Labels.UNSEEN
                            && (text.isEmpty() || !labels.get(code).equals(spelling.getKey()))) {
                        aliases.add(new Alias(j, spelling.getKey(), code));
                    }
                }
            }
        }
        return aliases;
    }
}
