package dev.mercer.spark;

import dev.mercer.model.Trainer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.spark.sql.types.StructField;

/**
 * A fit's features with its columns of groups and of times, which may be among them.
 *
 * @param columns the features, and then any of the two that is none
 * @param group its name in the sample's table, as is {@code time}
 */
record Roles(List<String> features, List<Selection> columns, Optional<String> group, Optional<String> time) {
    static Roles of(List<Selection> features, Optional<StructField> group, Optional<StructField> time) {
        List<String> names = features.stream().map(each -> each.input().name()).toList();
        List<Selection> columns = new ArrayList<>(features);
        Optional<String> groups = group.map(field -> add(columns, field, "groupCol", Selection::groups));
        Optional<String> times = time.map(field -> add(columns, field, "timeCol", Selection::times));
        return new Roles(names, columns, groups, times);
    }

    private static String add(
            List<Selection> columns,
            StructField field,
            String parameter,
            BiFunction<StructField, String, Selection> selection) {
        // An assembled slot keeps its column's name, but a later stage may have changed its values.
        boolean taken = columns.stream()
                .anyMatch(each -> each.input() instanceof ColumnPacker.Slots vector
                        && vector.slots().contains(field.name()));
        String name = taken ? field.name() + " (" + parameter + ")" : field.name();
        Selection own = selection.apply(field, name);
        if (columns.stream().noneMatch(each -> each.input().name().equals(name))) {
            columns.add(own);
        }
        columns.replaceAll(each -> each.input().name().equals(name)
                ? new Selection(each.expression(), new ColumnPacker.Required(each.input(), parameter))
                : each);
        return name;
    }

    Trainer declaredTo(Trainer trainer) {
        Trainer grouped = group.map(trainer::group).orElse(trainer);
        Trainer timed = time.map(grouped::time).orElse(grouped);
        // Core learns from a group or a time only if the features are listed.
        boolean learned = group.filter(features::contains).isPresent()
                || time.filter(features::contains).isPresent();
        return learned ? timed.features(features) : timed;
    }
}
