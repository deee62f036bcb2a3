package dev.mercer.model;

import dev.mercer.internal.store.StoredTypes;

/** Lets the tests of the file format take a model apart. */
public final class ModelParts {
    public static final StoredTypes FORMAT = Contents.FORMAT;
    public static final Class<? extends Record> ROOT = Contents.class;

    private ModelParts() {}

    public static Record of(Model model) {
        return model.contents();
    }

    public static Model model(Record contents) {
        return new Model((Contents) contents);
    }
}
