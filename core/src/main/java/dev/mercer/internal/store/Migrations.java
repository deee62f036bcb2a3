package dev.mercer.internal.store;

import dev.mercer.internal.text.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lifts the records of an earlier format to the current one, before any is built. */
final class Migrations {
    /** Rewrites one field in the files from before {@code version}. */
    private record Step(int version, String type, String field, UnaryOperator<Object> rewrite) {}

    /** In order. Format 2 needs none, since it only added optional fields. */
    private static final List<Step> STEPS = List.of(new Step(3, "Assessment", "notes", Migrations::notes));

    /**
     * Optional fields of the pipeline that came after format 1. Each is written only where it holds something, so that an
     * older model keeps the bytes by which a monitor's state knows it.
     */
    private static final Set<String> ADDED =
            Set.of("Field.unit", "Numeric.fence", "Block.used", "Block.fences", "Target.wild");

    private Migrations() {}

    static boolean isAdded(String type, String field) {
        return ADDED.contains(type + "." + field);
    }

    /** A record from a file of this {@code version}, whose own records are lifted already. */
    static Node lift(Node node, int version) {
        for (Step step : STEPS) {
            int at = version < step.version && node.layout().type().equals(step.type)
                    ? node.layout().fields().indexOf(step.field)
                    : -1;
            if (at >= 0) {
                Object old = Objects.requireNonNull(node.values().get(at));
                node.values().set(at, step.rewrite.apply(old));
            }
        }
        return node;
    }

    /** Notes were text, with each setting spelled as an option. */
    private static Object notes(Object texts) {
        return ((List<?>) texts).stream().map(text -> note((String) text)).toList();
    }

    private static Node note(String text) {
        List<Object> parts = new ArrayList<>();
        Matcher option = Pattern.compile(
                        "(?<= )-{2}([a-z]+(?:-[a-z]+)*)(?: (0|classification|regression|standard)\\b)?")
                .matcher(text);
        int from = 0;
        while (option.find()) {
            if (Setting.withKey(option.group(1)).isPresent()) {
                parts.add(node("Prose", List.of("text"), text.substring(from, option.start())));
                String value = Objects.requireNonNullElse(option.group(2), "");
                parts.add(node("Mention", List.of("setting", "value"), option.group(1), value));
                from = option.end();
            }
        }
        parts.add(node("Prose", List.of("text"), text.substring(from)));
        return node("Note", List.of("parts"), parts);
    }

    private static Node node(String type, List<String> fields, Object... values) {
        return new Node(new Node.Layout(type, fields), List.of(values));
    }
}
