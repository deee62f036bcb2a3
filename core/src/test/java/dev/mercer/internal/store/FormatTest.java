package dev.mercer.internal.store;

import static dev.mercer.internal.store.StoredType.stored;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mercer.internal.kernel.Kernels;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Wording;
import dev.mercer.kernel.Kernel;
import dev.mercer.model.ModelParts;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/**
 * The stored names and types are the file format. If this fails, the format has changed: raise {@link ModelFile#VERSION},
 * add its line to {@link #SCHEMAS}, and add a migration unless the earlier files still read.
 */
class FormatTest {
    private static final Map<Class<?>, String> SIMPLE = Map.ofEntries(
            Map.entry(boolean.class, "boolean"),
            Map.entry(int.class, "integer"),
            Map.entry(Integer.class, "integer"),
            Map.entry(long.class, "integer"),
            Map.entry(OptionalInt.class, "integer?"),
            Map.entry(double.class, "real"),
            Map.entry(Double.class, "real"),
            Map.entry(OptionalDouble.class, "real?"),
            Map.entry(String.class, "text"),
            Map.entry(double[].class, "reals"),
            Map.entry(int[].class, "ints"),
            Map.entry(long[].class, "longs"));

    /** The SHA-256 of each version's list of types. No line here ever changes. */
    private static final Map<Integer, String> SCHEMAS = Map.of(
            3,
            "fdf7a343f529f6183fc331181ed7c943097df4b5ba11a05f658709c0650b700e",
            4,
            "e40130054cf2e70911546fdda62c92b7fed3c0e7ee843dcefd6ad91fc4740a0c",
            5,
            "3e3013e5faefa0edeb01f772b3374cc01d3336ad509638bf32c1a00746042663",
            6,
            "958c75a90d2725bd25972243a1276d860ebdb150d69bf42f937d3b74ce7f49e8");

    private final StoredTypes types = ModelParts.FORMAT;
    private final List<Class<?>> reached = new ArrayList<>();
    private final List<String> lines = new ArrayList<>();

    @Test
    void theManualListsExactlyTheTypesThatAFileCanHold() throws IOException {
        describeBothFiles();
        String manual = Files.readString(Path.of("../docs/model-format.md"));
        int start = manual.indexOf("Contents(");
        Files.write(Path.of("target/stored-types.txt"), lines);
        assertThat(manual.substring(start, manual.indexOf("```", start)).lines())
                .as("the list in docs/model-format.md, against target/stored-types.txt")
                .containsExactlyInAnyOrderElementsOf(lines);
    }

    @Test
    void theSchemaChangesOnlyWithTheVersion() throws NoSuchAlgorithmException {
        describeBothFiles();
        byte[] schema = String.join("\n", lines.stream().sorted().toList()).getBytes(StandardCharsets.UTF_8);

        assertThat(HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(schema)))
                .isEqualTo(SCHEMAS.get(ModelFile.VERSION));
    }

    @Test
    void everyKernelThatHasANameHasAStoredOne() {
        assertThat(Kernels.NAMES)
                .allSatisfy(name -> assertThat(
                                types.of(Kernels.named(name).getClass()).name())
                        .isNotEmpty());
    }

    private void describeBothFiles() {
        describe(ModelParts.ROOT);
        describe(WatchState.class);
    }

    enum Before {
        FIRST,
        SECOND
    }

    record Old(int count, Before choice) {}

    enum After {
        ONE,
        TWO
    }

    record Renamed(int size, After pick) {}

    @Test
    void javaNamesHaveNoSayInAFile() throws IOException {
        StoredTypes before =
                StoredTypes.LIBRARY.and(stored(Old.class, "Pair: n side"), stored(Before.class, "Side: L R"));
        StoredTypes after =
                StoredTypes.LIBRARY.and(stored(Renamed.class, "Pair: n side"), stored(After.class, "Side: L R"));
        byte[] bytes = written(new Old(7, Before.SECOND), before, ModelFile.VERSION);

        assertThat(written(new Renamed(7, After.TWO), after, ModelFile.VERSION)).isEqualTo(bytes);
        assertThat(ModelFile.read(new ByteArrayInputStream(bytes), "a pair", Renamed.class, after))
                .isEqualTo(new Renamed(7, After.TWO));
    }

    record Assessment(List<String> notes) {}

    record Lifted(List<Note> notes) {}

    @Test
    void theOptionsInOldNotesBecomeSettings() throws IOException {
        List<String> old = List.of(
                "Give --task classification, or --holdout 0; --independent overrules this.",
                "Left out '--cap' and --frob.");
        byte[] bytes = written(new Assessment(old), StoredTypes.LIBRARY, 1);

        assertThat(Wording.JAVA.of(Packed.unpack(bytes, Lifted.class).notes()))
                .containsExactly(
                        "Give task(Task.CLASSIFICATION), or holdout(0); independent(true) overrules this.", old.get(1));
    }

    record Twins(Kernel first, Kernel second) {}

    @Test
    void aKernelThatCanHoldOthersMayNotRepeat() {
        Node twins = Packer.pack(new Twins(Kernels.named("gaussian + linear"), Kernels.named("linear")), types);
        twins.values().set(1, twins.values().get(0));

        assertThatThrownBy(() -> Unpacker.unpack(twins, Twins.class, types)).hasMessage("it repeats a Sum");
    }

    record Earlier(int kept) {}

    record Later(List<Earlier> added, int kept, Optional<String> optional) {}

    record Extended(int kept, Optional<String> optional) {}

    @Test
    void unknownFieldsAreSkippedAndAbsentOnesMustBeOptional() {
        assertThat(reread(new Later(List.of(new Earlier(1)), 2, Optional.of("x")), Earlier.class))
                .isEqualTo(new Earlier(2));
        assertThat(reread(new Earlier(2), Extended.class)).isEqualTo(new Extended(2, Optional.empty()));
        assertThatThrownBy(() -> reread(new Earlier(2), Later.class)).hasMessageContaining("has no added");
    }

    @SuppressWarnings("ArrayRecordComponent")
    record Large(String text, double[] reals, int[] ints, long[] longs, List<Double> list) {}

    @Test
    void valuesStraddleTheWindowThatFilesAreReadThrough() {
        SplittableRandom random = new SplittableRandom(0);
        int count = BodyInput.WINDOW_BYTES / 2;
        Large large = new Large(
                "é".repeat(count + 1),
                random.doubles(count).toArray(),
                random.ints(count + 1L).toArray(),
                random.longs(count + 2L).toArray(),
                random.doubles(count).boxed().toList());

        Large read = reread(large, Large.class);

        assertThat(read.text()).isEqualTo(large.text());
        assertThat(read.reals()).isEqualTo(large.reals());
        assertThat(read.ints()).isEqualTo(large.ints());
        assertThat(read.longs()).isEqualTo(large.longs());
        assertThat(read.list()).isEqualTo(large.list());
    }

    private static <T extends Record> T reread(Record written, Class<T> type) {
        return Packed.unpack(Packed.pack(written), type);
    }

    private static byte[] written(Record contents, StoredTypes types, int version) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ModelFile.write(contents, types, version, out);
        return out.toByteArray();
    }

    private String describe(Type declared) {
        Class<?> type = StandIn.typeFor(Unpacker.erased(declared));
        if (SIMPLE.containsKey(type)) {
            return SIMPLE.get(type);
        } else if (type == List.class) {
            return "[" + describe(Unpacker.argument(declared)) + "]";
        } else if (type == Optional.class) {
            return describe(Unpacker.argument(declared)) + "?";
        }
        String name = types.of(type).name();
        assertThat(name).as("the stored name of %s", type).isNotEmpty();
        if (!reached.contains(type)) {
            reached.add(type);
            int place = lines.size();
            lines.add(name);
            lines.set(place, name + definition(type));
        }
        return name;
    }

    private String definition(Class<?> type) {
        StoredType<?> stored = types.of(type);
        if (type.isInterface()) {
            List<StoredType<?>> choices = types.implementations(type);
            assertThat(choices).isNotEmpty().extracting(StoredType::nameInFile).doesNotHaveDuplicates();
            choices.forEach(choice -> describe(choice.type()));
            return " = "
                    + String.join(
                            " | ",
                            choices.stream()
                                    .map(StoredType::nameInFile)
                                    .sorted()
                                    .toList());
        } else if (type.isEnum() || type.isRecord()) {
            requireSameOrder(stored.members(), StoredType.unlisted(type).members());
        }
        if (type.isEnum()) {
            return " = \"" + String.join("\" | \"", stored.members()) + '"';
        }
        List<Type> declared = new RecordShape(stored).types();
        StringJoiner fields = new StringJoiner(", ", "(", ")");
        for (int i = 0; i < declared.size(); i++) {
            fields.add(stored.members().get(i) + ": " + describe(declared.get(i)));
        }
        return fields.toString();
    }

    /** Stored names go by position, so a member that Java has moved would take another's name. */
    private static void requireSameOrder(List<String> stored, List<String> java) {
        assertThat(stored).hasSameSizeAs(java);
        for (int i = 0; i < java.size(); i++) {
            assertThat(stored.indexOf(java.get(i)))
                    .as("the place of %s in %s", java.get(i), stored)
                    .isIn(i, -1);
        }
    }
}
