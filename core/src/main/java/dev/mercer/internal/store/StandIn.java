package dev.mercer.internal.store;

import dev.mercer.certificate.Measure;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.response.ClassResponse;
import dev.mercer.internal.response.NumericResponse;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.response.WildTargets;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Field;
import java.util.Optional;

/** A record that is stored in place of a value, where the file's fields are not the Java type's. */
sealed interface StandIn {
    Object original();

    static Class<?> typeFor(Class<?> declared) {
        return declared == Response.class
                ? StoredTarget.class
                : declared == Note.Mention.class ? StoredMention.class : declared;
    }

    /** What is stored for a value: its stand-in, or itself. */
    static Object of(Object value) {
        if (value instanceof Response response) {
            return response.match(
                    numbers -> new StoredTarget(numbers.field(), Optional.empty(), numbers.range(), numbers.wild()),
                    classes -> new StoredTarget(
                            classes.field(), Optional.of(classes.labels()), Optional.empty(), Optional.empty()));
        }
        return value instanceof Note.Mention mention
                ? new StoredMention(mention.setting().key(), mention.value())
                : value;
    }

    /** Both kinds of response are one record, since a monitor's state knows its model by those bytes. */
    record StoredTarget(
            Field field, Optional<Labels> classes, Optional<Measure.RangedRmse> range, Optional<WildTargets> wild)
            implements StandIn {
        public StoredTarget {
            if (classes.isPresent() && range.isPresent()) {
                throw new InputException("classes have no range");
            }
        }

        @Override
        public Object original() {
            return classes.isPresent()
                    ? new ClassResponse(field, classes.get())
                    : new NumericResponse(field, range, wild);
        }
    }

    /** A setting is stored by its key, so that a new one needs no new format. One that is unknown here stays as words. */
    record StoredMention(String setting, String value) implements StandIn {
        @Override
        public Object original() {
            return Setting.withKey(setting)
                    .<Note.Part>map(known -> known.is(value))
                    .orElse(new Note.Prose((setting + " " + value).strip()));
        }
    }
}
