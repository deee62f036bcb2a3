package dev.mercer.internal.text;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;

/** How one front end writes a setting. */
@FunctionalInterface
public interface Wording {
    /** As the call that sets it, on a {@code Trainer} unless it says otherwise. */
    Wording JAVA = Wording::inJava;

    String of(Note.Mention mention);

    default List<String> of(List<Note> notes) {
        return notes.stream().map(note -> note.in(this)).toList();
    }

    private static String inJava(Note.Mention mention) {
        Setting setting = mention.setting();
        String call = "(" + argument(mention) + ")";
        if (EnumSet.range(Setting.SEPARATOR, Setting.ONLY).contains(setting)) {
            return "ReadOptions." + setting.method("with") + call;
        }
        return switch (setting) {
            case READ_TARGET -> "ReadOptions.withTarget" + call;
            case HEAP -> "-Xmx";
            case LIMIT -> "Watch.withLimit" + call;
            case COLUMN -> "new OutsidePredictions(table, column)";
            case STATE, ERROR, EXPECTED, COMPONENTS -> "'" + setting.key() + "'";
            case SELECT -> "learner()";
            case METRIC -> "Terms.withMeasure()";
            case QUANTILES -> "Predictions.quantile()";
            case BY -> "Evaluation.by()";
            default -> setting.method("") + call;
        };
    }

    private static String argument(Note.Mention mention) {
        String value = mention.value();
        if (value.isEmpty()) {
            return mention.setting() == Setting.INDEPENDENT ? "true" : "";
        }
        String constant = value.toUpperCase(Locale.ROOT).replace('-', '_');
        return switch (mention.setting()) {
            case TASK -> "Task." + constant;
            case METHOD -> "Method." + constant;
            case SCALE -> "Scale." + constant;
            case CERTIFICATE -> "Basis." + constant;
            case INTERCEPT -> "false";
            case KERNEL -> "Mercer.kernel(\"" + value + "\")";
            case DECIMAL -> "'" + value + "'";
            case DATE_ORDER -> "DateOrder." + constant;
            case HEADER -> String.valueOf(value.equals("yes"));
            case MISSING, AS_WRITTEN, CATEGORICAL, TEXT, NOT_TEXT ->
                "List.of(\"" + value.replaceAll("^'|'$", "") + "\")";
            default -> value;
        };
    }
}
