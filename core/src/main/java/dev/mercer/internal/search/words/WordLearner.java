package dev.mercer.internal.search.words;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.encoding.Encoding;
import dev.mercer.internal.encoding.Moments;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.loops.Matrices;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Partition;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.words.Lexicon;
import dev.mercer.internal.words.Tokeniser;
import dev.mercer.internal.words.WordScores;
import dev.mercer.internal.words.Worded;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Resources;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.TrainingSet;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Scores the free text among an encoder's columns, and lets another learner see those scores in its place. */
public record WordLearner(Learner learner, TableEncoder encoder) implements Learner {
    /** Of terms, and of known texts. */
    private static final int MOST_ENTRIES = 100_000;
    /** With many scores there are fewer entries, which bounds the model's size. */
    private static final int MOST_WEIGHTS = 1_000_000;

    /** The words are learned from a sample of this size, or of less where there are many scores or little memory. */
    private static final double MOST_CHARACTERS = 24e6;

    private static final double MOST_CHARACTERS_BY_SCORES = 100e6;
    private static final int BYTES_PER_CHARACTER = 64;
    /** A cell of another column costs about as much as this many characters. */
    private static final int CHARACTERS_PER_CELL = 3;

    private static final int COPIES_OF_WEIGHTS = 10;
    /** A column of more categories stays out of the words' regression. */
    private static final int MOST_CATEGORIES = 64;

    /** The scores for new texts, and each training row's own, which its target had no part in. */
    private record Scored(WordScores scores, Matrix ofRows) {}

    @Override
    public Learned learn(TrainingSet rows, long seed, Resources resources) {
        resources.progress().update("Reading text", 0);
        DensePoints points = (DensePoints) rows.points();
        List<Lexicon> blank = Arrays.stream(
                        Indices.where(points.columns(), j -> encoder.encoding(j) instanceof Encoding.Text))
                .mapToObj(column -> new Lexicon(column, List.of(), new double[0]))
                .toList();
        long[] keys = Worded.keys(points, blank);
        Partition texts = Partition.of(keys);
        TextFolds folds = TextFolds.of(rows.sampling(), texts, seed);
        Matrix targets = WordTargets.of(rows);
        int width = targets.columns();

        Optional<Scored> found = score(rows.withTargets(targets), blank, folds, seed, resources);
        // Scores of 0 keep their columns, so that the kernel can be fitted again where the words do help.
        Scored scored = found.orElseGet(
                () -> new Scored(new WordScores(blank, new Matrix(0, width)), new Matrix(rows.rows(), width)));
        Learned learned = learner.learn(rows.withPoints(Worded.scored(points, blank, scored.ofRows)), seed, resources);

        long[] known = Arrays.stream(Indices.sortedBy(texts.count(), text -> -texts.size(text)))
                .limit(found.isPresent() && folds.byText() ? entries(width) : 0)
                .mapToLong(text -> keys[texts.first(text)])
                .sorted()
                .toArray();
        int[] holders = new int[known.length];
        for (int row = 0; row < keys.length; row++) {
            int place = Arrays.binarySearch(known, keys[row]);
            if (place >= 0) {
                holders[place] = row;
            }
        }
        String useless = "The words of " + Names.listed(encoder.textInputs())
                + " did not help to predict the target, so they have no say.";
        return learned.withPredictor(
                        new Worded(scored.scores, known, scored.ofRows.select(holders), learned.predictor()))
                .withNotes(found.isPresent() ? List.of() : List.of(useless));
    }

    private static int entries(int scores) {
        return Math.min(MOST_ENTRIES, MOST_WEIGHTS / scores);
    }

    private Optional<Scored> score(
            TrainingSet rows, List<Lexicon> blank, TextFolds folds, long seed, Resources resources) {
        DensePoints points = (DensePoints) rows.points();
        int width = rows.targets().columns();
        // The categories of a text would take what its words should learn.
        int[] others = Indices.where(
                points.columns(),
                j -> points.categories(j) <= MOST_CATEGORIES
                        && blank.stream().noneMatch(text -> encoder.inputOf(text.column()) == encoder.inputOf(j)));
        int size = sampleSize(points, blank, others.length, width, resources.memoryBytes());
        int[] chosen = Splitter.sample(rows.rows(), size, Purpose.WORDS.random(seed, 1));
        DensePoints sample = points.select(chosen);
        List<Lexicon> lexicons = resources.workers().map(blank.size(), i -> {
            int column = blank.get(i).column();
            return Lexicon.of(column, sample.text(column).orElseThrow(), entries(width) / blank.size());
        });
        int terms = WordScores.terms(lexicons);
        WordRidge ridge = new WordRidge(
                WordDesign.of(sample, lexicons, others, resources.workers()),
                terms,
                rows.targets().select(chosen),
                Indices.select(rows.weights(), chosen));
        long bytesEach = (long) COPIES_OF_WEIGHTS * Double.BYTES * ridge.rows().columns() * width;
        return ridge.tune(folds.within(chosen), resources.crew(folds.folds().size(), bytesEach))
                .map(tuned -> {
                    Matrix ofRows = new Matrix(rows.rows(), width);
                    for (int fold = 0; fold < folds.folds().size(); fold++) {
                        new WordScores(lexicons, tuned.ofFolds().get(fold))
                                .fill(points, folds.folds().get(fold).heldOut(), ofRows, resources.workers());
                    }
                    // The search starts from columns of deviation 1.
                    double[] factors = new double[width];
                    Arrays.setAll(
                            factors, score -> Moments.of(ofRows.column(score)).deviation());
                    Arrays.setAll(factors, score -> factors[score] > 0 ? 1 / factors[score] : 0);
                    return new Scored(
                            new WordScores(lexicons, Matrices.scaleColumns(tuned.whole(), factors)),
                            Matrices.scaleColumns(ofRows, factors));
                });
    }

    private static int sampleSize(DensePoints points, List<Lexicon> blank, int others, int scores, long memoryBytes) {
        double characters = blank.stream()
                .flatMap(text -> points.text(text.column()).orElseThrow().stream())
                .mapToLong(text -> Math.min(text.length(), Tokeniser.MOST_CHARACTERS))
                .sum();
        double ofRow = characters / points.rows() + CHARACTERS_PER_CELL * (others + 1.0);
        double most = Math.min(MOST_CHARACTERS, MOST_CHARACTERS_BY_SCORES / scores);
        return (int) Math.ceil(Math.min(most, (double) memoryBytes / BYTES_PER_CHARACTER) / ofRow);
    }
}
