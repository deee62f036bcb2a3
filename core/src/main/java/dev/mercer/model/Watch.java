package dev.mercer.model;

import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Monitor;
import dev.mercer.internal.drift.Drift;
import dev.mercer.internal.drift.Usual;
import dev.mercer.internal.ranking.Promise;
import dev.mercer.internal.sampling.Units;
import dev.mercer.internal.scoring.Answered;
import dev.mercer.internal.store.FedRows;
import dev.mercer.internal.store.WatchFile;
import dev.mercer.internal.store.WatchState;
import dev.mercer.internal.store.WatchState.ErrorClaim;
import dev.mercer.internal.store.WatchState.Wager;
import dev.mercer.internal.store.WatchState.Wagers;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Wording;
import dev.mercer.internal.watch.Arrival;
import dev.mercer.internal.watch.ErrorLimit;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Workers;
import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * Watches a model on new rows, batch after batch. Labelled rows raise an alarm once they refute its certified error, ranking
 * or decision, or a declared limit. Rows without labels raise one once an input, or the prediction, has drifted. A grouped
 * model is watched by group. What has been seen is kept in a state file, which belongs to one model, is replaced atomically,
 * and may be shared by threads and processes.
 *
 * <p>Rows that repeat may be independent or copies. The evidence is gathered under both readings, and the alarm needs
 * each to refute the limit, so it is rarely false whichever is true.
 *
 * <pre>{@code
 * if (Watch.of(model, Path.of("model.watch")).feed(todaysRows).alarmed()) retrain();
 * }</pre>
 *
 * @param limit the error rate or RMSE to refute, in place of all that is certified
 * @param cap for regression, the cap on errors, in place of the certificate's; it needs a limit
 * @param falseAlarm the chance of ever raising any alarm while the claims hold and nothing drifts; by default 5%
 * @param inOrder whether a batch's rows stand in their order of arrival. If not they are shuffled, since a file sorted
 *     by label or region bunches its errors together, which looks like drift
 * @param independent whether you vouch that rows are new even when they equal earlier ones
 * @param group the column that names each row's group, for a model that has none
 */
public record Watch(
        Model model,
        Path stateFile,
        OptionalDouble limit,
        OptionalDouble cap,
        Optional<Delta> falseAlarm,
        boolean inOrder,
        boolean independent,
        Workers workers,
        Optional<String> group) {

    /**
     * Something that has gone wrong. Once raised, it stays.
     *
     * @param about {@code error}, {@code drift}, or the {@linkplain Claim#key key} of another claim
     * @param column the input that has drifted
     * @param at how many rows, groups or pairs had counted for it by then
     * @param finding what was found, in words
     */
    public record Alarm(String about, Optional<String> column, long at, String finding) {}

    /**
     * The test of a classifier's certified ranking or decision.
     *
     * @param key {@code auc}, {@code recall}, {@code precision} or {@code cost}
     * @param observed the figure on all that has counted so far; NaN if nothing has
     */
    public record Claim(String key, double bound, double observed, Monitor monitor) {}

    /**
     * Where the watch stands after a batch without labels.
     *
     * @param batchUnits the rows, or groups, of this batch that counted
     * @param units all that have counted so far
     */
    public record Inputs(
            int batchUnits, long units, boolean grouped, Delta falseAlarm, List<Alarm> alarms, List<Note> remarks) {
        public Inputs {
            alarms = List.copyOf(alarms);
            remarks = List.copyOf(remarks);
        }

        /** Whether any alarm stands, from these rows or from labelled ones. */
        public boolean alarmed() {
            return !alarms.isEmpty();
        }

        /** What a reader of the figures should know. */
        public List<String> notes() {
            return Wording.JAVA.of(remarks);
        }
    }

    /**
     * Where the watch stands after a labelled batch.
     *
     * @param monitor the test of the error, which has its share of the chance of a {@code falseAlarm}
     * @param limit what is being tested, as an error rate or an RMSE
     * @param certified whether that is the model's certified bound
     * @param batchUnits the rows, or groups, of this batch that counted
     * @param batchError the measure on them
     * @param error the measure on all that have counted so far
     */
    public record Status(
            Monitor monitor,
            Measure.Bounded measure,
            double limit,
            boolean certified,
            boolean grouped,
            int batches,
            int batchUnits,
            double batchError,
            double error,
            List<Claim> others,
            Delta falseAlarm,
            List<Alarm> alarms,
            List<Note> remarks) {
        public Status {
            others = List.copyOf(others);
            alarms = List.copyOf(alarms);
            remarks = List.copyOf(remarks);
        }

        /** Whether any alarm stands, from these rows or from unlabelled ones. */
        public boolean alarmed() {
            return !alarms.isEmpty();
        }

        /** What a reader of the figures should know. */
        public List<String> notes() {
            return Wording.JAVA.of(remarks);
        }
    }

    /** Watches rows, or the model's own groups. */
    public Watch(
            Model model,
            Path stateFile,
            OptionalDouble limit,
            OptionalDouble cap,
            Optional<Delta> falseAlarm,
            boolean inOrder,
            boolean independent,
            Workers workers) {
        this(model, stateFile, limit, cap, falseAlarm, inOrder, independent, workers, Optional.empty());
    }

    /** Watches the certified bound, or whatever the state file was started with. */
    public static Watch of(Model model, Path stateFile) {
        OptionalDouble none = OptionalDouble.empty();
        return new Watch(model, stateFile, none, none, Optional.empty(), false, false, Workers.allCores());
    }

    public Watch withLimit(double error) {
        return new Watch(
                model, stateFile, OptionalDouble.of(error), cap, falseAlarm, inOrder, independent, workers, group);
    }

    /**
     * Takes in one batch of labelled rows, and saves the state. Do not choose its rows by their outcome.
     *
     * @throws InputException if the batch was fed before, or the file is another model's; the state is then unchanged
     */
    public Status feed(Table batch) {
        Answered answered = model.answer(batch, group, workers);
        try (WatchFile file = WatchFile.lock(stateFile)) {
            WatchState before = withClaims(open(file));
            ErrorClaim claim = before.error().orElseThrow();
            Measure.Bounded measure = claim.measure();
            Arrival arrival = arrival(answered, before.fed(), true);
            Wagers error = arrival.after(
                    claim.wagers(), rows -> Optional.of(rows.outcomes().losses(measure)));
            List<Promise> promises = model.assessment().promises();
            List<Wagers> others = IntStream.range(0, before.promises().size())
                    .mapToObj(i -> arrival.after(
                            before.promises().get(i), promises.get(i).losses()))
                    .toList();
            WatchState after = before.with(
                    new ErrorClaim(measure, claim.limit(), claim.certified(), error),
                    others,
                    arrival.intake().fed());
            file.write(after);

            boolean wary = error.waryLeads(answered.known().identifying());
            List<Note> notes = new ArrayList<>(answered.notes());
            notes.addAll(arrival.notes(wary, error.inDoubt() || others.stream().anyMatch(Wagers::inDoubt)));
            Units units = arrival.counted(wary).units();
            double batchLoss =
                    error.of(wary).totalLoss() - claim.wagers().of(wary).totalLoss();
            return new Status(
                    error.of(wary).monitor(),
                    measure,
                    claim.limit(),
                    claim.certified(),
                    units.grouped(),
                    after.fed().batches().size(),
                    units.count(),
                    measure.figure(batchLoss / units.count()),
                    measure.figure(error.of(wary).meanLoss()),
                    claims(after),
                    after.falseAlarm(),
                    alarms(after),
                    notes);
        }
    }

    /**
     * Takes in one batch, whatever its labels, to test whether the inputs and predictions are as they were at the fit. The
     * same rows may be {@linkplain #feed fed} later, with their labels.
     *
     * @throws InputException as {@link #feed} does, or if the model is from before format 6 or from another tool
     */
    public Inputs feedInputs(Table batch) {
        Contents contents = model.contents();
        Usual usual = contents.usual()
                .filter(kept -> !kept.gauges().isEmpty())
                .orElseThrow(
                        () -> new InputException(
                                "this model keeps no record of its usual inputs, so it needs labelled rows; give those, or fit it again"));
        Answered answered = Answered.ofInputs(
                batch, contents.pipeline(), model.design(), contents.yardstick().guess(), usual.distinct(), workers);
        try (WatchFile file = WatchFile.lock(stateFile)) {
            WatchState before = open(file);
            Delta half = before.falseAlarm().dividedBy(2);
            boolean spent = before.error().stream()
                    .anyMatch(claim ->
                            claim.wagers().plain().monitor().falseAlarm().value() > half.value());
            if (spent || before.drift().stream().anyMatch(drift -> !drift.suits(usual))) {
                throw ofAnotherModel();
            }
            Arrival arrival = arrival(group.map(answered::groupedBy).orElse(answered), before.unlabelled(), false);
            Drift drift = arrival.after(
                    before.drift().orElseGet(() -> Drift.start(usual, half)),
                    new Drift.Subject(usual, contents.pipeline(), contents.positive()));
            WatchState after = before.with(drift, arrival.intake().fed());
            if (limit.isPresent()) {
                after = withClaims(after);
            }
            file.write(after);

            List<Note> notes = new ArrayList<>(answered.notes());
            notes.addAll(arrival.notes(false, drift.inDoubt() && drift.shifts().isEmpty()));
            if (model.design().timed()) {
                notes.add(Note.of("The rows are a series, so a season or a trend counts as drift too."));
            }
            Units units = arrival.counted(false).units();
            return new Inputs(
                    units.count(), drift.plain().rows(), units.grouped(), after.falseAlarm(), alarms(after), notes);
        }
    }

    private Arrival arrival(Answered batch, FedRows fed, boolean labelled) {
        return Arrival.of(
                batch, model.contents().pipeline().inputNames(), fed, labelled, independent, inOrder, workers);
    }

    /** The evidence so far is against certain claims, so those cannot change. */
    private WatchState open(WatchFile file) {
        String identity = WatchFile.identity(model.contents().pipeline());
        WatchState saved = file.read().orElseGet(() -> WatchState.start(identity, falseAlarm.orElse(Delta.DEFAULT)));
        if (!saved.model().equals(identity)
                || saved.promises().size() > model.assessment().promises().size()) {
            throw ofAnotherModel();
        } else if (saved.error().stream().anyMatch(new ErrorLimit(limit, cap)::differsFrom)
                || !falseAlarm.map(saved.falseAlarm()::equals).orElse(true)) {
            throw InputException.of(
                    "%s watches %s, and its limit, cap and chance of a false alarm cannot change; leave them out, or start a new %s file",
                    WatchFile.name(stateFile),
                    saved.error()
                            .map(claim -> "the limit " + NumberColumn.format(claim.limit()))
                            .orElse("for drift"),
                    Setting.STATE);
        }
        return saved;
    }

    private InputException ofAnotherModel() {
        return InputException.of(
                "%s belongs to another model; start a new %s file", WatchFile.name(stateFile), Setting.STATE);
    }

    /** The claims share equally what is not kept for drift. */
    private WatchState withClaims(WatchState state) {
        if (state.error().isPresent()) {
            return state;
        }
        List<Promise> promises = limit.isEmpty() ? model.assessment().promises() : List.of();
        Delta each =
                state.falseAlarm().dividedBy((model.contents().usual().isPresent() ? 2 : 1) * (1 + promises.size()));
        ErrorClaim error = new ErrorLimit(limit, cap)
                .start(model.certificate(), model.contents().pipeline().target(), each);
        return state.with(
                error,
                promises.stream()
                        .map(promise -> Wagers.start(promise.limit(), each))
                        .toList(),
                state.fed());
    }

    private List<Claim> claims(WatchState state) {
        List<Claim> claims = new ArrayList<>();
        for (Wagers wagers : state.promises()) {
            Promise promise = model.assessment().promises().get(claims.size());
            Wager wager = leading(wagers);
            claims.add(new Claim(
                    promise.key(), promise.bound(), promise.figure().applyAsDouble(wager.meanLoss()), wager.monitor()));
        }
        return claims;
    }

    private Wager leading(Wagers wagers) {
        return wagers.of(wagers.waryLeads(model.contents().knownRows().identifying()));
    }

    private List<Alarm> alarms(WatchState state) {
        List<Alarm> alarms = new ArrayList<>();
        state.error()
                .ifPresent(claim -> alarms.add(new Alarm(
                        "error",
                        Optional.empty(),
                        leading(claim.wagers()).monitor().alarmAt(),
                        "the limit on the error is refuted")));
        for (Claim claim : claims(state)) {
            alarms.add(new Alarm(
                    claim.key,
                    Optional.empty(),
                    claim.monitor.alarmAt(),
                    "the certified " + claim.key.replace("auc", "AUC") + " is refuted"));
        }
        alarms.removeIf(alarm -> alarm.at == 0);
        state.drift()
                .ifPresent(drift -> drift.shifts()
                        .forEach(shift -> alarms.add(new Alarm("drift", shift.column(), shift.at(), shift.finding()))));
        return alarms;
    }
}
