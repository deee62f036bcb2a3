package dev.mercer.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/**
 * The names of the stored records, fields and constants are the file format. If this fails after a rename, undo the
 * rename: saved models would no longer open. A new field must be optional, and a new type only needs its line.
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

    private final List<Class<?>> reached = new ArrayList<>();
    private final List<String> lines = new ArrayList<>();

    @Test
    void theManualListsExactlyTheTypesThatAFileCanHold() throws IOException {
        describe(Contents.class);
        String manual = Files.readString(Path.of("../docs/model-format.md"));
        int start = manual.indexOf("Contents(");
        Files.write(Path.of("target/stored-types.txt"), lines);
        assertThat(manual.substring(start, manual.indexOf("```", start)).lines())
                .as("the list in docs/model-format.md, against target/stored-types.txt")
                .containsExactlyInAnyOrderElementsOf(lines);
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

    private static <T extends Record> T reread(Record written, Class<T> type) {
        return Unpacker.unpack(ValueReader.read(ValueWriter.write(Packer.pack(written))), type, List.of());
    }

    private String describe(Type declared) {
        Class<?> type = Unpacker.erased(declared);
        if (SIMPLE.containsKey(type)) {
            return SIMPLE.get(type);
        } else if (type == List.class) {
            return "[" + describe(Unpacker.argument(declared)) + "]";
        } else if (type == Optional.class) {
            return describe(Unpacker.argument(declared)) + "?";
        }
        String name = type.getCanonicalName().substring(type.getPackageName().length() + 1);
        if (!reached.contains(type)) {
            reached.add(type);
            int place = lines.size();
            lines.add(name);
            lines.set(place, name + definition(type));
        }
        return name;
    }

    private String definition(Class<?> type) {
        if (type.isEnum()) {
            return " = "
                    + String.join(
                            " | ",
                            Arrays.stream(type.getEnumConstants())
                                    .map(constant -> '"' + ((Enum<?>) constant).name() + '"')
                                    .toList());
        } else if (type.isInterface()) {
            List<Class<?>> choices = StoredTypes.implementations(type);
            assertThat(choices).isNotEmpty().extracting(Class::getSimpleName).doesNotHaveDuplicates();
            choices.forEach(this::describe);
            return " = "
                    + String.join(
                            " | ",
                            choices.stream().map(Class::getSimpleName).sorted().toList());
        }
        Shape shape = new Shape(type);
        StringJoiner fields = new StringJoiner(", ", "(", ")");
        for (int i = 0; i < shape.types().size(); i++) {
            fields.add(shape.layout().fields().get(i) + ": "
                    + describe(shape.types().get(i)));
        }
        return fields.toString();
    }
}
