package dev.mercer.internal.io.headers;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Unit;
import dev.mercer.internal.io.headers.HeadingFinder.Heading;
import dev.mercer.internal.io.source.ReadSettings;
import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.io.source.RowSource;
import dev.mercer.internal.io.types.Captions;
import dev.mercer.internal.io.types.ColumnPlan;
import dev.mercer.internal.io.types.ColumnPlan.Role;
import dev.mercer.internal.io.types.ColumnPlan.Spellings;
import dev.mercer.internal.text.Setting;
import dev.mercer.numeric.InputException;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Field;
import dev.mercer.table.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Matches what the user or a model asks for with the columns that a file has. */
final class ColumnPlans {
    private final Request request;
    private final Heading heading;
    private final RowSource source;
    private final Set<String> repeated = new TreeSet<>();
    private final int offset;
    private final Names names;

    ColumnPlans(Heading heading, RowSource source, Request request) {
        this.request = request;
        this.heading = heading;
        this.source = source;
        Schema schema = request.schema();
        boolean byPlace = schema != null && (!heading.named() || trainedWithoutHeader(schema));
        List<String> ofWholeRow = schema == null || heading.named() ? List.of() : layout(schema, heading.size());
        if (!ofWholeRow.isEmpty()) {
            offset = 0;
            names = new Names(ofWholeRow);
        } else {
            offset = heading.offset();
            names = new Names(schema != null && byPlace ? requireLayout(schema) : distinct(heading.names()));
        }
        if (byPlace) {
            String headless = heading.named() ? "the training file" : request.source();
            request.note(
                    "Columns are matched by their order, as %s, since %s has no header.",
                    Names.listed(header()), headless);
        } else if (!heading.named()) {
            request.note(
                    "No header was found, so the columns are named column1 to column%s; if the first row is one,"
                            + " give %s yes.",
                    header().size(), Setting.HEADER);
        }
    }

    /** The names of all the file's columns. */
    List<String> header() {
        return names.list();
    }

    /** One past the last column's place in a row. */
    int end() {
        return offset + header().size();
    }

    private boolean trainedWithoutHeader(Schema schema) {
        List<String> trained = schema.header();
        return !trained.isEmpty()
                && IntStream.range(0, trained.size())
                        .allMatch(j -> trained.get(j).equals(numbered(j)))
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
            Set<String> fields = schema.fields().stream().map(Field::name).collect(Collectors.toSet());
            names = schema.header().stream().filter(fields::contains).toList();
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

    List<ColumnPlan> plans() {
        Schema schema = request.schema();
        List<ColumnPlan> plans = schema == null ? inferred() : typed(schema);
        for (String name : request.keep()) {
            plans.add(plan(find(name), ColumnType.TEXT, null, Spellings.VERBATIM, Role.KEPT));
        }
        return plans;
    }

    /** For a column under the file's own name for it, which no model has seen. */
    private ColumnPlan plan(
            int column, @Nullable ColumnType type, @Nullable Unit caption, Spellings spellings, Role role) {
        boolean literal = request.schema() == null && (source.names().isPresent() || spellings == Spellings.DISTINCT);
        return new ColumnPlan(header().get(column), offset + column, type, null, caption, spellings, literal, role);
    }

    private List<ColumnPlan> typed(Schema schema) {
        if (schema.fields().stream().anyMatch(field -> field.type() == ColumnType.SPARSE)) {
            throw InputException.of(
                    "the model was fitted to a LIBSVM file, but %s is not in that format", request.source());
        }
        List<String> optional = request.settings().optional;
        List<Field> fields = schema.fields().stream()
                .filter(field -> !optional.contains(field.name()) || names.indexOf(field.name()) != Names.ABSENT)
                .toList();
        int[] found = names.requireAll(fields.stream().map(Field::name).toList(), request.source());
        boolean asInTraining = header().equals(schema.header());
        List<ColumnPlan> plans = new ArrayList<>();
        for (int i = 0; i < found.length; i++) {
            Field field = fields.get(i);
            int j = found[i];
            if (!asInTraining) {
                refuseRepeated(j);
            }
            // A model's labels match loosely by themselves, but other text, such as groups, has none to match.
            Spellings spellings =
                    request.settings().identifiers.contains(field.name()) ? Spellings.MERGED : Spellings.DISTINCT;
            plans.add(new ColumnPlan(
                    field.name(),
                    offset + j,
                    field.type(),
                    field,
                    caption(j),
                    spellings,
                    field.unit().equals(Optional.of(Unit.LITERAL)),
                    Role.FEATURE));
        }
        // Rows that are to judge a model may show their dependence in columns that it does not read.
        Set<Integer> read = Arrays.stream(found).boxed().collect(Collectors.toCollection(HashSet::new));
        for (String name : optional) {
            if (names.indexOf(name) != Names.ABSENT && read.add(names.indexOf(name))) {
                plans.add(plan(names.indexOf(name), null, null, Spellings.MERGED, Role.TARGET));
            }
        }
        boolean judges = schema.fields().stream().anyMatch(field -> field.name().equals(schema.target()));
        for (int j = 0; judges && j < header().size(); j++) {
            if (!read.contains(j)) {
                plans.add(plan(j, null, null, Spellings.MERGED, Role.SPARE));
            }
        }
        return plans;
    }

    private List<ColumnPlan> inferred() {
        ReadSettings settings = request.settings();
        int target = settings.target == null ? Names.ABSENT : find(settings.target);
        boolean[] only = mark(settings.only);
        boolean[] dropped = mark(settings.dropped);
        boolean[] categorical = mark(settings.categorical);
        boolean[] identifiers = mark(settings.identifiers);
        if (target != Names.ABSENT && dropped[target]) {
            throw new InputException("the target " + Names.quoted(header().get(target)) + " cannot be dropped");
        }
        List<ColumnPlan> plans = new ArrayList<>();
        for (int j = 0; j < only.length; j++) {
            boolean asked = j == target || only[j] || identifiers[j];
            String written = heading.names().get(j);
            Role role = j == target ? Role.TARGET : written.isEmpty() && !asked ? Role.UNNAMED : Role.FEATURE;
            if (dropped[j] || (!asked && !settings.only.isEmpty())) {
                role = Role.SPARE;
            } else if (!asked && heading.named() && isRowIndex(written, j)) {
                String index = written.isEmpty() ? "the unnamed first column" : Names.quoted(written);
                request.note("Left out %s: a saved row index.", index);
                role = Role.SPARE;
            }
            categorical[j] |= source.isCategorical(j);
            ColumnType type = categorical[j] || identifiers[j] ? ColumnType.TEXT : null;
            plans.add(plan(j, type, caption(j), categorical[j] ? Spellings.DISTINCT : Spellings.MERGED, role));
        }
        repeated.remove("");
        if (!repeated.isEmpty()) {
            request.note(
                    "More than one column is named %s; each later one has its column's number added to its name.",
                    Names.listed(List.copyOf(repeated)));
        }
        return plans;
    }

    private @Nullable Unit caption(int column) {
        if (request.settings().asWritten.stream().anyMatch(name -> names.require(name, request.source()) == column)) {
            return null;
        }
        List<String> captions = heading.captions();
        return offset + column < captions.size() ? Captions.of(captions.get(offset + column)) : Unit.NONE;
    }

    private static boolean isRowIndex(String name, int column) {
        String key = Names.key(name);
        return (column == 0 && (key.isEmpty() || key.equals("...1")))
                || key.equals("unnamed:0")
                || key.startsWith("unnamed:0.")
                || name.startsWith("__index_level_");
    }

    private boolean[] mark(List<String> chosen) {
        boolean[] marked = new boolean[header().size()];
        chosen.forEach(name -> marked[find(name)] = true);
        return marked;
    }

    private int find(String name) {
        boolean absent = names.indexOf(name) == Names.ABSENT;
        if (absent && !heading.named()) {
            throw InputException.of(
                    "%s has no column %s: its first row looks like data, so its columns are named %s; use one of"
                            + " those, or give %s",
                    request.source(), Names.quoted(name), Names.listed(header()), Setting.HEADER.is("yes"));
        } else if (absent && header().size() == 1) {
            throw InputException.of(
                    "%s has no column %s, but only one, %s; if that should be several, give %s",
                    request.source(), Names.quoted(name), Names.quoted(header().get(0)), Setting.SEPARATOR);
        }
        int index = names.require(name, request.source());
        if (name.equals(request.settings().target)) {
            refuseRepeated(index);
        }
        return index;
    }

    private void refuseRepeated(int column) {
        if (repeated.contains(header().get(column))) {
            throw new InputException(request.source() + " has more than one column named "
                    + Names.quoted(header().get(column)) + "; rename all but one");
        }
    }
}
