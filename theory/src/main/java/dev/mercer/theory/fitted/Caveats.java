package dev.mercer.theory.fitted;

import dev.mercer.internal.dependence.Design;
import dev.mercer.internal.encoding.Encoding;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.model.Model;
import dev.mercer.model.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The reasons why a model's history keeps a theorem from applying to it. */
final class Caveats {
    private Caveats() {}

    /** Against any bound, even one about a single fixed function. */
    static List<Note> onTheRows(Model model) {
        List<Note> caveats = new ArrayList<>();
        Design design = model.design();
        boolean linked =
                design.timed() || design.group().isPresent() || design.unit().isPresent() || design.copies();
        if (model.certificate().grouped() || linked) {
            caveats.add(Note.of("the rows are not independent"));
        }
        if (model.task() == Task.REGRESSION && model.range().isEmpty()) {
            caveats.add(Note.of("the target's range was observed, not declared with %s", Setting.RANGE));
        }
        return caveats;
    }

    /** Against a bound over a class, which must be fixed before the rows are seen. */
    static List<Note> onTheClass(Model model, Size size) {
        Map<String, String> given = new HashMap<>();
        model.provenance().settings().forEach(setting -> given.put(setting.name(), setting.value()));
        TableEncoder encoder = model.encoder();
        List<Note> caveats = onTheRows(model);
        if (!given.containsKey("kernel") || !given.containsKey("length-scale")) {
            caveats.add(Note.of("the kernel was chosen from the data"));
        } else if (!size.stationary()) {
            caveats.add(Note.of("the kernel's largest value was taken from the data"));
        }
        boolean asGiven = encoder.columns() == encoder.inputs().size()
                && encoder.encodings().stream().allMatch(Encoding.Numeric.class::isInstance);
        if (!"none".equals(given.get("scale")) || !asGiven) {
            caveats.add(Note.of("the columns were scaled or encoded from the data"));
        }
        if (size.intercept().isPresent()) {
            caveats.add(Note.of("the intercept has no bound fixed in advance"));
        } else if (model.labels().size() > 2) {
            caveats.add(Note.of("the bound is for one class's score at a time"));
        }
        if (given.containsKey("weight")) {
            caveats.add(Note.of("the rows have weights"));
        }
        return caveats;
    }

    static List<Note> with(List<Note> caveats, String another) {
        return Stream.concat(caveats.stream(), Stream.of(Note.of(another))).toList();
    }
}
