package dev.mercer.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A module's public and protected signatures outside {@code internal}, one to a line, as its {@code api.txt} has them. */
public final class ApiRecord {
    private static final String INTERNAL = "dev.mercer.internal.";
    private static final Set<Type> IMPLIED_SUPERTYPES = Set.of(Object.class, Record.class);
    private static final Set<String> OF_EVERY_OBJECT = Set.of("equals", "hashCode", "toString");
    private static final int SHOWN_MODIFIERS =
            Modifier.PROTECTED | Modifier.STATIC | Modifier.ABSTRACT | Modifier.FINAL;

    private final Path module;
    private final SortedSet<String> lines = new TreeSet<>();
    private final SortedSet<String> plumbing = new TreeSet<>();

    /** Reads the module in the folder of this name. Its classes must be on the class path. */
    public ApiRecord(String name) throws IOException, ClassNotFoundException {
        module = Path.of("..", name);
        Path sources = module.resolve("src/main/java");
        try (Stream<Path> files = Files.walk(sources)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String type = sources.relativize(file)
                        .toString()
                        .replaceAll("[/\\\\]", ".")
                        .replaceAll("\\.java$", "");
                if (!type.startsWith(INTERNAL) && !type.endsWith("package-info")) {
                    add(Class.forName(type, false, ApiRecord.class.getClassLoader()));
                }
            }
        }
    }

    /** The members that mention an internal type, as {@code Type.member}. They join Mercer's packages, and are not API. */
    public Set<String> plumbing() {
        return plumbing;
    }

    /** Fails unless {@code api.txt} has exactly these signatures. {@code -Dapi.update} writes them there first. */
    public void assertRecorded() throws IOException {
        Path file = module.resolve("api.txt");
        if (Boolean.getBoolean("api.update")) {
            Files.writeString(file, String.join("\n", lines) + "\n");
        }
        List<String> recorded = Files.readAllLines(file);
        List<String> changes = Stream.concat(
                        recorded.stream().filter(line -> !lines.contains(line)).map(line -> "- " + line),
                        lines.stream().filter(line -> !recorded.contains(line)).map(line -> "+ " + line))
                .toList();
        assertThat(changes)
                .withFailMessage("""
                        The API is not that of %s:
                        %s
                        If that is on purpose, run this test again with -Dapi.update and commit the file.
                        If a line went, give users an upgrade step in CHANGELOG.md.""", file, String.join("\n", changes))
                .isEmpty();
    }

    private void add(Class<?> type) {
        if (!isVisible(type.getModifiers())) {
            return;
        }
        String supertypes = supertypes(type).distinct().sorted().collect(Collectors.joining(", "));
        lines.add(type.getCanonicalName() + " : " + kind(type) + variables(type.getTypeParameters())
                + (supertypes.isEmpty() ? "" : " extends " + supertypes));
        Stream.<Member[]>of(type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
                .flatMap(Arrays::stream)
                .filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic())
                .filter(member -> !OF_EVERY_OBJECT.contains(member.getName()))
                .forEach(member -> add(type, member));
        Arrays.stream(type.getDeclaredClasses()).forEach(this::add);
    }

    private void add(Class<?> type, Member member) {
        String name = "." + (member instanceof Field || member instanceof Method ? member.getName() : "new");
        String signature = signature(member);
        if (signature.contains(INTERNAL)) {
            plumbing.add(type.getCanonicalName().substring(type.getPackageName().length() + 1) + name);
        } else {
            lines.add(type.getCanonicalName() + name + signature);
        }
    }

    private static String signature(Member member) {
        String colon = " : " + modifiers(member.getModifiers());
        if (member instanceof Field field) {
            return colon + name(field.getGenericType());
        }
        Executable code = (Executable) member;
        String parameters = "(" + names(code.getGenericParameterTypes(), ", ") + ")";
        Type[] thrown = code.getGenericExceptionTypes();
        return variables(code.getTypeParameters())
                + (code.isVarArgs() ? parameters.replace("[])", "...)") : parameters)
                + colon
                + (code instanceof Method method ? name(method.getGenericReturnType()) : "constructor")
                + (thrown.length == 0 ? "" : " throws " + names(thrown, ", "));
    }

    /** An internal or hidden supertype gives way to its own supertypes, which are what a user can name. */
    private static Stream<String> supertypes(Class<?> type) {
        return Stream.concat(Stream.of(type.getGenericSuperclass()), Arrays.stream(type.getGenericInterfaces()))
                .filter(Objects::nonNull)
                .filter(parent -> !IMPLIED_SUPERTYPES.contains(parent))
                .flatMap(parent -> parent instanceof Class<?> plain
                                && (plain.getName().startsWith(INTERNAL) || !isVisible(plain.getModifiers()))
                        ? supertypes(plain)
                        : Stream.of(name(parent)));
    }

    private static String kind(Class<?> type) {
        if (type.isEnum()) {
            return "enum";
        }
        if (type.isRecord()) {
            return "record";
        }
        return (type.isSealed() ? "sealed " : "")
                + (type.isInterface() ? "interface" : modifiers(type.getModifiers()) + "class");
    }

    private static String variables(TypeVariable<?>[] variables) {
        return variables.length == 0
                ? ""
                : Arrays.stream(variables)
                        .map(variable -> variable.getName() + " extends " + names(variable.getBounds(), " & "))
                        .collect(Collectors.joining(", ", "<", ">"));
    }

    private static String names(Type[] types, String separator) {
        return Arrays.stream(types).map(ApiRecord::name).collect(Collectors.joining(separator));
    }

    private static String name(Type type) {
        return type.getTypeName()
                .replaceAll("java\\.(lang|util)\\.(?=[A-Z])", "")
                .replace('$', '.');
    }

    private static String modifiers(int modifiers) {
        return (Modifier.toString(modifiers & SHOWN_MODIFIERS) + " ").stripLeading();
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }
}
