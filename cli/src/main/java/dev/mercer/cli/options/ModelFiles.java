package dev.mercer.cli.options;

import dev.mercer.internal.columns.Names;
import dev.mercer.io.LibsvmModels;
import dev.mercer.io.Tables;
import dev.mercer.model.Model;
import dev.mercer.numeric.InputException;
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
        if (!recognises(file) && Tables.recognises(file)) {
            throw new InputException(Names.printable(file.toString())
                    + " is a table, not a Mercer model; name a file that `mercer fit` wrote, before any table");
        }
        return LibsvmModels.recognises(file) ? LibsvmModels.read(file) : Model.load(file);
    }
}
