package dev.mercer.internal.io.libsvm;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.encoding.Encoding;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.io.libsvm.LibsvmKernel.Family;
import dev.mercer.internal.io.types.MissingTokens;
import dev.mercer.internal.io.types.NumberSpelling;
import dev.mercer.internal.response.ClassResponse;
import dev.mercer.internal.response.NumericResponse;
import dev.mercer.kernel.Kernel;
import dev.mercer.model.Model;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.svm.SupportVectorClassifier;
import dev.mercer.solver.svm.SupportVectorRegressor;
import dev.mercer.table.Column;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Field;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import java.io.IOException;
import java.io.StringReader;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringTokenizer;
import java.util.stream.DoubleStream;

/** Parses a LIBSVM model: lines of a key and its values, the line {@code SV}, and one line for each support vector. */
public final class LibsvmModelReader {
    private static final Field LABEL = new Field(Column.Sparse.LABEL, ColumnType.NUMBER);

    private final String text;
    private final String source;
    private final Map<String, String> header = new HashMap<>();
    private int position;
    private int line;

    private record Vectors(Matrix coefficients, Column.Sparse features) {}

    public LibsvmModelReader(String text, String source) {
        this.text = text;
        this.source = source;
    }

    public Model read() throws IOException {
        for (String entry = nextLine(); !entry.strip().equals("SV"); entry = nextLine()) {
            String[] keyAndValues = entry.strip().split(" ", 2);
            header.put(keyAndValues[0], keyAndValues.length == 2 ? keyAndValues[1] : "");
        }
        String type = word("svm_type");
        if (!List.of("c_svc", "nu_svc", "one_class", "epsilon_svr", "nu_svr").contains(type)) {
            throw fault("has the unknown svm_type " + Names.quoted(type));
        }
        Kernel kernel = kernel().builtIn();
        int classes = type.endsWith("svc") ? count("nr_class") : 2;
        if (classes < 1 || classes > Labels.MOST_CLASSES) {
            throw fault("has " + classes + " classes, but from 1 to " + Labels.MOST_CLASSES + " are allowed");
        }
        double[] rho = numbers("rho", classes * (classes - 1) / 2);
        double[] intercepts = Arrays.stream(rho).map(value -> -value).toArray();
        Vectors vectors = vectors(count("total_sv"), classes - 1);
        Table table = Table.of(vectors.features);
        TableEncoder encoder = encoder(table);
        Points points = encoder.encode(table);
        if (type.endsWith("svr")) {
            KernelExpansion function = new KernelExpansion(kernel, points, vectors.coefficients, intercepts);
            Predictor machine = new SupportVectorRegressor(function, Optional.empty());
            return Model.imported(source, "svm", encoder, machine, new NumericResponse(LABEL, Optional.empty()));
        }
        // One class is a single decision between inside, 1, and outside, −1.
        boolean oneClass = type.equals("one_class");
        double[] labels = oneClass ? new double[] {1, -1} : numbers("label", classes);
        double[] sizes = oneClass ? new double[] {points.rows(), 0} : numbers("nr_sv", classes);
        int[] counts = Arrays.stream(sizes).mapToInt(size -> (int) size).toArray();
        if (Arrays.stream(labels).distinct().count() < classes
                || Arrays.stream(counts).anyMatch(count -> count < 0)
                || Arrays.stream(counts).asLongStream().sum() != points.rows()) {
            throw fault("must have different labels, whose nr_sv add up to total_sv");
        }
        Predictor machine =
                new SupportVectorClassifier(kernel, points, counts, vectors.coefficients, intercepts, Optional.empty());
        List<String> names =
                Arrays.stream(labels).mapToObj(NumberColumn::format).toList();
        return Model.imported(source, "svm", encoder, machine, new ClassResponse(LABEL, new Labels(names)));
    }

    /** Features that no support vector has still count in LIBSVM's distances, so one more column takes their norm. */
    private static TableEncoder encoder(Table vectors) {
        TableEncoder fitted =
                TableEncoder.fit(vectors, TableEncoder.Scaling.NONE).encoder();
        Encoding.Block block = (Encoding.Block) fitted.encoding(0);
        // The file does not say how far the training rows ranged, so no row is called far outside them.
        return new TableEncoder(
                fitted.inputs(),
                List.of(new Encoding.Block(
                        0,
                        block.firstIndex(),
                        block.width() + 1,
                        block.dense(),
                        block.scaling(),
                        Double.MAX_VALUE,
                        true,
                        block.used(),
                        Optional.empty())));
    }

    private LibsvmKernel kernel() {
        String name = word("kernel_type");
        return switch (name) {
            case "linear" -> new LibsvmKernel(Family.LINEAR, 1, 1, 0);
            case "polynomial" -> new LibsvmKernel(Family.POLYNOMIAL, count("degree"), number("gamma"), number("coef0"));
            case "rbf" -> new LibsvmKernel(Family.RBF, 0, number("gamma"), 0);
            case "sigmoid" -> new LibsvmKernel(Family.SIGMOID, 0, number("gamma"), number("coef0"));
            default ->
                throw new InputException(source + " has kernel_type " + Names.quoted(name)
                        + ", which cannot be computed from features; train with svm-train -t 0, 1, 2 or 3");
        };
    }

    /** A line is a data line with several coefficients in place of its label. */
    private Vectors vectors(int total, int width) throws IOException {
        DoubleStream.Builder coefficients = DoubleStream.builder();
        // Blank lines stand for the header, so that the parser's messages give the right row.
        StringBuilder data = new StringBuilder("\n".repeat(line));
        for (int vector = 0; vector < total; vector++) {
            String entry = nextLine();
            String role = "a coefficient in row " + line;
            int from = 0;
            for (int k = 0; k < width; k++) {
                int gap = entry.indexOf(' ', from);
                int end = gap < 0 ? entry.length() : gap;
                coefficients.add(parse(entry.substring(from, end), role));
                from = Math.min(end + 1, entry.length());
            }
            data.append("0 ").append(entry, from, entry.length()).append('\n');
        }
        if (!text.substring(position).isBlank()) {
            throw fault("has more than its " + total + " support vectors");
        }
        try (LibsvmParser parser =
                new LibsvmParser(new StringReader(data.toString()), source, new MissingTokens(List.of()))) {
            LibsvmParser.Rows rows = parser.read(Long.MAX_VALUE);
            SparsePoints none = new SparsePoints(1, new int[1], new int[0], new double[0]);
            return new Vectors(
                    new Matrix(total, width, coefficients.build().toArray()),
                    rows == null ? new Column.Sparse(Column.Sparse.FEATURES, none, 1) : rows.features());
        }
    }

    /** A line counts only with its end, since a number that was cut short would still read as one. */
    private String nextLine() {
        int end = text.indexOf('\n', position);
        line++;
        if (end < 0) {
            throw fault("is cut short at row " + line);
        }
        String next = text.substring(position, end).stripTrailing();
        position = end + 1;
        return next;
    }

    private String word(String key) {
        String value = header.get(key);
        if (value == null) {
            throw fault("lacks its " + key + " line");
        }
        return value;
    }

    private double[] numbers(String key, int expected) {
        StringTokenizer words = new StringTokenizer(word(key));
        if (words.countTokens() != expected) {
            throw fault("has " + words.countTokens() + " values of " + key + " where it needs " + expected);
        }
        double[] numbers = new double[expected];
        Arrays.setAll(numbers, i -> parse(words.nextToken(), key));
        return numbers;
    }

    private double number(String key) {
        return numbers(key, 1)[0];
    }

    private int count(String key) {
        double count = number(key);
        if (count < 0 || count != (int) count) {
            throw fault("has " + NumberColumn.format(count) + " for " + key + ", which must be a count");
        }
        return (int) count;
    }

    private double parse(String word, String role) {
        double number = NumberSpelling.plain(word);
        if (Double.isNaN(number)) {
            throw fault("has " + Names.quoted(word) + " for " + role + ", which must be a finite number");
        }
        return number;
    }

    private InputException fault(String complaint) {
        return new InputException("the LIBSVM model " + source + " " + complaint + "; write it again with svm-train");
    }
}
