package dev.mercer.spark;

import dev.mercer.internal.dependence.Beyond;
import dev.mercer.internal.dependence.Embargo;
import dev.mercer.internal.loops.Backend;
import dev.mercer.internal.loops.Blas;
import dev.mercer.internal.response.Response;
import dev.mercer.internal.search.RidgeLearner;
import dev.mercer.internal.text.Wording;
import dev.mercer.internal.text.Words;
import dev.mercer.model.Model;
import dev.mercer.model.Problem;
import dev.mercer.model.Trainer;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Progress;
import dev.mercer.numeric.Resources;
import dev.mercer.table.Table;
import dev.mercer.tuning.Learned;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.sql.Dataset;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One fit: core splits, encodes, tunes and certifies on a sample, and the executors hold the rows of the solve. */
record ClusterFit(
        Trainer trainer, Roles roles, Wording wording, long seed, OptionalInt sampleRows, OptionalInt partitions) {
    /** More than the search can use, since the sample also gives the cells their centres. */
    private static final int USUAL_SAMPLE = 200_000;

    /** The sample is held packed, as a table and encoded, and the search copies parts of it. */
    private static final int SAMPLE_COPIES = 8;

    private static final Logger LOG = LoggerFactory.getLogger("dev.mercer.spark");
    private static final AtomicBoolean ADVISED = new AtomicBoolean();

    /** The sample as a problem for core, and what keeps its held-out rows from the solve. */
    private record Division(Problem problem, Barrier barrier) {}

    Model run(Dataset<?> rows, Selection.All columns) {
        Blas.preload();
        try (PackedRows source =
                new PackedRows(rows.select(columns.expressions()).javaRDD(), columns.layout())) {
            return fit(source);
        } catch (Exception e) {
            // Spark wraps what a task throws, in a checked exception that Scala does not declare.
            for (Throwable cause = e.getCause(); cause != null; cause = cause.getCause()) {
                if (cause instanceof InputException fault && !(e instanceof InputException)) {
                    throw new InputException(fault.note(), e);
                }
            }
            throw e;
        }
    }

    private Model fit(PackedRows source) {
        PartitionCensus census = source.count();
        if (census.rows() == 0) {
            throw new InputException(Layout.SOURCE + " has no rows"
                    + (census.unlabelled() + census.weightless() > 0 ? " with a label and a weight above 0" : "")
                    + "; give rows to learn from");
        }
        advise(census);
        Resources resources = Resources.defaults().withProgress(new Logged());
        long affordable = resources.memoryBytes() / SAMPLE_COPIES / (census.bytes() / census.rows());
        int most = sampleRows.orElse((int) Math.min(USUAL_SAMPLE, affordable));
        Division division = divide(roles.declaredTo(trainer).resources(resources), source, census, most);
        Problem problem = division.problem;
        Response target = problem.target().response();
        try (CachedBlocks blocks = new CachedBlocks(source, division.barrier, problem.encoder(), target, partitions)) {
            ClusterRows all = new ClusterRows(source.context(), blocks, target);
            RidgeLearner ridge = (RidgeLearner) problem.learner();
            Learned learned = problem.learn((set, ownSeed, own) -> ridge.learn(set, all, ownSeed, own));
            List<String> notes = new ArrayList<>();
            if (all.ofUnseenClass() > 0) {
                notes.add("The classes of " + Words.rows(all.ofUnseenClass()) + " are not in the sample, so the model"
                        + " never predicts them; a larger sampleRows would meet them.");
            }
            if (all.count() < blocks.rows()) {
                notes.add("Of all the training rows, " + (blocks.rows() - all.count())
                        + " had a label too far from the rest to be believed, and were not learned from.");
            }
            Model model = problem.assemble(learned.withNotes(notes), blocks.rows());
            wording.of(model.assessment().remarks()).forEach(LOG::warn);
            return model;
        }
    }

    private Division divide(Trainer trainer, PackedRows source, PartitionCensus census, int most) {
        Optional<Groups> groups = roles.group()
                .filter(unused -> census.rows() > most)
                .map(name -> new Groups(source, name, roles.time()));
        Sample sample =
                groups.map(all -> all.draw(most, census.rows(), seed)).orElseGet(() -> Sample.draw(source, most, seed));
        Table table = sample.table(notes(census, sample));
        Problem problem = trainer.prepare(table);
        if (sample.rows().size() == census.rows()) {
            return new Division(problem, Barrier.exactly(sample.in(problem.heldOut())));
        }
        Embargo embargo = problem.embargo();
        // A sample parts most twins, so only all the rows can tell which of its own repeat.
        Beyond beyond = problem.design().settled()
                ? Beyond.NOTHING
                : sample.beyond(source, table, embargo.key(), census.rows());
        if (beyond.copies().length > 0) {
            problem = trainer.prepare(table, beyond);
            embargo = problem.embargo();
        }
        if (groups.isPresent() && roles.time().isPresent()) {
            embargo = embargo.and(groups.get().startingFrom(embargo.from()));
        }
        return new Division(
                problem, Barrier.exactly(sample.in(problem.heldOut())).and(embargo, source.layout()));
    }

    private static List<String> notes(PartitionCensus census, Sample sample) {
        List<String> notes = new ArrayList<>();
        if (census.unlabelled() > 0) {
            notes.add("Left out " + Words.rows(census.unlabelled())
                    + " whose label is null or NaN; the figures are about rows that have one.");
        }
        if (census.weightless() > 0) {
            notes.add("Left out " + Words.rows(census.weightless()) + " of weight 0.");
        }
        if (census.incomplete() > 0) {
            notes.add("Kept " + Words.rows(census.incomplete()) + " with a null or NaN feature, taken as missing.");
        }
        if (sample.rows().size() < census.rows()) {
            notes.add("A sample of " + sample.rows().size() + " of the " + census.rows() + " rows gave the held-out"
                    + " rows, the encoding, the kernel and the centres; the other notes' counts are of that sample.");
        }
        return notes;
    }

    private static void advise(PartitionCensus census) {
        if (!census.simd() && !ADVISED.getAndSet(true)) {
            LOG.warn(
                    "Mercer is using scalar loops, which are several times slower; add"
                            + " --add-modules=jdk.incubator.vector to spark.executor.extraJavaOptions{}",
                    Backend.isSimd() ? "" : " and to the driver's Java options");
        }
    }

    private static final class Logged implements Progress {
        @Override
        public void update(String stage, double fraction) {
            LOG.debug("{}: {}", stage, fraction);
        }

        @Override
        public void announce(String message) {
            LOG.info(message);
        }
    }
}
