package dev.mercer.internal.io.parquet;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.mercer.internal.io.source.Limits;
import dev.mercer.numeric.InputException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The pages of one column in one row group, unpacked one at a time. */
final class ParquetPages implements PageReader {
    private static final int LZ4_FRAME = 0x04224D18;

    private final RandomAccessFile file;
    private final ColumnMetaData chunk;
    private final String source;
    private final long start;
    private long position;
    private byte[] body = new byte[0];

    ParquetPages(RandomAccessFile file, ColumnMetaData chunk, String source) {
        this.file = file;
        this.chunk = chunk;
        this.source = source;
        long dictionary = chunk.getDictionary_page_offset();
        start = dictionary > 0 ? Math.min(dictionary, chunk.getData_page_offset()) : chunk.getData_page_offset();
        position = start;
    }

    @Override
    public long getTotalValueCount() {
        return chunk.getNum_values();
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        try {
            PageHeader header = nextPage();
            if (header.getType() != PageType.DICTIONARY_PAGE) {
                position = start;
                return null;
            }
            int count = header.getDictionary_page_header().getNum_values();
            BytesInput bytes = unpacked(0, header.getUncompressed_page_size());
            if (count > bytes.size() + 8) {
                throw new IOException("a dictionary has more entries than bytes");
            }
            return new DictionaryPage(
                    bytes, count, encoding(header.getDictionary_page_header().getEncoding()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public DataPage readPage() {
        try {
            PageHeader header = nextPage();
            int size = header.getUncompressed_page_size();
            if (header.getType() == PageType.DATA_PAGE) {
                DataPageHeader page = header.getData_page_header();
                return new DataPageV1(
                        unpacked(0, size),
                        page.getNum_values(),
                        size,
                        null,
                        encoding(page.getRepetition_level_encoding()),
                        encoding(page.getDefinition_level_encoding()),
                        encoding(page.getEncoding()));
            }
            DataPageHeaderV2 page = header.getData_page_header_v2();
            int repetitions = page.getRepetition_levels_byte_length();
            int levels = repetitions + page.getDefinition_levels_byte_length();
            return DataPageV2.uncompressed(
                    page.getNum_rows(),
                    page.getNum_nulls(),
                    page.getNum_values(),
                    BytesInput.from(body, 0, repetitions),
                    BytesInput.from(body, repetitions, levels - repetitions),
                    encoding(page.getEncoding()),
                    page.isIs_compressed() && levels < body.length
                            ? unpacked(levels, size - levels)
                            : BytesInput.from(body, levels, body.length - levels),
                    null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding encoding) {
        return Encoding.valueOf(encoding.name());
    }

    /** Reads the next page's header, and its packed bytes into {@link #body}. */
    private PageHeader nextPage() throws IOException {
        file.seek(position);
        Lookahead bytes = new Lookahead(Channels.newInputStream(file.getChannel()));
        PageHeader header = Util.readPageHeader(bytes);
        position = file.getFilePointer() - bytes.unread();
        if (header.getCompressed_page_size() > file.length() - position) {
            throw new IOException("a page runs past the end");
        }
        body = new byte[header.getCompressed_page_size()];
        file.seek(position);
        file.readFully(body);
        position += body.length;
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(body);
            if ((int) checksum.getValue() != header.getCrc()) {
                throw new IOException("a page's checksum is wrong");
            }
        }
        return header;
    }

    private BytesInput unpacked(int from, int size) throws IOException {
        Limits.checkUnpacked(source, body.length, size);
        try (InputStream bytes =
                unpacking(ByteBuffer.wrap(body, from, body.length - from).slice(), size)) {
            byte[] unpacked = bytes.readNBytes(size);
            if (unpacked.length < size) {
                throw new IOException("a page is shorter than its header says");
            }
            return BytesInput.from(unpacked);
        }
    }

    private InputStream unpacking(ByteBuffer page, int size) throws IOException {
        InputStream packed = stream(page);
        return switch (chunk.getCodec()) {
            case UNCOMPRESSED -> packed;
            // A reference may reach back to the page's start.
            case SNAPPY -> new SnappyCompressorInputStream(packed, Math.max(size, 1));
            case GZIP -> new GZIPInputStream(packed, 1 << 14);
            case ZSTD -> new ZstdInputStreamNoFinalizer(packed);
            case LZ4_RAW -> new BlockLZ4CompressorInputStream(packed);
            case LZ4 -> olderLz4(page, size);
            default ->
                throw new InputException(source + " is compressed with " + chunk.getCodec()
                        + "; write it with snappy, gzip, zstd or lz4");
        };
    }

    /** Writers disagree on what this codec is: Hadoop's blocks, each after its two sizes, or a frame, or one block. */
    private static InputStream olderLz4(ByteBuffer page, int size) throws IOException {
        List<InputStream> blocks = new ArrayList<>();
        ByteBuffer rest = page.duplicate();
        long unpacked = 0;
        while (rest.remaining() > 2 * Integer.BYTES) {
            unpacked += rest.getInt();
            int length = rest.getInt();
            if (length < 0 || length > rest.remaining()) {
                break;
            }
            blocks.add(new BlockLZ4CompressorInputStream(stream(rest.slice(rest.position(), length))));
            rest.position(rest.position() + length);
        }
        if (unpacked == size && !rest.hasRemaining()) {
            return new SequenceInputStream(Collections.enumeration(blocks));
        }
        boolean framed = page.remaining() > Integer.BYTES && page.getInt(0) == LZ4_FRAME;
        return framed
                ? new FramedLZ4CompressorInputStream(stream(page))
                : new BlockLZ4CompressorInputStream(stream(page));
    }

    @SuppressWarnings("ByteBufferBackingArray") // The offset is allowed for.
    private static InputStream stream(ByteBuffer bytes) {
        return new ByteArrayInputStream(bytes.array(), bytes.arrayOffset(), bytes.limit());
    }

    /** A buffer that tells how far it has read ahead, since a header's length is known only once it is parsed. */
    private static final class Lookahead extends BufferedInputStream {
        Lookahead(InputStream bytes) {
            super(bytes, 512);
        }

        int unread() {
            return count - pos;
        }
    }
}
