package dev.mercer.internal.store;

import dev.mercer.internal.text.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lifts the records of an earlier format to the current one, before any is built. */
final class Migrations {
    /** Rewrites the records of one type in the files from before {@code version}. */
    private record Step(int version, String type, UnaryOperator<Node> rewrite) {}

    /** In order. The other formats only added types and optional fields. */
    private static final List<Step> STEPS =
            List.of(new Step(3, "Assessment", Migrations::notes), new Step(6, "WatchState", Migrations::watch));

    /**
     * Optional fields of the pipeline that came after format 1. Each is written only where it holds something, so that an
     * older model keeps the bytes by which a monitor's state knows it.
     */
    private static final Set<String> ADDED = Set.of(
            "Field.unit",
            "Numeric.fence",
            "Block.used",
            "Block.fences",
            "Target.wild",
            "LabelSets.cutoff",
            "Intervals.margins",
            "Intervals.ladder");

    private Migrations() {}

    static boolean isAdded(String type, String field) {
        return ADDED.contains(type + "." + field);
    }

    /** A record from a file of this {@code version}, whose own records are lifted already. */
    static Node lift(Node node, int version) {
        Node lifted = node;
        for (Step step : STEPS) {
            lifted = version < step.version && lifted.layout().type().equals(step.type)
                    ? step.rewrite.apply(lifted)
                    : lifted;
        }
        return lifted;
    }

    /** A state had one claim, with all the chance of a false alarm, and in format 1 one reading of the rows. */
    private static Node watch(Node old) {
        Node monitor = (Node) field(old, "monitor");
        Node wary = node("Wager", List.of("monitor", "totalLoss"), monitor, field(old, "totalLoss"));
        Object plain = old.layout().fields().contains("everyRow")
                ? old.values().get(old.layout().fields().indexOf("everyRow"))
                : null;
        Node wagers = node("Wagers", List.of("plain", "wary"), plain == null ? copy(wary) : plain, wary);
        Node error = node(
                "ErrorClaim",
                List.of("measure", "limit", "certified", "wagers"),
                field(old, "measure"),
                field(old, "limit"),
                field(old, "certified"),
                wagers);
        return node(
                "WatchState",
                List.of("model", "falseAlarm", "error", "promises", "fed", "unlabelled"),
                field(old, "model"),
                copy(field(monitor, "falseAlarm")),
                error,
                List.of(),
                field(old, "fed"),
                node("FedRows", List.of("batches", "recent"), List.of(), new long[0]));
    }

    private static Object field(Node node, String name) {
        return Objects.requireNonNull(node.values().get(node.layout().fields().indexOf(name)));
    }

    /** A file may not use one record twice. */
    private static Object copy(Object value) {
        return value instanceof Node node
                ? new Node(
                        node.layout(),
                        node.values().stream()
                                .<@Nullable Object>map(each -> copy(Objects.requireNonNull(each)))
                                .toList())
                : value;
    }

    /** Notes were text, with each setting spelled as an option. */
    private static Node notes(Node assessment) {
        List<Node> notes = ((List<?>) field(assessment, "notes"))
                .stream().map(text -> note((String) text)).toList();
        assessment.values().set(assessment.layout().fields().indexOf("notes"), notes);
        return assessment;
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
