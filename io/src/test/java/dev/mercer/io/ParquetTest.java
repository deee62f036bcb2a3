package dev.mercer.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parquet's rarer codecs, and folders that are more than a list of parts. */
class ParquetTest extends TableFiles {
    private static final int ROWS = 10_000;

    /** One page of {@code ROWS} + 1 numbers, the last the same as the first, which lies 80,000 bytes before it. */
    private static byte[] page() {
        ByteBuffer page = ByteBuffer.allocate(Long.BYTES * (ROWS + 1)).order(ByteOrder.LITTLE_ENDIAN);
        IntStream.rangeClosed(0, ROWS).forEach(row -> page.putDouble(row % ROWS + 0.5));
        return page.array();
    }

    private static byte[] parquet(String column, CompressionCodec codec, byte[] packed) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write("PAR1".getBytes(UTF_8));
        PageHeader header = new PageHeader(PageType.DATA_PAGE, page().length, packed.length);
        Util.writePageHeader(
                header.setData_page_header(new DataPageHeader(ROWS + 1, Encoding.PLAIN, Encoding.RLE, Encoding.RLE)),
                out);
        out.write(packed);
        ColumnMetaData chunk = new ColumnMetaData(Type.DOUBLE, List.of(), List.of(column), codec, ROWS + 1, 0, 0, 4);
        List<SchemaElement> schema = List.of(
                new SchemaElement("root").setNum_children(1),
                new SchemaElement(column).setType(Type.DOUBLE).setRepetition_type(FieldRepetitionType.REQUIRED));
        RowGroup group = new RowGroup(List.of(new ColumnChunk(4).setMeta_data(chunk)), 0, ROWS + 1);
        int start = out.size();
        Util.writeFileMetaData(new FileMetaData(1, schema, ROWS + 1, List.of(group)), out);
        out.write(little(out.size() - start));
        out.write("PAR1".getBytes(UTF_8));
        return out.toByteArray();
    }

    private static byte[] little(int value) {
        return ByteBuffer.allocate(Integer.BYTES)
                .putInt(Integer.reverseBytes(value))
                .array();
    }

    private void assertReadsThePage(CompressionCodec codec, byte[] packed) throws IOException {
        NumberColumn x = Tables.read(file(parquet("x", codec, packed))).numbers("x");
        assertThat(new double[] {x.get(0), x.get(ROWS - 1), x.get(ROWS)}).containsExactly(0.5, 9999.5, 0.5);
    }

    @Test
    void readsASnappyReferencePast64Kilobytes() throws IOException {
        int literal = Long.BYTES * ROWS;
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        // By Snappy's format: the size 80,008; a literal whose length has four bytes; a copy of 8 whose offset has
        // four.
        packed.write(new byte[] {(byte) 0x88, (byte) 0xF1, 0x04, (byte) (63 << 2)});
        packed.write(little(literal - 1));
        packed.write(page(), 0, literal);
        packed.write((7 << 2) | 3);
        packed.write(little(literal));
        assertReadsThePage(CompressionCodec.SNAPPY, packed.toByteArray());
    }

    /** An LZ4 block that is one literal. */
    private static byte[] block(byte[] bytes) throws IOException {
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        block.write(0xF0);
        for (int rest = bytes.length - 15; rest >= 0; rest -= 255) {
            block.write(Math.min(rest, 255));
        }
        block.write(bytes);
        return block.toByteArray();
    }

    @Test
    void readsTheOlderLz4AsEachWriterMeansIt() throws IOException {
        assertReadsThePage(CompressionCodec.LZ4, block(page()));
        ByteArrayOutputStream hadoop = new ByteArrayOutputStream();
        DataOutputStream sizes = new DataOutputStream(hadoop);
        for (int from = 0, half = page().length / 2; from < page().length; from += half) {
            byte[] block = block(Arrays.copyOfRange(page(), from, from + half));
            sizes.writeInt(half);
            sizes.writeInt(block.length);
            sizes.write(block);
        }
        assertReadsThePage(CompressionCodec.LZ4, hadoop.toByteArray());
    }

    @Test
    void namesAFeatureThatItLacks() throws IOException {
        Path brotli = file(parquet("x", CompressionCodec.BROTLI, page()));
        assertThat(refusal(() -> Tables.read(brotli))).contains("BROTLI").doesNotContain("damaged");
        assertThat(refusal("PARE\0\1" + "\2".repeat(20) + "PARE")).contains("encrypted");
        assertThat(read("PARENT,x\n1,2\n").names()).containsExactly("PARENT", "x");
    }

    private Path part(String name, String column) throws IOException {
        Path part = folder.resolve(name);
        Files.createDirectories(part.getParent());
        return Files.write(part, parquet(column, CompressionCodec.UNCOMPRESSED, page()));
    }

    @Test
    void readsAColumnThatOnlyLaterPartsHave() throws IOException {
        part("000000_0", "x");
        part("site=bay/000001_0", "x");
        Files.writeString(folder.resolve("README"), "Not a part");
        Table table = Tables.read(folder);
        assertThat(table.rows()).isEqualTo(2 * ROWS + 2);
        assertThat(List.of(table.column("site").text(ROWS), table.column("site").text(ROWS + 1)))
                .containsExactly("", "bay");
        assertThat(table.notes()).containsExactly("Column 'site' is empty in the parts that lack it.");
        part("z.parquet", "other");
        assertThat(refusal(() -> Tables.read(folder))).contains("z.parquet", "'other'", "one table's parts");
    }

    @ParameterizedTest
    @CsvSource({"_delta_log/0.json, Delta Lake", ".hoodie/hoodie.properties, Hudi", "metadata/v1.metadata.json, Iceberg"
    })
    void refusesATableThatKeepsItsReplacedFiles(String log, String format) throws IOException {
        Path partition = part("lake/data/site=bay/0.parquet", "x").getParent();
        assertThat(Tables.read(partition).rows()).isEqualTo(ROWS + 1);
        part("lake/" + log, "x");
        for (Path named : List.of(folder, folder.resolve("lake"), partition)) {
            assertThat(refusal(() -> Tables.read(named))).contains(format, "plain Parquet");
        }
    }
}
