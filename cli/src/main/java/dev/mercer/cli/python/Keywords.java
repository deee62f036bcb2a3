package dev.mercer.cli.python;

import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Wording;
import dev.mercer.numeric.InputException;
import java.util.List;

/** Words the library's notes for Python, where each setting is a keyword argument. */
public final class Keywords {
    static final Wording WORDING = Keywords::argument;

    private Keywords() {}

    public static String message(InputException refusal) {
        return refusal.note().in(WORDING);
    }

    /** The notes that need action, which are those that name a setting to act with. Finding free text needs none. */
    static List<Note> needingAction(List<Note> notes) {
        return notes.stream()
                .filter(note -> note.parts().stream()
                        .anyMatch(
                                part -> part instanceof Note.Mention mention && mention.setting() != Setting.NOT_TEXT))
                .toList();
    }

    /** The command's summary of an assessment, which spells out two of its options. */
    static String reworded(String summary) {
        return summary.replaceAll("--group (.+?) or\\b", "group='$1' or").replace("--independent", "independent=True");
    }

    /** Python reserves the word lambda. */
    static String name(Setting setting) {
        return switch (setting) {
            case LAMBDA -> "lam";
            case DROPPED -> "drop";
            case ONLY -> "features";
            default -> setting.key().replace('-', '_');
        };
    }

    private static String argument(Note.Mention mention) {
        String name = name(mention.setting());
        String value = mention.value();
        String quoted = value.startsWith("'") ? value : "'" + value + "'";
        return switch (mention.setting()) {
            case TASK ->
                value.isEmpty()
                        ? "another estimator"
                        : value.equals("regression") ? "MercerRegressor" : "MercerClassifier";
            case HEAP -> "MERCER_OPTS=-Xmx";
            case DECIMAL -> "pandas.read_csv(decimal=" + (value.isEmpty() ? "" : quoted) + ")";
            case DATE_ORDER -> "pandas.to_datetime(" + dateOrder(value) + ")";
            case INDEPENDENT, COVERAGE_PER_CLASS -> name + "=True";
            case INTERCEPT -> name + "=False";
            case METHOD, EFFORT, SCALE, CERTIFICATE, KERNEL, GROUP, TIME, POSITIVE, MEMORY ->
                value.isEmpty() ? "'" + name + "'" : name + "=" + quoted;
            case MISSING, AS_WRITTEN, CATEGORICAL, TEXT, NOT_TEXT, FEATURES, ONLY, DROP, DROPPED ->
                name + "=[" + (value.isEmpty() ? "..." : quoted) + "]";
            default -> value.isEmpty() ? "'" + name + "'" : name + "=" + value;
        };
    }

    private static String dateOrder(String order) {
        return switch (order) {
            case "dmy" -> "dayfirst=True";
            case "mdy" -> "dayfirst=False";
            case "ymd" -> "yearfirst=True";
            default -> "";
        };
    }
}
