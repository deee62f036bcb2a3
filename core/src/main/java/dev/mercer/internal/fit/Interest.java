package dev.mercer.internal.fit;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.response.ClassResponse;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Which class a fit's ranking and decision are about. */
final class Interest {
    private static final List<Setting> AIMS = List.of(Setting.RECALL, Setting.PRECISION, Setting.COSTS);

    private Interest() {}

    /** The code of the class that the user named, or else of the rarer of two, by the training rows' {@code actual} codes. */
    static OptionalInt positive(FitSettings settings, Response target, double[] actual) {
        List<Setting> aims = AIMS.stream().filter(settings.given()::contains).toList();
        if (aims.size() > 1) {
            settings.refuse(Note.of("%s", aims.get(0)), aims.get(1));
        }
        if (!(target instanceof ClassResponse classes)) {
            settings.refuse(Note.of("regression"), Setting.POSITIVE, Setting.RECALL, Setting.PRECISION, Setting.COSTS);
            return OptionalInt.empty();
        }
        Labels labels = classes.labels();
        Optional<String> named = settings.guarantee().positive();
        if (named.isPresent()) {
            return OptionalInt.of(labels.require(named.get(), target.field().name()));
        } else if (labels.size() == 2) {
            return OptionalInt.of(2 * Arrays.stream(actual).sum() > actual.length ? 0 : 1);
        } else if (!aims.isEmpty()) {
            throw InputException.of(
                    "%s flags one class, and the target has %s; name it with %s",
                    aims.get(0), Names.listed(labels.list()), Setting.POSITIVE);
        }
        return OptionalInt.empty();
    }
}
