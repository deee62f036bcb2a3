package dev.mercer.internal.fit;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.encoding.FreeText;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Column;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Decides which columns a fit reads as free text. */
final class TextRoles {
    private TextRoles() {}

    /** Refuses a column that was named as text and cannot be read so. */
    static void check(FitSettings settings, Table table, List<String> features) {
        settings.method().barsText().ifPresent(bar -> settings.refuse(bar, Setting.TEXT));
        List<String> barred = names(table, settings.data().notText());
        for (String name : names(table, settings.data().text())) {
            if (!features.contains(name) || barred.contains(name)) {
                throw InputException.of(
                        "column %s has another role, so it cannot be free text; take it off %s",
                        Names.quoted(name), Setting.TEXT);
            }
            if (!(table.column(name) instanceof TextColumn)) {
                throw InputException.of(
                        "column %s was not read as text; take it off %s, or read it with %s",
                        Names.quoted(name), Setting.TEXT, Setting.CATEGORICAL);
            }
        }
    }

    /** The features of the {@code training} rows that were named as text, or found to be. It adds to {@code notes}. */
    static List<String> among(FitSettings settings, Table training, List<String> features, List<Note> notes) {
        List<String> text = new ArrayList<>(names(training, settings.data().text()));
        List<String> barred = names(training, settings.data().notText());
        List<String> found = new ArrayList<>();
        for (Column column : training.only(features).columns()) {
            boolean open = !text.contains(column.name()) && !barred.contains(column.name());
            if (open && column instanceof TextColumn cells && FreeText.fills(cells)) {
                found.add(column.name());
            }
        }
        if (found.isEmpty()) {
            return text;
        }
        Optional<Note> bar = settings.method().barsText();
        if (bar.isPresent()) {
            notes.add(Note.of(
                    "The words of %s are not used, since free text does not go with %s.",
                    Names.listed(found), bar.get()));
        } else {
            notes.add(Note.of("Read %s as free text; %s overrules this.", Names.listed(found), Setting.NOT_TEXT));
            text.addAll(found);
        }
        return text;
    }

    /** The kernel of a model that reads text has a column for each score of its words, and so needs the same again. */
    static void requireReusable(FitSettings settings, Pipeline old, Response target) {
        List<String> text = old.encoder().textInputs();
        if (text.isEmpty()) {
            return;
        }
        Optional<Note> bar = target.outputs() == old.target().outputs()
                ? settings.method().barsText()
                : Optional.of(Note.of("another number of classes"));
        if (bar.isPresent()) {
            throw InputException.of(
                    "the model that %s names reads %s as free text, so its kernel does not go with %s; fit afresh",
                    Setting.LIKE, Names.listed(text), bar.get());
        }
    }

    private static List<String> names(Table table, List<String> given) {
        return given.stream().map(name -> table.column(name).name()).toList();
    }
}
