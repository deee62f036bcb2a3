package dev.mercer.internal.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/** A file's body, read through a window that stays in the cache, so that a large model is never in memory twice. */
final class BodyInput {
    static final int WINDOW_BYTES = 1 << 17;

    private final byte[] bytes = new byte[WINDOW_BYTES];
    private final ByteBuffer window =
            ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).limit(0);
    private final CRC32C checksum = new CRC32C();
    private final InputStream in;
    private int unread;

    BodyInput(InputStream in, int length) {
        this.in = in;
        this.unread = length;
    }

    /** The window, with {@code wanted} bytes in it unless the body ends first. */
    ByteBuffer ready(int wanted) throws IOException {
        if (window.remaining() < wanted) {
            int kept = window.compact().position();
            int count = in.readNBytes(bytes, kept, Math.min(bytes.length - kept, unread));
            checksum.update(bytes, kept, count);
            unread -= count;
            window.position(kept + count).flip();
        }
        return window;
    }

    int remaining() {
        return unread + window.remaining();
    }

    /** Skips whatever is left, and gives the checksum of the whole. */
    int finish() throws IOException {
        while (ready(1).hasRemaining()) {
            window.position(window.limit());
        }
        return (int) checksum.getValue();
    }
}
