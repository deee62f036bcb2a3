package dev.mercer.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.timestamp_diff;
import static org.apache.spark.sql.functions.unix_date;

import dev.mercer.internal.columns.Names;
import dev.mercer.numeric.InputException;
import dev.mercer.table.ColumnType;
import dev.mercer.table.DateColumn;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;

/** One column of a DataFrame: the expression that makes it doubles, strings or vectors, and how those are packed. */
record Selection(Column expression, ColumnPacker input) {
    /** A column is found as in any Mercer table; the error suggests the nearest name. */
    static StructField field(StructType schema, String name) {
        return schema.fields()[new Names(List.of(schema.fieldNames())).require(name, Layout.SOURCE)];
    }

    static StructField vectorField(StructType schema, String name) {
        if (new Names(List.of(schema.fieldNames())).indexOf(name) == Names.ABSENT) {
            throw new InputException(Layout.SOURCE + " has no column " + Names.quoted(name)
                    + "; name a column of vectors as featuresCol, or plain columns as inputCols");
        }
        StructField field = field(schema, name);
        if (!field.dataType().equals(SQLDataTypes.VectorType())) {
            throw wrongType(field, "featuresCol needs vectors; name plain columns as inputCols");
        }
        return field;
    }

    static Column column(StructField field) {
        return col("`" + field.name().replace("`", "``") + "`");
    }

    static List<Selection> plain(StructType schema, List<String> names) {
        return names.stream().map(name -> plain(field(schema, name))).toList();
    }

    static Selection plain(StructField field) {
        return plain(
                field,
                field.name(),
                "a plain column holds numbers, text, booleans or dates; vectors go in featuresCol");
    }

    /** Names of groups, as the table's column {@code name}. A double would merge neighbouring ids of many digits. */
    static Selection groups(StructField field, String name) {
        return field.dataType() instanceof LongType || field.dataType() instanceof DecimalType
                ? text(field, name)
                : plain(field, name, "groupCol needs numbers, text, booleans or dates");
    }

    /** Times, as the table's column {@code name}. */
    static Selection times(StructField field, String name) {
        String remedy = "timeCol needs dates, timestamps or numbers; convert it first, as with to_timestamp";
        if (field.dataType() instanceof StringType || field.dataType() instanceof BooleanType) {
            throw wrongType(field, remedy);
        }
        return plain(field, name, remedy);
    }

    private static Selection text(StructField field, String name) {
        return new Selection(column(field).cast(DataTypes.StringType), new ColumnPacker.Text(name));
    }

    private static Selection plain(StructField field, String name, String remedy) {
        DataType type = field.dataType();
        Column cells = column(field);
        if (type instanceof NumericType) {
            return new Selection(cells.cast(DataTypes.DoubleType), new ColumnPacker.Numbers(name, ColumnType.NUMBER));
        } else if (type instanceof StringType || type instanceof BooleanType) {
            return text(field, name);
        }
        Column seconds;
        if (type instanceof DateType) {
            seconds = unix_date(cells).multiply((double) DateColumn.SECONDS_PER_DAY);
        } else if (type instanceof TimestampType) {
            seconds = cells.cast(DataTypes.DoubleType);
        } else if (type instanceof TimestampNTZType) {
            // A cast would bring in the session's time zone.
            seconds = timestamp_diff("MICROSECOND", lit(LocalDateTime.of(1970, 1, 1, 0, 0)), cells)
                    .divide(1e6);
        } else {
            throw wrongType(field, remedy);
        }
        return new Selection(seconds, new ColumnPacker.Numbers(name, ColumnType.DATE));
    }

    /** {@code role} is what needs numbers there. */
    static Selection numbers(StructField field, String role) {
        if (!(field.dataType() instanceof NumericType)) {
            throw wrongType(field, role + " must be a number; cast it first");
        }
        return plain(field);
    }

    static InputException wrongType(StructField field, String remedy) {
        return ColumnPacker.fault(field.name(), "is of type " + field.dataType().simpleString() + ", but " + remedy);
    }

    /** The columns that a fit or a prediction reads, in the order in which they are packed. */
    record All(List<Selection> features, Optional<Selection> label, Optional<Selection> weight) {
        private List<Selection> inOrder() {
            List<Selection> all = new ArrayList<>(features);
            label.ifPresent(all::add);
            weight.ifPresent(all::add);
            return all;
        }

        Column[] expressions() {
            return inOrder().stream().map(Selection::expression).toArray(Column[]::new);
        }

        Layout layout() {
            return new Layout(inOrder().stream().map(Selection::input).toList(), label.isPresent(), weight.isPresent());
        }
    }
}
