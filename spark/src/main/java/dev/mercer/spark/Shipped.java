package dev.mercer.spark;

import dev.mercer.internal.store.Packed;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A large record for a broadcast: it travels packed, and the tasks of an executor share one unpacked copy. */
final class Shipped<T extends Record> implements Serializable {
    private static final long serialVersionUID = 1L;

    private final byte[] packed;
    private transient @Nullable T unpacked;

    Shipped(T value) {
        packed = Packed.pack(value);
    }

    /** The type is no field, since Kryo cannot write a record's class. */
    synchronized T get(Class<T> type) {
        if (unpacked == null) {
            unpacked = Packed.unpack(packed, type);
        }
        return unpacked;
    }
}
