package dev.mercer.spark;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.kernel.Kernels;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.internal.text.Wording;
import dev.mercer.model.Mercer;
import dev.mercer.model.Method;
import dev.mercer.model.Model;
import dev.mercer.model.Scale;
import dev.mercer.model.Task;
import dev.mercer.model.Trainer;
import dev.mercer.numeric.InputException;
import dev.mercer.tuning.Effort;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * What {@link MercerRegressor} and {@link MercerClassifier} share. A parameter means what the method of the same name in
 * {@link Trainer} does, and one that is not set is tuned or has that default; {@link #explainParams} describes them all.
 * Bad parameters and bad rows throw {@link InputException}, which is an {@link IllegalArgumentException}.
 *
 * @param <E> the class itself, which the setters return
 */
public abstract class MercerEstimator<E extends MercerEstimator<E>> extends Estimator<MercerModel>
        implements MercerColumns<E>, DefaultParamsWritable {
    private static final long serialVersionUID = 1L;

    private final String uid;
    private final Task task;

    MercerEstimator(String uid, Task task) {
        this.uid = uid;
        this.task = task;
        OutputColumns.setDefaults(this);
        setDefault(labelCol(), "label");
        setDefault(seed(), 0L);
    }

    @Override
    public String uid() {
        return uid;
    }

    public Param<String> labelCol() {
        return new Param<>(this, "labelCol", "the column to predict");
    }

    public E setLabelCol(String value) {
        return with(labelCol(), value);
    }

    public Param<String> weightCol() {
        return new Param<>(this, "weightCol", "how much each row counts in the fit; the certificate is unweighted");
    }

    public E setWeightCol(String value) {
        return with(weightCol(), value);
    }

    /** As {@link Trainer#group}. The column is a feature only if {@link #inputCols} lists it. */
    public E setGroupCol(String value) {
        return with(groupCol(), value);
    }

    /** As {@link Trainer#time}. The column is a feature only if {@link #inputCols} lists it. */
    public E setTimeCol(String value) {
        return with(timeCol(), value);
    }

    public LongParam seed() {
        return new LongParam(this, "seed", "decides every random choice");
    }

    public E setSeed(long value) {
        return with(seed(), value);
    }

    public DoubleParam holdout() {
        return new DoubleParam(this, "holdout", "the share of the sample that is held out for the certificate");
    }

    public E setHoldout(double value) {
        return with(holdout(), value);
    }

    public DoubleParam confidence() {
        return new DoubleParam(this, "confidence", "how sure each guarantee is");
    }

    public E setConfidence(double value) {
        return with(confidence(), value);
    }

    public DoubleParam coverage() {
        return new DoubleParam(this, "coverage", "the share of new rows that intervals or label sets cover");
    }

    public E setCoverage(double value) {
        return with(coverage(), value);
    }

    public BooleanParam independent() {
        String doc = "vouches that the rows are independent, even if they look like copies or a series";
        return new BooleanParam(this, "independent", doc);
    }

    public E setIndependent(boolean value) {
        return with(independent(), value);
    }

    public Param<String> effort() {
        return new Param<>(this, "effort", "how much work the search does: quick, normal or thorough");
    }

    public E setEffort(String value) {
        return with(effort(), value);
    }

    public Param<String> method() {
        return new Param<>(this, "method", "auto, which solves a learned kernel in local cells; cells; or nystrom");
    }

    public E setMethod(String value) {
        return with(method(), value);
    }

    public Param<String> kernel() {
        return new Param<>(this, "kernel", "the name of one kernel, in place of the learned stack");
    }

    public E setKernel(String value) {
        return with(kernel(), value);
    }

    public DoubleParam lengthScale() {
        return new DoubleParam(this, "lengthScale", "the kernel's width, in the units that scale leaves");
    }

    public E setLengthScale(double value) {
        return with(lengthScale(), value);
    }

    public DoubleParam lambda() {
        return new DoubleParam(
                this, "lambda", "the penalty: the loss is the mean squared error plus lambda times the squared norm");
    }

    public E setLambda(double value) {
        return with(lambda(), value);
    }

    public Param<String> scale() {
        return new Param<>(this, "scale", "numeric columns before the kernel: standard, rank or none");
    }

    public E setScale(String value) {
        return with(scale(), value);
    }

    public IntParam centres() {
        return new IntParam(this, "centres", "how many rows of the sample a Nyström solve rests on, in place of cells");
    }

    public E setCentres(int value) {
        return with(centres(), value);
    }

    public IntParam sampleRows() {
        return new IntParam(
                this,
                "sampleRows",
                "the most rows that the driver holds, the held-out ones included; the model keeps no others");
    }

    public E setSampleRows(int value) {
        return with(sampleRows(), value);
    }

    public IntParam numPartitions() {
        return new IntParam(this, "numPartitions", "the tasks in each pass of the solve");
    }

    public E setNumPartitions(int value) {
        return with(numPartitions(), value);
    }

    @Override
    public MercerModel fit(Dataset<?> rows) {
        try {
            return fitted(rows);
        } catch (InputException refusal) {
            throw new InputException(refusal.note().in(this::parameter), refusal);
        }
    }

    /** Words a setting as the parameter that has it here. */
    private String parameter(Note.Mention mention) {
        Setting setting = mention.setting();
        String value = setting == Setting.INDEPENDENT ? "true" : mention.value().replaceAll("^[a-z]+$", "\"$0\"");
        return switch (setting) {
            case TASK -> mention.value().equals(Task.REGRESSION.key()) ? "MercerRegressor" : "MercerClassifier";
            case FEATURES, DROP -> "setInputCols()";
            case GROUP, TIME -> setting.method("set") + "Col(" + value + ")";
            case MEMORY -> "spark.driver.memory";
            case MISSING -> "DataFrame.na().replace()";
            default ->
                hasParam(setting.method(""))
                        ? setting.method("set") + "(" + value + ")"
                        : "Trainer." + Wording.JAVA.of(mention) + " on one machine";
        };
    }

    private MercerModel fitted(Dataset<?> rows) {
        StructType schema = rows.schema();
        transformSchema(schema);
        StructField label = labelField(schema);
        Optional<StructField> weight = weightField(schema);
        Trainer unweighted = trainer().target(label.name());
        Trainer trainer = weight.map(field -> unweighted.weight(field.name())).orElse(unweighted);
        long seed = (Long) getOrDefault(seed());
        List<Selection> features = isSet(inputCols())
                ? plainFeatures(schema)
                : List.of(VectorSlots.toFit(rows, Selection.vectorField(schema, getOrDefault(featuresCol()))));
        Roles roles = roles(schema, features);
        ClusterFit fit =
                new ClusterFit(trainer, roles, this::parameter, seed, count(sampleRows()), count(numPartitions()));
        Model model = fit.run(
                rows,
                new Selection.All(roles.columns(), Optional.of(label(label)), weight.map(MercerEstimator::weight)));
        return copyValues(new MercerModel(uid, model).setParent(this), ParamMap.empty());
    }

    @Override
    public StructType transformSchema(StructType schema) {
        if (isSet(inputCols())) {
            plainFeatures(schema);
        } else {
            Selection.vectorField(schema, getOrDefault(featuresCol()));
        }
        weightField(schema).ifPresent(MercerEstimator::weight);
        StructField label = labelField(schema);
        label(label);
        roles(schema, List.of());
        return OutputColumns.of(this, task, label.dataType() instanceof NumericType, true, decides())
                .addedTo(schema);
    }

    @Override
    public E copy(ParamMap extra) {
        return this.<E>defaultCopy(extra);
    }

    private List<Selection> plainFeatures(StructType schema) {
        List<String> names = List.of(getOrDefault(inputCols()));
        for (String name : names) {
            StructField field = Selection.field(schema, name);
            if (field.equals(labelField(schema)) || weightField(schema).equals(Optional.of(field))) {
                throw ColumnPacker.fault(
                        name, "is the label or the weight, and cannot be a feature; take it off inputCols");
            }
        }
        return Selection.plain(schema, names);
    }

    private StructField labelField(StructType schema) {
        return Selection.field(schema, getOrDefault(labelCol()));
    }

    private Optional<StructField> weightField(StructType schema) {
        return field(schema, weightCol());
    }

    private Optional<StructField> field(StructType schema, Param<String> param) {
        return given(param).filter(name -> !name.isEmpty()).map(name -> Selection.field(schema, name));
    }

    private Roles roles(StructType schema, List<Selection> features) {
        Map<StructField, String> taken =
                new HashMap<>(Map.of(labelField(schema), labelCol().name()));
        for (Param<String> param : List.of(weightCol(), groupCol(), timeCol())) {
            field(schema, param).ifPresent(field -> {
                String other = taken.put(field, param.name());
                if (other != null) {
                    throw ColumnPacker.fault(
                            field.name(), "is both " + other + " and " + param.name() + "; give it one role");
                }
            });
        }
        return Roles.of(features, field(schema, groupCol()), field(schema, timeCol()));
    }

    private Selection label(StructField field) {
        return task == Task.REGRESSION ? Selection.numbers(field, "a regressor's label") : Selection.plain(field);
    }

    private static Selection weight(StructField field) {
        return Selection.numbers(field, "a weight");
    }

    /** Whether its models flag rows. */
    boolean decides() {
        return false;
    }

    /** The single machine's settings for these parameters. */
    Trainer trainer() {
        Trainer trainer = Mercer.trainer().task(task);
        trainer = pass(trainer, seed(), (next, value) -> next.seed((Long) value));
        trainer = pass(trainer, holdout(), (next, value) -> next.holdout((Double) value));
        trainer = pass(trainer, confidence(), (next, value) -> next.confidence((Double) value));
        trainer = pass(trainer, coverage(), (next, value) -> next.coverage((Double) value));
        trainer = pass(trainer, independent(), (next, value) -> next.independent((Boolean) value));
        trainer = pass(trainer, effort(), (next, value) -> next.effort(choice(effort(), Effort.values())));
        Method[] methods = {Method.AUTO, Method.CELLS, Method.NYSTROM};
        trainer = pass(trainer, method(), (next, value) -> next.method(choice(method(), methods)));
        trainer = pass(trainer, kernel(), (next, value) -> next.kernel(Kernels.named(value)));
        trainer = pass(trainer, lengthScale(), (next, value) -> next.lengthScale((Double) value));
        trainer = pass(trainer, lambda(), (next, value) -> next.lambda((Double) value));
        trainer = pass(trainer, scale(), (next, value) -> next.scale(choice(scale(), Scale.values())));
        OptionalInt centres = count(centres());
        return centres.isPresent() ? trainer.centres(centres.getAsInt()) : trainer;
    }

    <T> Trainer pass(Trainer trainer, Param<T> param, BiFunction<Trainer, T, Trainer> setter) {
        return given(param).map(value -> setter.apply(trainer, value)).orElse(trainer);
    }

    private <T> Optional<T> given(Param<T> param) {
        return isSet(param) ? Optional.of(getOrDefault(param)) : Optional.empty();
    }

    private OptionalInt count(IntParam param) {
        if (!isSet(param)) {
            return OptionalInt.empty();
        }
        int count = (Integer) getOrDefault(param);
        if (count < 1) {
            throw new InputException(param.name() + " must be at least 1, got " + count);
        }
        return OptionalInt.of(count);
    }

    private <T extends Enum<T>> T choice(Param<String> param, T[] choices) {
        List<String> names = Arrays.stream(choices)
                .map(choice -> choice.name().toLowerCase(Locale.ROOT))
                .toList();
        int chosen = new Names(names).indexOf(getOrDefault(param));
        if (chosen == Names.ABSENT) {
            throw new InputException(param.name() + " must be one of " + String.join(", ", names) + ", got "
                    + Names.quoted(getOrDefault(param)));
        }
        return choices[chosen];
    }
}
