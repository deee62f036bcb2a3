package dev.mercer.model;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Coverage;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.columns.Names;
import dev.mercer.internal.dependence.Design;
import dev.mercer.internal.dependence.KnownRows;
import dev.mercer.internal.encoding.Encoded;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.fit.TableRoom;
import dev.mercer.internal.loops.Backend;
import dev.mercer.internal.response.NumericResponse;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.scoring.Answered;
import dev.mercer.internal.scoring.FreshRows;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.series.Forecaster;
import dev.mercer.internal.store.AtomicFile;
import dev.mercer.internal.store.ModelFile;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Words;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.internal.uncertainty.Yardstick;
import dev.mercer.model.Assessment.CoverageClaim;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Workers;
import dev.mercer.solver.Predictor;
import dev.mercer.table.Field;
import dev.mercer.table.Schema;
import dev.mercer.table.Table;
import dev.mercer.tuning.Recipe;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * A fitted model, with its certificate and the record of where it came from.
 *
 * <p>It is immutable and safe to share between threads. Loading and predicting need no native library, and a row gets
 * the same bits whatever rows come with it. A kernel model contains training rows, so guard its file as you would the
 * data.
 */
public final class Model {
    private final Contents contents;

    Model(Contents contents) {
        this.contents = contents;
    }

    /**
     * Wraps a predictor that another tool fitted. It predicts, and can be {@linkplain #certify certified} on fresh rows,
     * but has no intervals or probabilities.
     */
    public static Model imported(
            String source, String method, TableEncoder encoder, Predictor predictor, Response target) {
        List<String> header = new ArrayList<>(Schema.of(encoder.inputs()).header());
        header.add(target.field().name());
        double unknown = Double.NaN;

        Certificate estimate =
                new Certificate.Estimate(target.plainError(), unknown, 0, false, "another tool fitted the model");
        Note note = Note.of("Another tool fitted this model, so it has no certificate, intervals or probabilities.");
        Assessment none = new Assessment(estimate, 0, unknown, unknown, CoverageClaim.NONE, List.of(), List.of(note));
        return new Model(new Contents(
                new Pipeline(encoder, predictor, target, new Uncertainty.Unknown()),
                new Schema(encoder.inputs(), header, target.field().name()),
                Design.declared(Optional.empty(), Optional.empty(), false),
                method,
                true,
                Optional.empty(),
                new Yardstick(
                        Delta.DEFAULT,
                        Coverage.DEFAULT,
                        false,
                        0,
                        OptionalDouble.empty(),
                        unknown,
                        OptionalInt.empty()),
                none,
                KnownRows.NONE,
                Contents.Explanation.NONE,
                new Diagnostics.None(),
                Optional.empty(),
                new Provenance(Mercer.version(), Backend.name(), 0, List.of(), source, "", 0, 0)));
    }

    /**
     * Reads a saved model.
     *
     * @param ownTypes the record classes of any kernels or predictors of your own that it uses
     * @throws InputException if the file is missing, cut short, damaged, no model, or from a newer version
     */
    public static Model load(Path path, Class<?>... ownTypes) {
        String name = Names.printable(path.toString());
        if (!Files.exists(path) || Files.isDirectory(path)) {
            throw new InputException("there is no model file " + name + "; name a file that `mercer fit` wrote");
        }
        try (InputStream in = Files.newInputStream(path)) {
            return new Model(ModelFile.read(in, name, Contents.class, Contents.FORMAT.andOwn(ownTypes)));
        } catch (IOException e) {
            throw new InputException(
                    "cannot read " + name + (Files.isReadable(path) ? ": " + e.getMessage() : ": permission denied"),
                    e);
        }
    }

    /** Whether this is a file that starts as a model does, intact or not. A pipe is not looked into. */
    public static boolean isModelFile(Path path) {
        if (!Files.isRegularFile(path)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(path)) {
            return ModelFile.recognises(in);
        } catch (IOException e) {
            return false;
        }
    }

    /** As {@link #load(Path, Class...)}, from a stream, which is read to its end and left open. */
    public static Model load(InputStream in, Class<?>... ownTypes) throws IOException {
        return new Model(ModelFile.read(in, "the model", Contents.class, Contents.FORMAT.andOwn(ownTypes)));
    }

    /**
     * Writes the model, whole or not at all: a file that is there already survives a failure or a kill.
     *
     * @throws InputException if the place cannot be written, or a kernel of your own is not a record
     */
    public void save(Path path) {
        AtomicFile.write(path, this::save);
    }

    /** As {@link #save(Path)}, to a stream, which is left open. */
    public void save(OutputStream out) throws IOException {
        ModelFile.write(contents, Contents.FORMAT, out);
    }

    /** Predicts every row, on all cores. Columns are matched by name, and those that it does not need are ignored. */
    public Predictions predict(Table rows) {
        return predict(rows, rows.rows() > 1 ? Workers.allCores() : Workers.inline());
    }

    public Predictions predict(Table rows, Workers workers) {
        Encoded encoded = encoder().inspect(rows, workers);
        return new Predictions(contents.pipeline().answer(encoded.points(), workers), encoded);
    }

    /** Predicts one row of named values, as in {@link Table#ofRow}, on the calling thread. The answer is row 0. */
    public Predictions predict(Map<String, ?> row) {
        return predict(Table.ofRow(row), Workers.inline());
    }

    /** Predicts rows of numbers, for a model that was fitted on arrays. */
    public Predictions predict(double[][] rows) {
        List<String> names = schema().header().stream()
                .filter(name -> !name.equals(target().name()))
                .toList();
        if (rows.length > 0 && rows[0].length != names.size()) {
            throw new InputException("the rows have " + Words.count(rows[0].length, "column")
                    + ", but the model was fitted on " + names.size());
        }
        return predict(Table.of(names, rows));
    }

    /** Each column's part in the prediction of each row, on all cores. */
    public Reasons explain(Table rows) {
        return explain(rows, Workers.allCores());
    }

    public Reasons explain(Table rows, Workers workers) {
        return new Reasons(this, rows, workers);
    }

    /**
     * A certificate from fresh labelled rows. Rows that the model was trained on are recognised, and it holds even if
     * some are among these. The model itself does not change.
     */
    public Assessment certify(Table rows) {
        return evaluate(rows).assess();
    }

    /** Predicts labelled rows, to certify, compare or monitor. */
    public Evaluation evaluate(Table rows) {
        return evaluate(rows, false, Workers.allCores());
    }

    /**
     * As {@link #evaluate(Table)}.
     *
     * @param independent whether you vouch that these are fresh, independent draws, even if they look like copies or
     *     like a series in time, or equal training rows where that can be chance
     */
    public Evaluation evaluate(Table rows, boolean independent, Workers workers) {
        return evaluate(rows, Optional.empty(), independent, workers);
    }

    /**
     * As {@link #evaluate(Table, boolean, Workers)}, with the rows in the groups that a column names. The model knows
     * its training groups only if the fit had that column as its group, or found that it names units.
     */
    public Evaluation evaluate(Table rows, Optional<String> group, boolean independent, Workers workers) {
        Answered answered = answer(rows, group, workers);
        FreshRows fresh = FreshRows.of(List.of(answered), contents.pipeline().inputNames(), independent, workers);
        return new Evaluation(rows, answered, fresh, yardstick(), Optional.of(this));
    }

    Answered answer(Table rows, Optional<String> group, Workers workers) {
        TableRoom.toScore(rows, contents.pipeline());
        Answered answered = Answered.of(rows, contents.pipeline(), design(), contents.knownRows(), workers);
        return group.map(answered::groupedBy).orElse(answered);
    }

    private Yardstick yardstick() {
        return contents.yardstick().after(certificate());
    }

    /** What it knows of its series in time, if it forecasts any. */
    public Optional<Forecast> forecast() {
        return predictor() instanceof Forecaster forecaster
                ? Optional.of(new Forecast(forecaster, encoder(), target()))
                : Optional.empty();
    }

    /**
     * The next rows of each series, ready to {@link #predict}; see {@link Forecast#ahead}.
     *
     * @throws InputException if it is no forecast, or needs the future values of other columns
     */
    public Table ahead(int rows) {
        return Forecast.ahead(this, rows);
    }

    /** The guarantee, or the estimate, from the fit. */
    public Certificate certificate() {
        return assessment().certificate();
    }

    /** The certificate from the fit, with the plain error, the intervals' coverage and each class's error. */
    public Assessment assessment() {
        return contents.assessment();
    }

    /** Whether the held-out rows guarantee {@link Predictions#withCoverage intervals at this coverage}, with the fit's confidence. */
    public boolean guaranteesCoverage(double coverage) {
        return uncertainty().guarantees(new Coverage(coverage));
    }

    /** What a guarantee from this many fresh rows, or groups, would bound; empty if a cap must be given. */
    public Optional<Measure.Bounded> measure(int units) {
        return yardstick().measure(contents.pipeline().target(), units);
    }

    public Task task() {
        return Task.of(contents.pipeline().target().kind());
    }

    /** The column that it predicts. */
    public Field target() {
        return contents.pipeline().target().field();
    }

    /** The classes; empty for regression. */
    public List<String> labels() {
        Response target = contents.pipeline().target();
        return target.match(numbers -> List.of(), classes -> classes.labels().list());
    }

    /** The class of interest: the one that the fit was given, or the rarer of two. */
    public Optional<String> positive() {
        return contents.positive().stream().mapToObj(labels()::get).findAny();
    }

    /** The declared range, to which predictions and intervals are clipped. */
    public Optional<Measure.RangedRmse> range() {
        return contents.pipeline().target().match(NumericResponse::range, classes -> Optional.empty());
    }

    /** The columns that a row to predict must have. */
    public List<Field> inputs() {
        return encoder().inputs();
    }

    /** How to read a file to predict. */
    public Schema schema() {
        return contents.schema();
    }

    /** How to read a file to {@link #evaluate}: with the target, and the group column if there is one. */
    public Schema labelledSchema() {
        Schema schema = schema().with(target());
        return design().group()
                .filter(group -> !inputs().contains(group))
                .map(schema::with)
                .orElse(schema);
    }

    /** The columns that matter, most first. Of more than 100, only the likeliest 100 are measured. */
    public List<Importance> importance() {
        return contents.explanation().importance();
    }

    /** The words that matter in each column of free text; empty if there is none, or its words did not help. */
    public List<Importance.Words> words() {
        return Importance.Words.of(this);
    }

    /** How the prediction moves with each of the six columns that matter most. */
    public List<Effect> effects() {
        return contents.explanation().effects();
    }

    public Diagnostics diagnostics() {
        return contents.diagnostics();
    }

    /** Sentences on the data and the fit that a user should read. */
    public List<String> notes() {
        return assessment().notes();
    }

    public Provenance provenance() {
        return contents.provenance();
    }

    /** The groups and times that the rows were split by. */
    public Design design() {
        return contents.design();
    }

    /** The method that fitted it, such as {@code ridge}, {@code cells}, {@code nystrom}, {@code svm}, {@code linear} or {@code forecast}. */
    public String method() {
        return contents.method();
    }

    /** Whether the solver reached its tolerance. The certificate is about the model as it is, either way. */
    public boolean converged() {
        return contents.converged();
    }

    /** The kernels, weights and penalties that were chosen. */
    public Optional<Recipe> recipe() {
        return contents.recipe();
    }

    /** The first step of a prediction: from columns to points. */
    public TableEncoder encoder() {
        return contents.pipeline().encoder();
    }

    /** The second step: from points to outputs. Any arrays that it hands out are the model's own, and only to be read. */
    public Predictor predictor() {
        return contents.pipeline().predictor();
    }

    /** The last step: from outputs to intervals, or to probabilities and sets. */
    public Uncertainty uncertainty() {
        return contents.pipeline().uncertainty();
    }

    Contents contents() {
        return contents;
    }

    @Override
    public String toString() {
        return method() + " model of " + Names.quoted(target().name()) + " from "
                + Words.count(inputs().size(), "column") + "; " + certificate();
    }
}
