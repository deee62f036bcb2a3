package dev.mercer.internal.store;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * A record in the model file's encoding, on its way to another process that runs the same version. Its components may
 * be whatever a model holds: numbers, text, arrays, lists, matrices, points, kernels, encoders and other records.
 */
public final class Packed {
    private Packed() {}

    public static byte[] pack(Record value) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            ModelFile.write(value, StoredTypes.LIBRARY, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    public static <T extends Record> T unpack(byte[] bytes, Class<T> type) {
        try {
            return ModelFile.read(new ByteArrayInputStream(bytes), "a packed record", type, StoredTypes.LIBRARY);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
