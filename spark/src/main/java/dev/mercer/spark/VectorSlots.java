package dev.mercer.spark;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.encoding.Encoding;
import dev.mercer.model.Model;
import dev.mercer.model.Provenance;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;

/** What the slots of a column of vectors mean. */
final class VectorSlots {
    /** A longer vector is one sparse block, as the rows of a LIBSVM file are. */
    private static final int MOST_SLOTS = 1000;

    private VectorSlots() {}

    /** The slots take the names and categories that Spark's metadata gives them; without it they are x1, x2 and so on. */
    static Selection toFit(Dataset<?> rows, StructField field) {
        Column cells = Selection.column(field);
        AttributeGroup group = AttributeGroup.fromStructField(field);
        int length = group.size() >= 0 ? group.size() : firstLength(rows, field);
        if (length > MOST_SLOTS) {
            return new Selection(cells, new ColumnPacker.Sparse(field.name(), length, length, 1));
        }
        Attribute[] attributes =
                group.attributes().isDefined() ? group.attributes().get() : new Attribute[0];
        List<String> given = Arrays.stream(attributes)
                .filter(attribute -> attribute.name().isDefined())
                .map(attribute -> attribute.name().get())
                .toList();
        List<String> slots = Set.copyOf(given).size() == length
                ? given
                : IntStream.rangeClosed(1, length).mapToObj(slot -> "x" + slot).toList();
        List<String> nominal = IntStream.range(0, attributes.length)
                .filter(slot -> attributes[slot].isNominal())
                .mapToObj(slots::get)
                .toList();
        return new Selection(cells, new ColumnPacker.Slots(field.name(), slots, nominal));
    }

    private static int firstLength(Dataset<?> rows, StructField field) {
        Column cells = Selection.column(field);
        List<Row> first = rows.where(cells.isNotNull()).select(cells).takeAsList(1);
        if (first.isEmpty()) {
            throw new InputException(Layout.SOURCE + " has no row with a vector in " + Names.quoted(field.name())
                    + "; give rows to learn from");
        }
        return first.get(0).<Vector>getAs(0).size();
    }

    /**
     * The slots are the columns of the model's training table, in its order, less the target, the weight, and any
     * groupCol and timeCol; or, where Spark's metadata gives that length, only those that the model uses.
     */
    static Selection toScore(Model model, StructField field) {
        Column cells = Selection.column(field);
        boolean fromSpark = model.provenance().source().equals(Layout.SOURCE);
        if (takesBlock(model)) {
            Encoding.Block block = (Encoding.Block) model.encoder().encoding(0);
            // Spark's LIBSVM reader sizes vectors by each file's last feature, so only a model from Spark has one
            // length.
            int shortest = fromSpark ? block.span() : 0;
            int longest = fromSpark ? block.span() : Integer.MAX_VALUE;
            return new Selection(cells, new ColumnPacker.Sparse(field.name(), shortest, longest, block.firstIndex()));
        }
        List<String> slots = new ArrayList<>(model.schema().header());
        slots.remove(model.target().name());
        List<String> used = model.inputs().stream().map(Field::name).toList();
        List<String> roles = fromSpark ? List.of("weight", "group", "time") : List.of("weight");
        for (Provenance.Setting setting : model.provenance().settings()) {
            if (roles.contains(setting.name()) && !used.contains(setting.value())) {
                slots.remove(setting.value());
            }
        }
        boolean onlyUsed = AttributeGroup.fromStructField(field).size() == used.size();
        return new Selection(
                cells, new ColumnPacker.Slots(field.name(), onlyUsed ? used : List.copyOf(slots), List.of()));
    }

    static boolean takesBlock(Model model) {
        return model.encoder().encodings().stream().anyMatch(Encoding.Block.class::isInstance);
    }
}
