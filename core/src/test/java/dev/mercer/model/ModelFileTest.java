package dev.mercer.model;

import static dev.mercer.model.Samples.AUTO;
import static dev.mercer.model.Samples.FIXED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mercer.internal.kernel.LaplaceL1;
import dev.mercer.internal.predictor.KernelPart;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.trees.Forest;
import dev.mercer.internal.trees.Pooled;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.Kernel;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Points;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.table.Table;
import dev.mercer.tuning.Learned;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelFileTest {
    private static final int HEADER = 28;
    private static final Model SMALL = FIXED.fit(Samples.curve(12, 1));

    @TempDir
    Path folder;

    record Cauchy(double width) implements Kernel {
        @Override
        public double value(double[] x, double[] y) {
            double product = 1;
            for (int j = 0; j < x.length; j++) {
                product /= 1 + Math.pow((x[j] - y[j]) / width, 2);
            }
            return product;
        }
    }

    @Test
    void aLoadedModelPredictsTheSameBitsAndSavesTheSameBytes() {
        Table large = Samples.curve(6000, 1, a -> 0);
        for (Table rows : List.of(Samples.curve(300, 1, Samples::fan), Samples.blobs(300, 3, 2, 1), large)) {
            Model model = AUTO.fit(rows);
            assertThat(model.method()).isEqualTo(rows.rows() == large.rows() ? "cells" : "ridge");
            model.save(folder.resolve("m"));
            Model loaded = Model.load(folder.resolve("m"));
            Predictions before = model.predict(rows);
            Predictions after = loaded.predict(rows);
            for (int row = 0; row < rows.rows(); row++) {
                if (model.task() == Task.REGRESSION) {
                    assertThat(new double[] {after.value(row), after.lower(row), after.upper(row)})
                            .containsExactly(before.value(row), before.lower(row), before.upper(row));
                } else {
                    assertThat(after.probabilities(row)).containsExactly(before.probabilities(row));
                    assertThat(after.set(row)).isEqualTo(before.set(row));
                }
            }
            assertThat(loaded.assessment()).isEqualTo(model.assessment());
            assertThat(loaded.provenance()).isEqualTo(model.provenance());
            assertThat(folder.resolve("m")).hasBinaryContent(Samples.bytes(loaded));
        }
    }

    @Test
    void theKernelsOfAModelInCellsKeepOnePoolBetweenThem() {
        Model.load(Path.of("src/test/resources/models/format-4/cells.mercer")).save(folder.resolve("m"));
        List<KernelPart> parts =
                KernelPart.inOrder(Model.load(folder.resolve("m")).predictor());

        assertThat(parts.get(1).kept()).isSameAs(parts.get(0).kept());
    }

    @Test
    void aForestAndTheRecipeKeepOneSetOfLeavesBetweenThem() {
        Model saved = Model.load(Path.of("src/test/resources/models/format-5/trees-classes.mercer"));
        Model model = Samples.load(Samples.bytes(saved));

        assertThat(((Forest) ((Pooled) model.predictor()).logOdds()).leaves())
                .isSameAs(model.recipe().orElseThrow().members().get(0).kernel());
    }

    @Test
    void anImportedPredictorAsksForItsTargetAndCanBeCertified() {
        Model own = FIXED.fit(Samples.blobs(60, 2, 2, 1));
        Response target = own.contents().pipeline().target();
        Model imported =
                Samples.load(Samples.bytes(Model.imported("m", "svm", own.encoder(), own.predictor(), target)));
        assertThat(imported.labelledSchema()).isEqualTo(own.labelledSchema());
        Table fresh = Samples.blobs(100, 2, 2, 2);
        assertThat(imported.certify(fresh).certificate())
                .isEqualTo(own.certify(fresh).certificate());
        assertThat(imported.predict(fresh).calibrated()).isFalse();
    }

    @Test
    void aStackStoresEqualCentresOnce() {
        Problem problem = FIXED.prepare(Samples.curve(500, 1));
        Learned one = problem.learn();
        KernelExpansion first = (KernelExpansion) one.predictor();
        Points copy = first.centres().select(Indices.range(0, 400));
        Stack stack = new Stack(
                List.of(
                        new Stack.Member(1, first),
                        new Stack.Member(
                                0, new KernelExpansion(new LaplaceL1(), copy, first.coefficients(), new double[1]))),
                List.of(0.0));
        Model stacked = problem.assemble(new Learned(stack, "ridge", one.outOfSample(), one.recipe(), List.of(), true));
        int coefficients = 400 * Double.BYTES;
        assertThat(Samples.bytes(stacked).length - Samples.bytes(problem.assemble(one)).length)
                .isBetween(coefficients, coefficients + 400);
    }

    @Test
    void aUsersKernelIsSavedIfItIsARecord() {
        Table rows = Samples.curve(80, 2);
        Model model = FIXED.kernel(new Cauchy(2).plus(new Gaussian())).fit(rows);
        byte[] bytes = Samples.bytes(model);
        assertThat(Samples.load(bytes, Cauchy.class).predict(rows).values())
                .containsExactly(model.predict(rows).values());
        assertRefused(bytes, "Cauchy", "pass it to Model.load");
    }

    @Test
    void aFailedSaveLeavesTheOldModelWhole() {
        Path file = folder.resolve("m");
        SMALL.save(file);
        Model unsavable = FIXED.kernel((x, y) -> 1 + x[0] * y[0]).fit(Samples.curve(30, 2));
        assertThatThrownBy(() -> unsavable.save(file))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("write it as a record");
        assertThat(file).hasBinaryContent(Samples.bytes(SMALL));
        assertThat(folder.toFile().list()).containsExactly("m");
    }

    @Test
    void everyCutAndEveryFlippedByteIsNamedForWhatItIs() {
        byte[] whole = Samples.bytes(SMALL);
        for (int at = 1; at < whole.length; at += at < 2 * HEADER ? 1 : 7) {
            assertRefused(Arrays.copyOf(whole, at), "is cut short");
            byte[] flipped = whole.clone();
            flipped[at - 1] ^= (byte) (1 << (at % 8));
            assertRefused(flipped, "is damaged");
        }
        assertRefused(Arrays.copyOf(whole, whole.length + 1), "is damaged", "after its end");
    }

    @Test
    void foreignAndNewerFilesAreNamedForWhatTheyAre() throws IOException {
        assertRefused(new byte[0], "is not a Mercer model", "empty");
        assertRefused("a,b,y\n1,2,3\n".repeat(9).getBytes(StandardCharsets.UTF_8), "is not a Mercer model");
        byte[] newer = Samples.bytes(SMALL);
        newer[8] = 99;
        assertRefused(resealed(newer), "newer version", "format 99");
        assertThatThrownBy(() -> Model.load(folder.resolve("absent"))).hasMessageContaining("there is no model file");
        newer[0] ^= 1;
        assertThat(Model.isModelFile(Files.write(folder.resolve("flipped"), newer)))
                .isTrue();
        assertThat(Model.isModelFile(Files.writeString(folder.resolve("table"), "prediction\n1\n")))
                .isFalse();
        Files.createDirectory(folder.resolve("inner"));
        assertThatThrownBy(() -> Model.load(folder.resolve("inner"))).hasMessageContaining("there is no model file");
    }

    @Test
    void damageBehindAValidChecksumIsRefusedOrHarmlessToLoad() {
        byte[] whole = Samples.bytes(SMALL);
        Random random = new Random(3);
        int refused = 0;
        for (int trial = 0; trial < 1500; trial++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(HEADER, whole.length)] = (byte) (trial % 2 == 0 ? 0x7f : random.nextInt());
            try {
                Samples.load(resealed(damaged));
            } catch (InputException expected) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(300);
    }

    @Test
    void aHeaderThatPromisesGigabytesAllocatesNone() {
        byte[] bytes = Samples.bytes(SMALL);
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putLong(12, 2_000_000_000L);
        assertRefused(resealed(bytes), "is cut short");
    }

    private static byte[] resealed(byte[] file) {
        ByteBuffer buffer = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        buffer.putInt(20, checksum(file, HEADER, file.length));
        buffer.putInt(24, checksum(file, 0, 24));
        return file;
    }

    private static int checksum(byte[] bytes, int from, int to) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, from, to - from);
        return (int) crc.getValue();
    }

    private static void assertRefused(byte[] file, String... phrases) {
        assertThatThrownBy(() -> Samples.load(file))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(phrases);
    }
}
