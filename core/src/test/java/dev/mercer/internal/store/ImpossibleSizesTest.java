package dev.mercer.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.internal.kernel.Brownian;
import dev.mercer.internal.kernel.Feature;
import dev.mercer.internal.kernel.Mapped;
import dev.mercer.internal.kernel.Matern;
import dev.mercer.internal.kernel.Projected;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.kernel.Kernel;
import dev.mercer.model.Mercer;
import dev.mercer.model.Method;
import dev.mercer.model.Model;
import dev.mercer.model.ModelParts;
import dev.mercer.model.Samples;
import dev.mercer.model.SavedModelsTest;
import dev.mercer.model.Trainer;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import dev.mercer.testing.RandomRows;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The launcher turns the Vector API's bounds checks off, so no model file may steer a loop outside its arrays. The tests
 * run with the checks on. Each size, index and category code of a model is changed behind the checksums, and the model
 * must then predict or be refused.
 */
class ImpossibleSizesTest {
    private static final double[] CODES = {-2, 0.5, 1000};

    static Stream<Arguments> models() throws IOException {
        List<Arguments> models = new ArrayList<>();
        for (Path file : SavedModelsTest.models()) {
            Model model = Model.load(file);
            boolean sparse = model.inputs().get(0).type() == ColumnType.SPARSE;
            models.add(Arguments.of(
                    Named.of(file.toString(), model), SavedModelsTest.rows(file.resolveSibling("rows.csv"), sparse)));
        }
        Table blobs = Samples.blobs(45, 3, 2, 1);
        String[] sites = new String[blobs.rows()];
        Arrays.setAll(sites, row -> "site " + row % 4);
        Table dense = blobs.with(TextColumn.of("site", sites));
        Matrix cells = RandomRows.normal(blobs.rows(), 70, 2);
        Arrays.setAll(cells.data(), cell -> cells.data()[cell] > 1 ? cells.data()[cell] : 0);
        Table sparse = Table.of(SparsePoints.of(Points.of(cells))).with(blobs.column("y"));
        Kernel learned = new Mapped(
                List.of(
                        new Feature.Warp(0, new double[] {-1, 0, 1}, new double[] {-2, 0, 1}),
                        new Feature.Copy(1),
                        new Feature.Lookup(2, new double[] {0, 1, 2, 3}, 0),
                        new Feature.Copy(2)),
                new Projected(RandomRows.normal(3, 2, 3), new Matern(1.5)).withLengthScale(1, 2, 3, 4));
        Trainer svm = Mercer.trainer().target("y").method(Method.SVM).cost(1).lengthScale(2);
        models.add(Arguments.of(
                Named.of("learned ridge", Samples.FIXED.kernel(learned).fit(dense)), dense));
        models.add(Arguments.of(
                Named.of("scalar kernel", Samples.FIXED.kernel(new Brownian()).fit(dense)), dense));
        models.add(Arguments.of(
                Named.of(
                        "sparse scalar kernel",
                        Samples.FIXED.kernel(new Brownian()).fit(sparse)),
                sparse));
        models.add(Arguments.of(Named.of("learned SVM", svm.kernel(learned).fit(dense)), dense));
        models.add(Arguments.of(Named.of("SVM in floats", svm.fit(dense)), dense));
        models.add(Arguments.of(Named.of("sparse SVM", svm.fit(sparse)), sparse));
        return models.stream();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("models")
    void aModelOfImpossibleSizesPredictsOrIsRefused(Model sound, Table rows) {
        List<String> faults = new ArrayList<>();
        Set<String> outcomes = new HashSet<>();
        // A copy separates the points that members share, so that each can be damaged alone.
        Object root = resized(Packer.pack(ModelParts.of(sound), ModelParts.FORMAT), -1, -1);
        damage(root, "", new HashSet<>(), (where, damaged) -> {
            try {
                ModelParts.model(Unpacker.unpack((Node) damaged, ModelParts.ROOT, ModelParts.FORMAT))
                        .predict(rows);
                outcomes.add("predicted");
            } catch (InputException refused) {
                outcomes.add("refused");
            } catch (RuntimeException | OutOfMemoryError e) {
                faults.add(where + " throws " + e);
            }
        });
        assertThat(faults).isEmpty();
        assertThat(outcomes).containsExactlyInAnyOrder("predicted", "refused");
    }

    /** Hands over damaged copies of a value, once for each place in the tree of types. */
    private static void damage(Object value, String place, Set<String> done, BiConsumer<String, Object> check) {
        if (done.add(place)) {
            for (Object changed : changed(value)) {
                check.accept(place + " changed", changed);
            }
            // A constructor refuses one size that differs from the rest, so all those that agree change together.
            for (int size : sizes(value).distinct().toArray()) {
                for (int other : new int[] {0, Math.max(size - 1, 0), size + 1, size + 40}) {
                    check.accept(place + " from size " + size + " to " + other, resized(value, size, other));
                }
            }
        }
        List<?> parts = parts(value);
        for (int i = 0; i < parts.size(); i++) {
            int index = i;
            String name = value instanceof Node node ? node.layout().fields().get(i) : "";
            String type =
                    parts.get(i) instanceof Node node ? ":" + node.layout().type() : "";
            damage(parts.get(i), place + "/" + name + type, done, (where, part) -> {
                List<Object> others = new ArrayList<>(parts);
                others.set(index, part);
                check.accept(where, value instanceof Node node ? new Node(node.layout(), others) : others);
            });
        }
    }

    private static List<?> parts(Object value) {
        return value instanceof Node node ? node.values() : value instanceof List<?> list ? list : List.of();
    }

    /** The value with other integers in it, or with codes that no column has. */
    private static List<?> changed(Object value) {
        if (value instanceof Long whole) {
            return others(whole).boxed().toList();
        } else if (value instanceof double[] reals) {
            return DoubleStream.of(CODES)
                    .mapToObj(code -> Matrices.filled(reals.length, code))
                    .toList();
        }
        List<int[]> changed = new ArrayList<>();
        if (value instanceof int[] ints) {
            // Some twenty places, the two ends among them.
            for (int place : Indices.where(ints.length, i -> i % (ints.length / 20 + 1) == 0 || i == ints.length - 1)) {
                others(ints[place]).forEach(other -> {
                    int[] copy = ints.clone();
                    copy[place] = (int) other;
                    changed.add(copy);
                });
            }
        }
        return changed;
    }

    private static LongStream others(long whole) {
        return LongStream.of(-1, 0, whole - 1, whole + 1, 1000, Integer.MAX_VALUE)
                .filter(other -> other == (int) other);
    }

    /** The lengths of the arrays and lists within a value, and the sides of its matrices. */
    private static IntStream sizes(Object value) {
        if (isMatrix(value)) {
            return parts(value).stream().limit(2).mapToInt(side -> ((Long) side).intValue());
        } else if (value != null && value.getClass().isArray()) {
            return IntStream.of(Array.getLength(value));
        }
        IntStream own = value instanceof List<?> list ? IntStream.of(list.size()) : IntStream.empty();
        return IntStream.concat(own, parts(value).stream().flatMapToInt(ImpossibleSizesTest::sizes));
    }

    /** A copy in which each length or integer that was {@code size} is {@code other}. New cells repeat the old ones. */
    private static Object resized(Object value, int size, int other) {
        if (value instanceof Long whole) {
            return whole == size ? other : whole;
        } else if (value != null && value.getClass().isArray()) {
            return Array.getLength(value) == size ? repeated(value, other) : value;
        } else if (!(value instanceof Node || value instanceof List)) {
            return value;
        }
        List<?> parts = parts(value);
        List<Object> copy = new ArrayList<>();
        int length = value instanceof List && parts.size() == size && size > 0 ? other : parts.size();
        for (int i = 0; i < length; i++) {
            copy.add(resized(parts.get(i % parts.size()), size, other));
        }
        if (isMatrix(value)) {
            copy.set(2, repeated(parts.get(2), (int) ((Long) copy.get(0) * (Long) copy.get(1))));
        }
        return value instanceof Node node ? new Node(node.layout(), copy) : copy;
    }

    private static Object repeated(Object array, int length) {
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        for (int i = 0, old = Array.getLength(array); i < length && old > 0; i++) {
            Array.set(copy, i, Array.get(array, i % old));
        }
        return copy;
    }

    private static boolean isMatrix(Object value) {
        return value instanceof Node node && node.layout().type().equals("Matrix");
    }
}
