package dev.mercer.internal.io.libsvm;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.encoding.Encoding;
import dev.mercer.internal.encoding.Reading;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.io.libsvm.LibsvmKernel.Family;
import dev.mercer.internal.io.types.NumberSpelling;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.model.Model;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Field;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Schema;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a model in LIBSVM's format. Its constructor refuses a model that {@code svm-predict} would not reproduce. */
public final class LibsvmModelWriter {
    private static final Note.Mention UNSCALED = Setting.SCALE.is("none");
    private static final Note ONE_KERNEL = Note.of(
            "fit with %s, and %s, polynomial or linear", Setting.METHOD.is("svm"), Setting.KERNEL.is("gaussian"));

    private final TableEncoder encoder;
    private final LibsvmMachine machine;
    private final LibsvmKernel kernel;
    private final double[] labels;
    private final double[] intercepts;

    /** Each encoded column's index in a LIBSVM file. */
    private final int[] indices;

    private final List<String> notes = new ArrayList<>();

    public LibsvmModelWriter(Model model) {
        encoder = model.encoder();
        indices = indices(model.schema());
        if (model.range().isPresent()) {
            throw refusal("clip predictions to a range", Note.of("fit without %s", Setting.RANGE));
        }
        machine = LibsvmMachine.of(model.predictor(), !model.labels().isEmpty())
                .orElseThrow(() -> refusal("hold this kind of model", ONE_KERNEL));
        kernel = LibsvmKernel.of(machine.kernel())
                .orElseThrow(() -> refusal("hold this kernel", Note.of("%s, and %s", ONE_KERNEL, UNSCALED)));
        labels = labels(model.labels());
        boolean scaled =
                IntStream.range(0, indices.length).anyMatch(j -> encoder.scale(j) != 1 || encoder.centre(j) != 0);
        if (scaled && kernel.type() != Family.LINEAR) {
            throw refusal(
                    "rescale columns, as this model does",
                    Note.of("fit with %s, on a file that is scaled already", UNSCALED));
        }
        // A linear function of standardised columns is a linear function of the plain ones, with another intercept.
        boolean centred = IntStream.range(0, indices.length).anyMatch(j -> encoder.centre(j) != 0);
        double[] origin = new double[indices.length];
        Arrays.setAll(origin, j -> -encoder.centre(j) / encoder.scale(j));
        intercepts = centred ? machine.decide(origin) : machine.intercepts();
    }

    private static InputException refusal(String lack, Note remedy) {
        return InputException.of("a LIBSVM model cannot %s; %s", lack, remedy);
    }

    private int[] indices(Schema schema) {
        if (encoder.columns() > 0 && encoder.encoding(0) instanceof Encoding.Block block) {
            if (block.fences().isPresent()) {
                throw refusal(
                        "pass over wild values, as this model does",
                        Note.of("correct the cells that mercer show names, and fit again"));
            }
            return IntStream.range(0, block.width()).map(block::feature).toArray();
        }
        List<String> features = new ArrayList<>(schema.header());
        features.remove(schema.target());
        int[] found = new int[encoder.columns()];
        List<String> legend = new ArrayList<>();
        for (int j = 0; j < found.length; j++) {
            Field input = encoder.inputs().get(encoder.inputOf(j));
            String name = input.name();
            boolean plain =
                    encoder.encoding(j) instanceof Encoding.Numeric numeric && numeric.reading() == Reading.VALUE;
            if (input.type() != ColumnType.NUMBER || !plain) {
                throw refusal(
                        "take text, dates or missing cells, as column " + Names.quoted(name) + " has",
                        Note.of("fit with %s for it", Setting.DROP));
            }
            found[j] = features.indexOf(name) + 1;
            legend.add(found[j] + " " + Names.quoted(name));
        }
        notes.add("Give svm-predict these features, and no others: " + String.join(", ", legend) + ".");
        return found;
    }

    /** LIBSVM's labels are integers; others are numbered. */
    private double[] labels(List<String> names) {
        double[] numbers = names.stream().mapToDouble(NumberSpelling::plain).toArray();
        if (Arrays.stream(numbers).allMatch(label -> label == (int) label)
                && Arrays.stream(numbers).distinct().count() == numbers.length) {
            return numbers;
        }
        String legend = IntStream.range(0, numbers.length)
                .mapToObj(c -> c + " " + Names.quoted(names.get(c)))
                .collect(Collectors.joining(", "));
        notes.add("LIBSVM's labels are integers, so the classes are numbered: " + legend + ".");
        return IntStream.range(0, numbers.length).asDoubleStream().toArray();
    }

    public List<String> notes() {
        return notes;
    }

    public void write(OutputStream stream) throws IOException {
        Writer out = new BufferedWriter(new OutputStreamWriter(stream, StandardCharsets.US_ASCII));
        boolean classes = labels.length > 0;
        out.write("svm_type " + (classes ? "c_svc" : "epsilon_svr") + "\nkernel_type " + kernel.name() + "\n");
        if (kernel.type() == Family.POLYNOMIAL) {
            line(out, "degree", kernel.degree());
        }
        if (kernel.type() != Family.LINEAR) {
            line(out, "gamma", kernel.gamma());
        }
        if (kernel.type() == Family.POLYNOMIAL || kernel.type() == Family.SIGMOID) {
            line(out, "coef0", kernel.offset());
        }
        line(out, "nr_class", classes ? labels.length : 2);
        line(out, "total_sv", machine.vectors().rows());
        double[] rho = Arrays.stream(intercepts).map(intercept -> 0 - intercept).toArray();
        line(out, "rho", rho);
        if (classes) {
            line(out, "label", labels);
            line(out, "nr_sv", Arrays.stream(machine.counts()).asDoubleStream().toArray());
        }
        out.write("SV\n");
        writeVectors(out);
        out.flush();
    }

    private void writeVectors(Writer out) throws IOException {
        SparsePoints vectors = SparsePoints.of(machine.vectors());
        for (int row = 0; row < vectors.rows(); row++) {
            for (double coefficient : machine.coefficients().row(row)) {
                out.append(NumberColumn.format(coefficient)).append(' ');
            }
            // LIBSVM needs ascending indices, and the user may have listed the columns in any order.
            int[] entries = IntStream.range(vectors.start(row), vectors.start(row + 1))
                    .boxed()
                    .sorted(Comparator.comparingInt(entry -> indices[vectors.column(entry)]))
                    .mapToInt(entry -> entry)
                    .toArray();
            for (int entry : entries) {
                int j = vectors.column(entry);
                out.write(indices[j] + ":" + NumberColumn.format(vectors.value(entry) / encoder.scale(j)) + " ");
            }
            out.append('\n');
        }
    }

    private static void line(Writer out, String key, double... values) throws IOException {
        out.append(key);
        for (double value : values) {
            out.append(' ').append(NumberColumn.format(value));
        }
        out.append('\n');
    }
}
