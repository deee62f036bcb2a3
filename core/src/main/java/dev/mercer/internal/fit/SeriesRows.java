package dev.mercer.internal.fit;

import dev.mercer.certificate.Basis;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.dependence.Design;
import dev.mercer.internal.dependence.Series;
import dev.mercer.internal.encoding.Bulk;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.sampling.Splitter.Split;
import dev.mercer.internal.search.series.History;
import dev.mercer.internal.series.Timeline;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Words;
import dev.mercer.numeric.InputException;
import dev.mercer.table.Column;
import dev.mercer.table.DateColumn;
import dev.mercer.table.Field;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Rows that are to be forecast: one series in time, or a panel of them. Others that have a time, such as events or
 * classes, are for the ordinary learners.
 *
 * @param rows whose features end with the {@code group} and then the time
 * @param split nothing is held out unless the user asked for that
 * @param members the kept rows of each series, in the order of the labels, earliest first
 */
@SuppressWarnings("ArrayRecordComponent")
public record SeriesRows(
        UsableRows rows, Optional<String> group, Labels labels, Split split, int[][] members, Timeline timeline) {
    private static final int LEAST_TIMES = 8;

    /** One series with no other columns has nothing better to learn from. */
    private static final int LEAST_TIMES_ALONE = 4;

    /** With more rows than this to a time, on average, the rows are events. Without other columns they may be repeats. */
    private static final double MOST_ROWS_PER_TIME = 1.05;

    private static final double MOST_REPEATS = 4;

    /** The series of a panel run side by side: on average, each has at least this share of all the times. */
    private static final double LEAST_PRESENCE = 0.3;

    /** A time is wild from this many times as far from the median as the rest. */
    private static final double WILD_JUMP = 10;

    /** Empty if the rows are for an ordinary learner. It adds to {@code notes}. */
    public static Optional<SeriesRows> of(FitSettings settings, UsableRows rows, List<Note> notes) {
        List<Note> found = new ArrayList<>();
        boolean free = rows.kind() == Response.Kind.NUMBERS
                && !rows.table().sparse()
                && settings.method().automatic()
                && settings.method().intercept()
                && settings.like().isEmpty()
                && settings.guarantee().basis() == Basis.HOLDOUT
                && !settings.given().contains(Setting.SCALE);
        Optional<SeriesRows> series = Optional.of(rows)
                .filter(unused -> free)
                .flatMap(unused -> rows.design().timed() ? Optional.of(rows) : detected(settings, rows, found))
                .flatMap(timed -> arranged(settings, withoutWildTimes(timed, found), found));
        if (series.isPresent()) {
            notes.addAll(found);
        } else if (settings.data().horizon().isPresent()) {
            throw InputException.of(
                    "%s is for a forecast, which takes %s, a target of numbers, at least %s times with one row each"
                            + " in a series, and no named method or kernel; leave it out",
                    Setting.HORIZON, Setting.TIME, LEAST_TIMES);
        } else if (!free
                && rows.kind() == Response.Kind.NUMBERS
                && isOnlyTime(rows)
                && settings.like().isEmpty()) {
            notes.add(
                    Note.of(
                            "With these settings the time is an ordinary column. The defaults make a forecast, with trend and seasons."));
        } else if (free && rows.design().timed()) {
            notes.add(Note.of(
                    "The rows are not forecast as a series, which takes at least %s times, with one row for each in"
                            + " every series; %s takes one column that tells apart series that run side by side.",
                    LEAST_TIMES, Setting.GROUP));
        }
        return series;
    }

    private static boolean isOnlyTime(UsableRows rows) {
        return rows.design()
                .time()
                .filter(time -> rows.features().equals(List.of(time.name())))
                .isPresent();
    }

    /** A series that no one declared is forecast only if its time, and the series' names, are all there is. */
    private static Optional<UsableRows> detected(FitSettings settings, UsableRows rows, List<Note> notes) {
        boolean fillsGaps = settings.guarantee().test().isEmpty()
                && Division.heldOutGroups(
                                settings, rows.sampling(), rows.table().rows())
                        == 0;
        if (rows.design().settled() || rows.features().size() > 2 || fillsGaps) {
            return Optional.empty();
        }
        return Series.find(rows.observations())
                .filter(series -> isAllThere(rows, series))
                .map(series -> {
                    notes.add(Note.of(
                            "%s So it is forecast, and every figure is an estimate. If the rows are independent, give %s.",
                            series.sentence(), Setting.INDEPENDENT));
                    Column time = rows.table().column(series.column());
                    Design design = Design.declared(Optional.empty(), Optional.of(time.field()), false);
                    return rows.with(design.asSeries(), rows.sampling().withTimes(series.times(rows.table())));
                });
    }

    private static boolean isAllThere(UsableRows rows, Series series) {
        List<Column> others = rows.features().stream()
                .filter(name -> !name.equals(series.column()))
                .map(rows.table()::column)
                .toList();
        return others.size() < rows.features().size()
                && Indices.count(rows.table().rows(), rows.table().column(series.column())::missing) == 0
                && others.stream().allMatch(column -> namesSeries(column, series.times(rows.table())));
    }

    /** One mistyped year would be the latest row, from which everything is forecast. */
    private static UsableRows withoutWildTimes(UsableRows rows, List<Note> notes) {
        String time = rows.design().time().orElseThrow().name();
        double[] times = rows.table().continuous(time).values();
        Optional<Bulk> bulk = Bulk.of(times, WILD_JUMP);
        int[] wild = Indices.where(
                times.length, row -> bulk.isPresent() && bulk.get().excludes(times[row]));
        if (wild.length == 0) {
            return rows;
        }
        notes.add(Note.of("Left out " + Words.rows(wild.length) + " with a time too far from the rest to be believed: "
                + rows.table().where(wild[0], time) + " has "
                + rows.table().column(time).text(wild[0]) + "."));
        return rows.select(Indices.where(times.length, row -> Arrays.binarySearch(wild, row) < 0));
    }

    private static Optional<SeriesRows> arranged(FitSettings settings, UsableRows given, List<Note> notes) {
        String time = given.design().time().orElseThrow().name();
        double[] times = given.table().continuous(time).values();
        Optional<String> named = given.design().group().map(Field::name);
        Optional<String> group = named.or(() -> unnamedGroup(given, times, notes))
                .filter(name -> Labels.of(given.table().column(name)).size() > 1);
        UsableRows rows = ordered(given, named.or(() -> group), group, time, times);
        Split split = settings.guarantee().holdout().isPresent()
                ? Division.split(settings, rows.sampling(), new boolean[times.length])
                : new Split(Indices.range(0, times.length), new int[0]);
        rows = rows.withoutCounters(settings, split.kept(), notes);
        Optional<Column> names = group.map(rows.table()::column);
        Labels labels =
                names.map(column -> Labels.of(column.select(split.kept()))).orElse(new Labels(List.of("")));
        int[] codes = names.map(labels::codes).orElseGet(() -> new int[times.length]);
        int[][] members = members(split.kept(), codes, labels.size(), times);
        List<double[]> each =
                Arrays.stream(members).map(own -> Indices.select(times, own)).toList();
        boolean plain = rows.features().size() == (group.isPresent() ? 2 : 1);
        if (!runSideBySide(each, plain ? MOST_REPEATS : MOST_ROWS_PER_TIME, plain)) {
            return Optional.empty();
        }
        Timeline timeline = Timeline.of(each, rows.table().column(time) instanceof DateColumn);
        boolean series = plain || timeline.even() || Series.persists(given.observations(), time, Partition.of(codes));
        return series ? Optional.of(new SeriesRows(rows, group, labels, split, members, timeline)) : Optional.empty();
    }

    /** A column of text that gives each row at one time a name of its own, where several share their time. */
    private static Optional<String> unnamedGroup(UsableRows rows, double[] times, List<Note> notes) {
        if (times.length <= MOST_ROWS_PER_TIME * distinct(times)) {
            return Optional.empty();
        }
        Optional<String> found = rows.features().stream()
                .filter(name -> namesSeries(rows.table().column(name), times))
                .findFirst();
        found.ifPresent(name -> notes.add(
                Note.of("Each %s is taken for a series, as if %s named it.", Names.quoted(name), Setting.GROUP)));
        return found;
    }

    private static boolean namesSeries(Column column, double[] times) {
        if (!(column instanceof TextColumn) || Indices.count(times.length, column::missing) > 0) {
            return false;
        }
        Labels labels = Labels.of(column);
        return times.length >= LEAST_PRESENCE * labels.size() * distinct(times)
                && runSideBySide(
                        Arrays.stream(members(
                                        Indices.range(0, times.length), labels.codes(column), labels.size(), times))
                                .map(own -> Indices.select(times, own))
                                .toList(),
                        1,
                        false);
    }

    /** The same rows, with the group and the time as their last features, and no longer split by group. */
    private static UsableRows ordered(
            UsableRows given, Optional<String> named, Optional<String> group, String time, double[] times) {
        Table table = given.table();
        List<String> features = new ArrayList<>(given.features());
        named.ifPresent(features::remove);
        features.remove(time);
        if (group.isPresent()) {
            table = table.without(List.of(group.get())).with(table.text(group.get()));
            features.add(group.get());
        }
        Column clock = (Column) table.continuous(time);
        table = table.without(List.of(time)).with(clock);
        features.add(time);
        Design design = Design.declared(Optional.empty(), Optional.of(clock.field()), false);
        return new UsableRows(
                table,
                given.target(),
                given.kind(),
                features,
                given.weights(),
                given.design().series() ? design.asSeries() : design,
                Sampling.independent(times.length).withTimes(times));
    }

    private static int[][] members(int[] rows, int[] codes, int count, double[] times) {
        int[][] members = new int[count][];
        int[] sizes = new int[count];
        Arrays.stream(rows).forEach(row -> sizes[codes[row]]++);
        Arrays.setAll(members, code -> new int[sizes[code]]);
        int[] inTime = Indices.select(rows, Indices.sortedBy(rows.length, i -> times[rows[i]]));
        for (int i = inTime.length - 1; i >= 0; i--) {
            members[codes[inTime[i]]][--sizes[codes[inTime[i]]]] = inTime[i];
        }
        return members;
    }

    /** Groups that come and go, as patients do, are a sample of their kind and no panel, unless time is all they have. */
    private static boolean runSideBySide(List<double[]> series, double mostRowsPerTime, boolean plain) {
        int[] lengths = series.stream().mapToInt(SeriesRows::distinct).toArray();
        double[] all = series.stream().flatMapToDouble(Arrays::stream).sorted().toArray();
        double spans =
                series.stream().mapToDouble(own -> own[own.length - 1] - own[0]).sum();
        double times = Arrays.stream(lengths).sum();
        return times >= (plain && series.size() == 1 ? LEAST_TIMES_ALONE : (double) LEAST_TIMES * series.size())
                && all.length <= mostRowsPerTime * times
                && (plain || spans >= LEAST_PRESENCE * series.size() * (all[all.length - 1] - all[0]));
    }

    private static int distinct(double[] times) {
        double[] sorted = times.clone();
        Arrays.sort(sorted);
        return Indices.count(sorted.length, i -> i == 0 || sorted[i] > sorted[i - 1]);
    }

    String time() {
        return rows.features().get(rows.features().size() - 1);
    }

    /** Each series' rows among the {@code chosen}, which ascend and which its rows then count. Some may be empty. */
    List<History> histories(int[] chosen) {
        double[] values = rows.table().numbers(rows.target()).values();
        double meanWeight =
                Arrays.stream(Indices.select(rows.weights(), chosen)).average().orElseThrow();
        int[] places = new int[values.length];
        Arrays.fill(places, -1);
        for (int i = 0; i < chosen.length; i++) {
            places[chosen[i]] = i;
        }
        List<History> histories = new ArrayList<>();
        for (int[] all : members) {
            int[] own = Indices.filter(all, row -> places[row] >= 0);
            histories.add(new History(
                    Indices.select(places, own),
                    Arrays.stream(own).mapToDouble(this::step).toArray(),
                    Indices.select(values, own),
                    Arrays.stream(own)
                            .mapToDouble(row -> rows.weights()[row] / meanWeight)
                            .toArray()));
        }
        return histories;
    }

    double step(int row) {
        return timeline.steps(rows.sampling().time(row));
    }
}
