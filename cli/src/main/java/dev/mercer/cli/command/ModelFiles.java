package dev.mercer.cli.command;

import dev.mercer.io.LibsvmModels;
import dev.mercer.model.Model;
import java.nio.file.Path;

/** Opens the model that a command is given. */
public final class ModelFiles {
    /** For the help of a command's MODEL parameter. */
    public static final String DESCRIPTION = "A model saved by mercer fit, or by LIBSVM's svm-train.";

    private ModelFiles() {}

    /** Whether {@link #load} is the way to open this file. */
    public static boolean recognises(Path file) {
        return Model.isModelFile(file) || LibsvmModels.recognises(file);
    }

    public static Model load(Path file) {
        return LibsvmModels.recognises(file) ? LibsvmModels.read(file) : Model.load(file);
    }
}
