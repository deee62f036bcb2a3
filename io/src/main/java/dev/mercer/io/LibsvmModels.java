package dev.mercer.io;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.io.libsvm.LibsvmModelReader;
import dev.mercer.internal.io.libsvm.LibsvmModelWriter;
import dev.mercer.internal.io.source.Limits;
import dev.mercer.internal.store.AtomicFile;
import dev.mercer.model.Model;
import dev.mercer.numeric.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads the model files that LIBSVM's {@code svm-train} writes, and writes those that its {@code svm-predict} reads. */
public final class LibsvmModels {
    static final String FIRST_WORD = "svm_type";

    /** Reading holds about this many times the file's size. */
    private static final int COPIES = 4;

    private LibsvmModels() {}

    /** Whether this is a readable file that starts as LIBSVM's models do. */
    public static boolean recognises(Path file) {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(FIRST_WORD.length()), StandardCharsets.ISO_8859_1).equals(FIRST_WORD);
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    /**
     * A model that predicts LIBSVM data as {@code svm-predict} does. It has no intervals or probabilities, and can be
     * certified on fresh rows.
     */
    public static Model read(Path file) {
        String source = Names.printable(file.toString());
        try {
            long bytes = Files.size(file);
            Limits.checkMemory(source, COPIES * bytes, bytes);
            return new LibsvmModelReader(Files.readString(file, StandardCharsets.ISO_8859_1), source).read();
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    /**
     * Writes a model, whole or not at all.
     *
     * @return what a user of {@code svm-predict} must know: how the columns and the labels are numbered
     * @throws InputException if LIBSVM's format cannot express the model; the message says how to fit one that it can
     */
    public static List<String> write(Model model, Path file) {
        LibsvmModelWriter writer = new LibsvmModelWriter(model);
        AtomicFile.write(file, writer::write);
        return writer.notes();
    }

    private static InputException unreadable(Path file, IOException cause) {
        return new InputException("cannot read " + Names.printable(file.toString()) + ": " + cause.getMessage(), cause);
    }
}
