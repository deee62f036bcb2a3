package dev.mercer.internal.io.headers;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.columns.Unit;
import dev.mercer.internal.io.cells.Captions;
import dev.mercer.internal.io.source.ReadSettings;
import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.io.types.ColumnPlan;
import dev.mercer.internal.io.types.ColumnPlan.Role;
import dev.mercer.internal.io.types.ColumnPlan.Spellings;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Field;
import dev.mercer.table.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Matches what the user or a model asks for with the columns that a file has. */
public final class ColumnPlans {
    private final Request request;
    private final Heading heading;
    private final Set<String> repeated = new HashSet<>();
    private final int offset;
    private final Names names;

    public ColumnPlans(Heading heading, Request request) {
        this.request = request;
        this.heading = heading;
        Schema schema = request.schema();
        boolean byPlace = schema != null && (!heading.named() || trainedWithoutHeader(schema));
        int whole = heading.size();
        if (schema != null
                && byPlace
                && !heading.named()
                && !layout(schema, whole).isEmpty()) {
            offset = 0;
            names = new Names(layout(schema, whole));
        } else {
            offset = heading.offset();
            names = new Names(schema != null && byPlace ? requireLayout(schema) : distinct(heading.names()));
        }
        if (byPlace) {
            request.notes()
                    .add(Note.of("Columns are matched by their order, as " + Names.listed(names.list()) + ", since "
                            + (heading.named() ? "the training file" : request.source()) + " has no header."));
        } else if (!heading.named()) {
            request.notes()
                    .add(Note.of(
                            "No header was found, so the columns are named column1 to column%s; if the first row is one,"
                                    + " give %s yes.",
                            names.list().size(), Setting.HEADER));
        }
    }

    /** The names of all the file's columns. */
    public List<String> header() {
        return names.list();
    }

    /** One past the last column's place in a row. */
    public int end() {
        return offset + names.list().size();
    }

    private boolean trainedWithoutHeader(Schema schema) {
        boolean numbered = !schema.header().isEmpty();
        for (int j = 0; numbered && j < schema.header().size(); j++) {
            numbered = schema.header().get(j).equals(numbered(j));
        }
        return numbered
                && new Names(heading.names()).indexOf(schema.fields().get(0).name()) == Names.ABSENT;
    }

    private static String numbered(int column) {
        return "column" + (column + 1);
    }

    /** The names of a file of this width that has none: the training file's, those but the target, or the model's. */
    private static List<String> layout(Schema schema, int width) {
        List<String> names = new ArrayList<>(schema.header());
        if (names.size() != width) {
            names.remove(schema.target());
        }
        if (names.size() != width) {
            Set<String> fields = new HashSet<>();
            for (Field field : schema.fields()) {
                fields.add(field.name());
            }
            names = new ArrayList<>(schema.header());
            names.retainAll(fields);
        }
        return names.size() == width ? names : List.of();
    }

    private List<String> requireLayout(Schema schema) {
        List<String> layout = layout(schema, heading.names().size());
        if (layout.isEmpty()) {
            throw new InputException(
                    request.source() + " has " + heading.names().size()
                            + " columns and no header that the model knows, but the training file had "
                            + schema.header().size() + "; add a header with " + Names.listed(request.expectedNames()));
        }
        return layout;
    }

    private List<String> distinct(List<String> written) {
        Set<String> taken = new HashSet<>(written);
        Set<String> seen = new HashSet<>();
        List<String> distinct = new ArrayList<>();
        for (String name : written) {
            String unique = name.isEmpty() ? numbered(distinct.size()) : name;
            if (name.isEmpty() ? taken.contains(unique) : !seen.add(name)) {
                repeated.add(name);
                for (unique += " (" + (distinct.size() + 1) + ")"; !taken.add(unique); ) {
                    unique += "'";
                }
            }
            distinct.add(unique);
        }
        return distinct;
    }

    public List<ColumnPlan> plans() {
        Schema schema = request.schema();
        List<ColumnPlan> plans = schema == null ? inferred() : typed(schema);
        for (String name : request.keep()) {
            int j = find(name);
            plans.add(new ColumnPlan(
                    names.list().get(j),
                    offset + j,
                    ColumnType.TEXT,
                    Notation.PLAIN,
                    null,
                    Spellings.VERBATIM,
                    Role.KEPT));
        }
        return plans;
    }

    private List<ColumnPlan> typed(Schema schema) {
        List<String> wanted = new ArrayList<>();
        for (Field field : schema.fields()) {
            if (field.type() == ColumnType.SPARSE) {
                throw new InputException(
                        "the model was fitted to a LIBSVM file, but " + request.source() + " is not in that format");
            }
            wanted.add(field.name());
        }
        int[] found = names.requireAll(wanted, request.source());
        boolean asInTraining = names.list().equals(schema.header());
        List<ColumnPlan> plans = new ArrayList<>();
        for (int i = 0; i < found.length; i++) {
            Field field = schema.fields().get(i);
            if (!asInTraining) {
                refuseRepeated(found[i]);
            }
            // A model's labels match loosely by themselves, but other text, such as groups, has none to match.
            Spellings spellings =
                    request.settings().identifiers().contains(field.name()) ? Spellings.MERGED : Spellings.DISTINCT;
            plans.add(new ColumnPlan(
                    field.name(),
                    offset + found[i],
                    field.type(),
                    field.notation(),
                    caption(found[i]),
                    spellings,
                    Role.FEATURE));
        }
        // Rows that are to judge a model may show their dependence in columns that it does not read.
        for (int j = 0; wanted.contains(schema.target()) && j < names.list().size(); j++) {
            int place = j;
            if (Arrays.stream(found).noneMatch(used -> used == place)) {
                plans.add(new ColumnPlan(
                        names.list().get(j), offset + j, null, Notation.PLAIN, null, Spellings.MERGED, Role.SPARE));
            }
        }
        return plans;
    }

    private List<ColumnPlan> inferred() {
        ReadSettings settings = request.settings();
        int target = settings.target() == null ? Names.ABSENT : find(settings.target());
        boolean[] only = mark(settings.only());
        boolean[] dropped = mark(settings.dropped());
        boolean[] categorical = mark(settings.categorical());
        boolean[] identifiers = mark(settings.identifiers());
        if (target != Names.ABSENT && dropped[target]) {
            throw new InputException("the target " + Names.quoted(header().get(target)) + " cannot be dropped");
        }
        List<ColumnPlan> plans = new ArrayList<>();
        for (int j = 0; j < only.length; j++) {
            boolean asked = j == target || only[j] || identifiers[j];
            String written = heading.names().get(j);
            Role role = j == target ? Role.TARGET : written.isEmpty() && !asked ? Role.UNNAMED : Role.FEATURE;
            if (dropped[j] || (!asked && !settings.only().isEmpty())) {
                role = Role.SPARE;
            } else if (!asked && heading.named() && isRowIndex(written, j)) {
                request.notes()
                        .add(Note.of(
                                "Left out " + (written.isEmpty() ? "the unnamed first column" : Names.quoted(written))
                                        + ": a saved row index."));
                role = Role.SPARE;
            }
            plans.add(new ColumnPlan(
                    names.list().get(j),
                    offset + j,
                    categorical[j] || identifiers[j] ? ColumnType.TEXT : null,
                    Notation.PLAIN,
                    caption(j),
                    categorical[j] ? Spellings.DISTINCT : Spellings.MERGED,
                    role));
        }
        repeated.remove("");
        if (!repeated.isEmpty()) {
            request.notes()
                    .add(Note.of("More than one column is named "
                            + Names.listed(repeated.stream().sorted().toList())
                            + "; each later one has its column's number added to its name."));
        }
        return plans;
    }

    private @Nullable Unit caption(int column) {
        if (request.settings().asWritten().stream().anyMatch(name -> names.require(name, request.source()) == column)) {
            return null;
        }
        int place = offset + column;
        return place < heading.captions().size()
                ? Captions.of(heading.captions().get(place))
                : Unit.NONE;
    }

    private static boolean isRowIndex(String name, int column) {
        String key = Names.key(name);
        return (column == 0 && (key.isEmpty() || key.equals("...1")))
                || key.equals("unnamed:0")
                || key.startsWith("unnamed:0.")
                || name.startsWith("__index_level_");
    }

    private boolean[] mark(List<String> chosen) {
        boolean[] marked = new boolean[names.list().size()];
        for (String name : chosen) {
            marked[find(name)] = true;
        }
        return marked;
    }

    private int find(String name) {
        if (!heading.named() && names.indexOf(name) == Names.ABSENT) {
            throw InputException.of(
                    "%s has no column %s: its first row looks like data, so its columns are named %s; use one of"
                            + " those, or give %s",
                    request.source(), Names.quoted(name), Names.listed(names.list()), Setting.HEADER.is("yes"));
        } else if (names.list().size() == 1 && names.indexOf(name) == Names.ABSENT) {
            throw InputException.of(
                    "%s has no column %s, but only one, %s; if that should be several, give %s",
                    request.source(),
                    Names.quoted(name),
                    Names.quoted(names.list().get(0)),
                    Setting.SEPARATOR);
        }
        int index = names.require(name, request.source());
        if (name.equals(request.settings().target())) {
            refuseRepeated(index);
        }
        return index;
    }

    private void refuseRepeated(int column) {
        if (repeated.contains(names.list().get(column))) {
            throw new InputException(request.source() + " has more than one column named "
                    + Names.quoted(names.list().get(column)) + "; rename all but one");
        }
    }
}
