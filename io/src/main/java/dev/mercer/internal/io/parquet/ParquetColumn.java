package dev.mercer.internal.io.parquet;

import dev.mercer.internal.columns.Unit;
import dev.mercer.internal.io.source.Row;
import dev.mercer.internal.io.types.NumberSpelling;
import dev.mercer.table.ColumnType;
import dev.mercer.table.DateColumn;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Turns one Parquet column's values into cells, by its physical and logical types. */
record ParquetColumn(String name, int leaf, ColumnDescriptor descriptor, BiConsumer<ColumnReader, Row> converter) {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    /** Whole numbers past this are not all doubles. They stay text, so that an identifier is copied exactly. */
    private static final long EXACT = 1L << 53;

    /** Some 300,000 years, well inside what a date can show. */
    private static final double LATEST_SECOND = 1e13;

    /** {@code leaf} is its place among the file's columns, and {@code level} that of a value which is present. */
    static ParquetColumn of(String name, int leaf, SchemaElement element, int level) {
        PrimitiveTypeName physical = element.getType() == Type.BYTE_ARRAY
                ? PrimitiveTypeName.BINARY
                : PrimitiveTypeName.valueOf(element.getType().name());
        PrimitiveType type = new PrimitiveType(Repetition.OPTIONAL, physical, element.getType_length(), name);
        ColumnDescriptor descriptor = new ColumnDescriptor(new String[] {name}, type, 0, level);
        return new ParquetColumn(name, leaf, descriptor, converter(element));
    }

    static boolean isReadable(SchemaElement element) {
        LogicalType logical = logical(element);
        return element.getType() != Type.FIXED_LEN_BYTE_ARRAY
                || isDecimal(element)
                || element.getConverted_type() == ConvertedType.INTERVAL
                || logical.isSetUUID()
                || logical.isSetFLOAT16();
    }

    /** Whether an element's bytes are a document or a shape, which no cell can hold. */
    static boolean isDocument(SchemaElement element) {
        LogicalType logical = logical(element);
        return logical.isSetVARIANT() || logical.isSetBSON() || logical.isSetGEOMETRY() || logical.isSetGEOGRAPHY();
    }

    private static LogicalType logical(SchemaElement element) {
        return element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
    }

    private static boolean isDecimal(SchemaElement element) {
        return element.getConverted_type() == ConvertedType.DECIMAL
                || logical(element).isSetDECIMAL();
    }

    void addCell(ColumnReader reader, Row row) {
        if (reader.getCurrentDefinitionLevel() < descriptor.getMaxDefinitionLevel()) {
            row.add(ColumnType.NUMBER, Double.NaN);
        } else {
            converter.accept(reader, row);
        }
    }

    private static BiConsumer<ColumnReader, Row> converter(SchemaElement element) {
        LogicalType logical = logical(element);
        if (isDecimal(element)) {
            int scale = logical.isSetDECIMAL() ? logical.getDECIMAL().getScale() : element.getScale();
            return decimals(element.getType(), scale);
        } else if (element.getConverted_type() == ConvertedType.INTERVAL) {
            return ParquetColumn::addInterval;
        }
        return switch (element.getType()) {
            case BOOLEAN -> (reader, row) -> row.add(reader.getBoolean() ? "true" : "false");
            case DOUBLE -> (reader, row) -> row.add(ColumnType.NUMBER, reader.getDouble());
            case FLOAT -> (reader, row) -> addFloat(reader.getFloat(), row);
            case INT32, INT64 -> integers(element);
            case INT96 -> ParquetColumn::addJulian;
            case BYTE_ARRAY -> (reader, row) -> row.add(reader.getBinary().toStringUsingUTF8());
            case FIXED_LEN_BYTE_ARRAY -> logical.isSetUUID() ? ParquetColumn::addUuid : ParquetColumn::addHalf;
        };
    }

    private static BiConsumer<ColumnReader, Row> decimals(Type physical, int scale) {
        if (scale < 0 || scale > 100) {
            throw new IllegalArgumentException("a decimal has the scale " + scale);
        }
        return (reader, row) -> {
            BigDecimal value = physical == Type.INT32 || physical == Type.INT64
                    ? BigDecimal.valueOf(physical == Type.INT32 ? reader.getInteger() : reader.getLong(), scale)
                    : new BigDecimal(new BigInteger(reader.getBinary().getBytes()), scale);
            if (scale == 0 && value.precision() > 15) {
                row.add(value.toPlainString());
            } else {
                row.add(ColumnType.NUMBER, value.doubleValue());
            }
        };
    }

    private static BiConsumer<ColumnReader, Row> integers(SchemaElement element) {
        LogicalType logical = logical(element);
        String converted = String.valueOf(element.getConverted_type());
        boolean narrow = element.getType() == Type.INT32;
        if (logical.isSetDATE() || converted.equals("DATE")) {
            return (reader, row) -> addDate((double) reader.getInteger() * DateColumn.SECONDS_PER_DAY, Unit.NONE, row);
        } else if (logical.isSetTIMESTAMP() || logical.isSetTIME() || converted.startsWith("TIME")) {
            long ticks = ticksPerSecond(logical, converted);
            Unit zone = zone(logical);
            return (reader, row) -> {
                long time = narrow ? reader.getInteger() : reader.getLong();
                double fraction = (double) Math.floorMod(time, ticks) / (double) ticks;
                addDate((double) Math.floorDiv(time, ticks) + fraction, zone, row);
            };
        }
        boolean unsigned = logical.isSetINTEGER() ? !logical.getINTEGER().isIsSigned() : converted.startsWith("UINT");
        return (reader, row) -> {
            long value = !narrow
                    ? reader.getLong()
                    : unsigned ? Integer.toUnsignedLong(reader.getInteger()) : reader.getInteger();
            if (value < EXACT && value > (unsigned ? -1 : -EXACT)) {
                row.add(ColumnType.NUMBER, (double) value);
            } else {
                row.add(unsigned ? Long.toUnsignedString(value) : Long.toString(value));
            }
        };
    }

    /** Null for the types from before this flag, in which some programs wrote UTC and others the clock. */
    private static @Nullable Unit zone(LogicalType logical) {
        if (!logical.isSetTIMESTAMP()) {
            return null;
        }
        return logical.getTIMESTAMP().isIsAdjustedToUTC() ? Unit.UTC : Unit.NONE;
    }

    private static long ticksPerSecond(LogicalType logical, String converted) {
        if (!logical.isSetTIMESTAMP() && !logical.isSetTIME()) {
            return converted.endsWith("MILLIS") ? 1_000 : 1_000_000;
        }
        TimeUnit unit = logical.isSetTIME()
                ? logical.getTIME().getUnit()
                : logical.getTIMESTAMP().getUnit();
        return unit.isSetMILLIS() ? 1_000 : unit.isSetMICROS() ? 1_000_000 : 1_000_000_000;
    }

    private static void addDate(double seconds, @Nullable Unit zone, Row row) {
        double shown = Math.abs(seconds) < LATEST_SECOND ? seconds : seconds * Double.POSITIVE_INFINITY;
        row.add(ColumnType.DATE, shown, zone);
    }

    /** A float counts as the decimal that it prints as, which is what the same table holds when it is saved as CSV. */
    private static void addFloat(float value, Row row) {
        row.add(ColumnType.NUMBER, Float.isFinite(value) ? NumberSpelling.plain(Float.toString(value)) : value);
    }

    /** The old timestamp of twelve bytes: the nanoseconds of the day, then the Julian day. */
    private static void addJulian(ColumnReader reader, Row row) {
        ByteBuffer bytes = reader.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        double seconds = (double) bytes.getLong() / 1e9;
        addDate((double) (bytes.getInt() - JULIAN_DAY_OF_1970) * DateColumn.SECONDS_PER_DAY + seconds, null, row);
    }

    /** Months, days and milliseconds. A month counts as 30 days, as it does in SQL. */
    private static void addInterval(ColumnReader reader, Row row) {
        ByteBuffer bytes = reader.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        double days = 30.0 * bytes.getInt() + bytes.getInt();
        double seconds = days * DateColumn.SECONDS_PER_DAY + (double) Integer.toUnsignedLong(bytes.getInt()) / 1000;
        row.add(ColumnType.NUMBER, seconds, Unit.ELAPSED);
    }

    private static void addUuid(ColumnReader reader, Row row) {
        ByteBuffer bytes = reader.getBinary().toByteBuffer().order(ByteOrder.BIG_ENDIAN);
        row.add(new UUID(bytes.getLong(), bytes.getLong()).toString());
    }

    /** IEEE 754's binary16: a sign, five bits of exponent and ten of fraction. */
    private static void addHalf(ColumnReader reader, Row row) {
        short bits =
                reader.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN).getShort();
        int exponent = (bits >> 10) & 31;
        int fraction = bits & 1023;
        double size = exponent == 31
                ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
                : Math.scalb(exponent == 0 ? fraction : 1024.0 + fraction, Math.max(exponent, 1) - 25);
        row.add(ColumnType.NUMBER, bits < 0 ? -size : size);
    }
}
