package dev.mercer.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mercer.model.Model;
import dev.mercer.model.ModelParts;
import dev.mercer.model.Predictions;
import dev.mercer.model.Samples;
import dev.mercer.model.SavedModelsTest;
import dev.mercer.model.Watch;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.InputException;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each stored number in turn is replaced behind the checksums. The file must be refused, or still give real answers. */
class ImpossibleNumbersTest {
    private static final double[] REALS = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -7, 0};
    private static final double[] INTEGERS = {-7, 60};

    @ParameterizedTest
    @MethodSource("dev.mercer.model.SavedModelsTest#models")
    void aModelIsRefusedOrStillAnswers(Path file) throws IOException {
        Model sound = Model.load(file);
        Table rows = SavedModelsTest.rows(
                file.resolveSibling("rows.csv"), sound.inputs().get(0).type() == ColumnType.SPARSE);
        Node root = Packer.pack(ModelParts.of(sound), ModelParts.FORMAT);
        List<String> faults = new ArrayList<>();
        damage(root, "", new HashSet<>(), where -> {
            Model model;
            try {
                model = ModelParts.model(Unpacker.unpack(root, ModelParts.ROOT, ModelParts.FORMAT));
            } catch (InputException refused) {
                return;
            }
            try {
                Predictions found = model.predict(rows);
                for (int row = 0; row < rows.rows(); row++) {
                    double[] answer = SavedModelsTest.answer(found, row);
                    if (!Double.isFinite(answer[0]) || Arrays.stream(answer).anyMatch(Double::isNaN)) {
                        faults.add(where + " gives no answer");
                        return;
                    }
                }
                model.certify(rows);
            } catch (InputException refused) {
                // A kernel meets its columns only when it predicts.
                assertThat(refused).hasMessageContaining("column");
            } catch (RuntimeException e) {
                faults.add(where + " throws " + e);
            }
        });
        assertThat(faults).isEmpty();
    }

    @Test
    void theRefusalNamesTheFileAndTheNumber(@TempDir Path folder) {
        Model model = Samples.FIXED.fit(Samples.curve(12, 1));
        ((DensePoints) ((KernelExpansion) model.predictor()).centres()).values().set(3, 1, Double.NaN);
        model.save(folder.resolve("m"));
        assertThatThrownBy(() -> Model.load(folder.resolve("m")))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("m is damaged", "NaN", "fit the model again");
    }

    @Test
    void aMonitorsStateIsRefused(@TempDir Path folder) {
        Path file = folder.resolve("state");
        Watch.of(Samples.FIXED.fit(Samples.curve(200, 1)), file).feed(Samples.curve(40, 2));
        Node root;
        try (WatchFile state = WatchFile.lock(file)) {
            root = Packer.pack(state.read().orElseThrow(), StoredTypes.LIBRARY);
        }
        List<String> accepted = new ArrayList<>();
        damage(root, "", new HashSet<>(), where -> {
            try {
                Unpacker.unpack(root, WatchState.class, StoredTypes.LIBRARY);
                accepted.add(where);
            } catch (InputException refused) {
                assertThat(refused).hasMessageStartingWith("its ");
            }
        });
        // What is left could have happened: no losses, no wealth, more rows, or any hash.
        assertThat(accepted).isNotEmpty().allMatch(where -> where.matches(".*(=0.0|=60.0|fingerprint=-7.0)"));
    }

    /** Calls {@code check} with each kind of field changed in turn, and puts it back. */
    @SuppressWarnings("unchecked") // The packer's lists are its own, and can be changed.
    private static void damage(Object value, String place, Set<String> done, Consumer<String> check) {
        List<Object> values = value instanceof Node node ? node.values() : (List<Object>) value;
        for (int i = 0; i < values.size(); i++) {
            String where = value instanceof Node node
                    ? place + "/" + node.layout().type() + "."
                            + node.layout().fields().get(i)
                    : place;
            Object sound = values.get(i);
            if (sound instanceof Node || sound instanceof List) {
                damage(sound, where, done, check);
            } else if (done.add(where)) {
                boolean real = sound instanceof Double || sound instanceof double[];
                for (double number : real ? REALS : INTEGERS) {
                    Object changed = changed(sound, number);
                    if (changed != null) {
                        values.set(i, changed);
                        check.accept(where + "=" + number);
                    }
                }
                values.set(i, sound);
            }
        }
    }

    private static Object changed(Object sound, double number) {
        if (sound instanceof double[] reals && reals.length > 0) {
            double[] copy = reals.clone();
            copy[copy.length / 2] = number;
            return copy;
        } else if (sound instanceof int[] ints && ints.length > 0) {
            int[] copy = ints.clone();
            copy[copy.length / 2] = (int) number;
            return copy;
        }
        return sound instanceof Double ? (Object) number : sound instanceof Long ? (Object) (long) number : null;
    }
}
