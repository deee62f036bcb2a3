package dev.mercer.io;

import dev.mercer.internal.io.source.Limits;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;

/** Unpacks gzip, within the limit on unpacked size. */
final class Gunzip extends GZIPInputStream {
    private final String source;
    private long packed;
    private long unpacked;

    Gunzip(InputStream bytes, String source) throws IOException {
        super(new NeverDrained(bytes), 1 << 16);
        this.source = source;
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        packed += len;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = super.read(buffer, offset, length);
        unpacked += Math.max(count, 0);
        Limits.checkUnpacked(source, packed, unpacked);
        return count;
    }

    /** Java 17 looks for a further gzip member only if bytes are available, which in a slow pipe they may not be. */
    private static final class NeverDrained extends FilterInputStream {
        NeverDrained(InputStream bytes) {
            super(bytes);
        }

        @Override
        public int available() {
            return 1;
        }
    }
}
