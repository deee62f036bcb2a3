package dev.mercer.internal.store;

import static dev.mercer.internal.store.StoredType.stored;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Coverage;
import dev.mercer.certificate.Decision;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Monitor;
import dev.mercer.certificate.Ranking;
import dev.mercer.internal.cells.CellExpansion;
import dev.mercer.internal.cells.Router;
import dev.mercer.internal.columns.Alias;
import dev.mercer.internal.columns.Fence;
import dev.mercer.internal.columns.Notation;
import dev.mercer.internal.columns.Unit;
import dev.mercer.internal.dependence.Design;
import dev.mercer.internal.dependence.KnownRows;
import dev.mercer.internal.dependence.RowSketch;
import dev.mercer.internal.drift.Drift;
import dev.mercer.internal.drift.Gauge;
import dev.mercer.internal.drift.Sentry;
import dev.mercer.internal.drift.Usual;
import dev.mercer.internal.encoding.Encoding;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.encoding.Reading;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.kernel.Brownian;
import dev.mercer.internal.kernel.Feature;
import dev.mercer.internal.kernel.LaplaceL1;
import dev.mercer.internal.kernel.LaplaceL2;
import dev.mercer.internal.kernel.Linear;
import dev.mercer.internal.kernel.Mapped;
import dev.mercer.internal.kernel.Matern;
import dev.mercer.internal.kernel.Nearness;
import dev.mercer.internal.kernel.PeriodicSobolev;
import dev.mercer.internal.kernel.Polynomial;
import dev.mercer.internal.kernel.Projected;
import dev.mercer.internal.predictor.Committee;
import dev.mercer.internal.predictor.Link;
import dev.mercer.internal.predictor.Linked;
import dev.mercer.internal.predictor.Stack;
import dev.mercer.internal.response.WildTargets;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.series.Blend;
import dev.mercer.internal.series.Fan;
import dev.mercer.internal.series.Forecaster;
import dev.mercer.internal.series.Season;
import dev.mercer.internal.series.TimeKernel;
import dev.mercer.internal.series.Timeline;
import dev.mercer.internal.series.Track;
import dev.mercer.internal.series.Widening;
import dev.mercer.internal.store.StandIn.StoredMention;
import dev.mercer.internal.store.StandIn.StoredTarget;
import dev.mercer.internal.svm.SvmTraining;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.trees.Forest;
import dev.mercer.internal.trees.Leaves;
import dev.mercer.internal.trees.Pooled;
import dev.mercer.internal.trees.Tally;
import dev.mercer.internal.uncertainty.Calibration;
import dev.mercer.internal.uncertainty.Cutoff;
import dev.mercer.internal.uncertainty.Extent;
import dev.mercer.internal.uncertainty.Ladder;
import dev.mercer.internal.uncertainty.Margins;
import dev.mercer.internal.uncertainty.Novelty;
import dev.mercer.internal.uncertainty.Posterior;
import dev.mercer.internal.uncertainty.Shape;
import dev.mercer.internal.uncertainty.Spread;
import dev.mercer.internal.uncertainty.Uncertainty;
import dev.mercer.internal.uncertainty.Yardstick;
import dev.mercer.internal.words.Lexicon;
import dev.mercer.internal.words.WordScores;
import dev.mercer.internal.words.Worded;
import dev.mercer.kernel.Composite;
import dev.mercer.kernel.Gaussian;
import dev.mercer.kernel.InverseMultiquadric;
import dev.mercer.kernel.Kernel;
import dev.mercer.kernel.Periodised;
import dev.mercer.numeric.DensePoints;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Points;
import dev.mercer.numeric.SparsePoints;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.linear.Basis;
import dev.mercer.solver.linear.BasisExpansion;
import dev.mercer.solver.linear.DirichletBasis;
import dev.mercer.solver.linear.Monomials;
import dev.mercer.solver.linear.PolynomialFit;
import dev.mercer.solver.svm.SupportVectorClassifier;
import dev.mercer.solver.svm.SupportVectorRegressor;
import dev.mercer.table.ColumnType;
import dev.mercer.table.Field;
import dev.mercer.table.Schema;
import dev.mercer.tuning.Recipe;
import java.util.Arrays;
import java.util.List;

/**
 * The names under which the library's types are stored. Java's own names may change freely, but these are the file
 * format: a change needs a new {@link ModelFile#VERSION} and, unless old files still read, one of the {@link Migrations}.
 */
final class LibraryTypes {
    static final List<StoredType<?>> ALL = List.of(
            stored(Pipeline.class, "Pipeline: encoder predictor target uncertainty"),
            stored(TableEncoder.class, "Encoder: inputs encodings"),
            stored(Field.class, "Field: name type notation unit"),
            stored(ColumnType.class, "ColumnType: NUMBER TEXT DATE SPARSE"),
            stored(Notation.class, "Notation: PLAIN DECIMAL_POINT DECIMAL_COMMA DAY_FIRST MONTH_FIRST YEAR_FIRST"),
            stored(Unit.class, "Unit: sign telling"),
            stored(Encoding.class, "Encoding"),
            stored(Encoding.Numeric.class, "Encoding.Numeric: input reading fill centre scale least greatest fence"),
            stored(
                    Reading.class,
                    "Reading: VALUE WAS_MISSING YEAR_SINE YEAR_COSINE WEEK_SINE WEEK_COSINE DAY_SINE DAY_COSINE"),
            stored(Fence.class, "Fence: low high"),
            stored(Encoding.Categories.class, "Encoding.Categories: input labels codesMissing"),
            stored(Labels.class, "Labels: list").from(l -> List.of(l.list())),
            stored(
                    Encoding.Block.class,
                    "Encoding.Block: input firstIndex width dense scaling largest overflow used fences"),
            stored(Encoding.Text.class, "Encoding.Text: input"),
            stored(Matrix.class, "Matrix: rows columns data").from(m -> List.of(m.rows(), m.columns(), m.data())),
            stored(Encoding.Used.class, "Encoding.Used: span places"),
            stored(Predictor.class, "Predictor"),
            stored(KernelExpansion.class, "KernelExpansion: kernel centres coefficients intercepts")
                    .from(f -> List.of(f.kernel(), f.centres(), f.coefficients(), f.intercepts())),
            stored(CellExpansion.class, "CellExpansion: trend router centres cells")
                    .from(f -> List.of(f.trend(), f.router(), f.centres(), f.cells())),
            stored(Router.class, "Router: nearness centroids").from(r -> List.of(r.nearness(), r.centroids())),
            stored(CellExpansion.Cell.class, "CellExpansion.Cell: rows coefficients"),
            stored(Forest.class, "Forest: leaves values"),
            stored(Pooled.class, "Pooled: scores logOdds weight"),
            stored(Kernel.class, "Kernel"),
            stored(Leaves.class, "Leaves: columns tallies inputs thresholds"),
            stored(Tally.class, "Tally: first second keys values"),
            stored(Nearness.class, "Nearness: manhattan"),
            stored(Gaussian.class, "Gaussian"),
            stored(LaplaceL1.class, "LaplaceL1"),
            stored(LaplaceL2.class, "LaplaceL2"),
            stored(Matern.class, "Matern: order"),
            stored(InverseMultiquadric.class, "InverseMultiquadric: c alpha"),
            stored(Linear.class, "Linear"),
            stored(Polynomial.class, "Polynomial: degree offset"),
            stored(Brownian.class, "Brownian"),
            stored(PeriodicSobolev.class, "PeriodicSobolev: order"),
            stored(Periodised.class, "Periodised: shape width"),
            stored(Periodised.Shape.class, "Periodised.Shape: GAUSSIAN LAPLACIAN CAUCHY"),
            stored(Composite.Sum.class, "Sum: parts"),
            stored(Composite.Product.class, "Product: parts"),
            stored(Composite.Weighted.class, "Weighted: factor kernel"),
            stored(Composite.Scaled.class, "Scaled: lengthScales kernel")
                    .from(k -> List.of(k.lengthScales(), k.kernel())),
            stored(Mapped.class, "Mapped: features kernel"),
            stored(Feature.class, "Feature"),
            stored(Feature.Copy.class, "Feature.Copy: column"),
            stored(Feature.Warp.class, "Feature.Warp: column knots values"),
            stored(Feature.Lookup.class, "Feature.Lookup: column values fallback"),
            stored(Projected.class, "Projected: mixing kernel"),
            stored(Points.class, "Points"),
            stored(DensePoints.class, "DensePoints: values categories").from(LibraryTypes::parts),
            stored(SparsePoints.class, "SparsePoints: columns starts indices values")
                    .from(LibraryTypes::parts),
            stored(
                            SupportVectorClassifier.class,
                            "SupportVectorClassifier: kernel vectors counts coefficients intercepts training")
                    .from(m -> List.of(
                            m.kernel(), m.vectors(), m.counts(), m.coefficients(), m.intercepts(), m.training())),
            stored(SvmTraining.class, "SvmTraining: cost epsilon norms objectives converged"),
            stored(SupportVectorRegressor.class, "SupportVectorRegressor: function training"),
            stored(
                    PolynomialFit.class,
                    "PolynomialFit: basis weights coefficients standardErrors lambda rank conditionNumber roundingBound"),
            stored(Monomials.class, "Monomials: categories degree constant centres scales")
                    .from(m -> List.of(m.categories(), m.degree(), m.constant(), m.centres(), m.scales())),
            stored(Committee.class, "Committee: seats outputs classes range"),
            stored(Committee.Seat.class, "Committee.Seat: columns codes predictor"),
            stored(Measure.RangedRmse.class, "Measure.RangedRmse: low high"),
            stored(BasisExpansion.class, "BasisExpansion: basis coefficients"),
            stored(Basis.class, "Basis"),
            stored(DirichletBasis.class, "DirichletBasis: sides size").from(b -> List.of(b.sides(), b.size())),
            stored(Stack.class, "Stack: members offsets"),
            stored(Stack.Member.class, "Stack.Member: weight predictor"),
            stored(Worded.class, "Worded: scores known knownScores predictor"),
            stored(WordScores.class, "WordScores: lexicons weights"),
            stored(Lexicon.class, "Lexicon: column terms rarities")
                    .from(l -> List.of(l.column(), l.terms(), l.rarities())),
            stored(Forecaster.class, "Forecaster: timeline blend tracks typical effects"),
            stored(Timeline.class, "Timeline: counted latest step even day closed"),
            stored(Timeline.Counted.class, "Timeline.Counted: NUMBERS SECONDS MONTHS NUMBERED_MONTHS"),
            stored(Blend.class, "Blend: seasons processes"),
            stored(Season.class, "Season: period harmonics"),
            stored(Blend.Part.class, "Blend.Part: weight logarithmic seasonal kernel"),
            stored(TimeKernel.class, "TimeKernel: level drift curve slope damping memory fading season change"),
            stored(Track.class, "Track: steps values trends states"),
            stored(Blend.State.class, "Blend.State: level slope drift curve memory amplitudes"),
            stored(Uncertainty.Ahead.class, "Uncertainty.Ahead: fan extent threshold"),
            stored(Fan.class, "Fan: timeline series misses trust"),
            stored(Widening.class, "Widening: first origin fixed relative"),
            stored(Linked.class, "Linked: predictor link"),
            stored(Link.class, "Link: origin scale floor ceiling bias"),
            stored(StoredTarget.class, "Target: field classes range wild"),
            stored(WildTargets.class, "WildTargets: fence slips"),
            stored(Uncertainty.class, "Uncertainty"),
            stored(Uncertainty.LabelSets.class, "Uncertainty.LabelSets: calibration thresholds cutoff"),
            stored(Cutoff.class, "Cutoff: aim positive threshold"),
            stored(Decision.class, "Decision: aim positive threshold recall precision flagged observed bound"),
            stored(Decision.Aim.class, "Aim"),
            stored(Decision.Recall.class, "Aim.Recall: least"),
            stored(Decision.Precision.class, "Aim.Precision: least"),
            stored(Decision.Costs.class, "Aim.Costs: falsePositive falseNegative"),
            stored(Ranking.class, "Ranking: positive share auc aucAtLeast averagePrecision inRiskiestTenth"),
            stored(Usual.class, "Usual: gauges samples trained distinct"),
            stored(Gauge.class, "Gauge: column equal cuts"),
            stored(Usual.Tallied.class, "Usual.Tallied: rows counts"),
            stored(Calibration.class, "Calibration: knots slopes"),
            stored(Uncertainty.Unknown.class, "Uncertainty.Unknown"),
            stored(Uncertainty.Intervals.class, "Uncertainty.Intervals: spread threshold margins ladder"),
            stored(Margins.class, "Margins: below above novelty extent shape"),
            stored(Novelty.class, "Novelty: terms posterior"),
            stored(Posterior.class, "Posterior: whitened usual factor most"),
            stored(Extent.class, "Extent: low high predictions"),
            stored(Shape.class, "Margins.Shape: logits errors"),
            stored(Ladder.class, "Ladder: scores fair delta own quantiles"),
            stored(Spread.class, "Spread: typical ofColumns ofPrediction least most"),
            stored(Schema.class, "Schema: fields header target missingTokens aliases"),
            stored(Alias.class, "Alias: column cell code"),
            stored(Design.class, "Design: group time series copies independent unit"),
            stored(Recipe.class, "Recipe: members"),
            stored(Recipe.Member.class, "Recipe.Member: weight kernel noise link"),
            stored(Yardstick.class, "Yardstick: delta coverage perClass residualScale cap guess positive"),
            stored(Delta.class, "Delta: value"),
            stored(Coverage.class, "Coverage: value"),
            stored(Certificate.class, "Certificate"),
            stored(Certificate.Estimate.class, "Certificate.Estimate: measure observed units grouped reason"),
            stored(Measure.class, "Measure"),
            stored(Measure.CappedRmse.class, "Measure.CappedRmse: cap"),
            stored(Measure.ErrorRate.class, "Measure.ErrorRate"),
            stored(Measure.Brier.class, "Measure.Brier"),
            stored(Measure.Auc.class, "Measure.Auc"),
            stored(Measure.PlainRmse.class, "Measure.PlainRmse"),
            stored(
                    Certificate.Guarantee.class,
                    "Certificate.Guarantee: measure observed bound delta units grouped beyondCap basis knownUnit"),
            stored(Measure.Bounded.class, "Measure.Bounded"),
            stored(Certificate.Share.class, "Certificate.Share: observed bound"),
            stored(
                    dev.mercer.certificate.Basis.class,
                    "Basis: HOLDOUT CROSS_VALIDATION PAC_BAYES RADEMACHER COMPRESSION"),
            stored(KnownRows.class, "KnownRows: sketches heldOut telling matchRate"),
            stored(RowSketch.class, "RowSketch: bits"),
            stored(Note.class, "Note: parts"),
            stored(Note.Part.class, "Note.Part"),
            stored(Note.Prose.class, "Note.Prose: text"),
            stored(StoredMention.class, "Note.Mention: setting value"),
            stored(WatchState.class, "WatchState: model falseAlarm error promises fed drift unlabelled"),
            stored(WatchState.ErrorClaim.class, "WatchState.ErrorClaim: measure limit certified wagers"),
            stored(WatchState.Wagers.class, "WatchState.Wagers: plain wary"),
            stored(Drift.class, "Drift: falseAlarm plain wary shifts"),
            stored(Drift.Shift.class, "Drift.Shift: column at finding"),
            stored(Sentry.class, "Sentry: rows batches wealth alarmAt"),
            stored(WatchState.Wager.class, "WatchState.Wager: monitor totalLoss"),
            stored(Monitor.class, "Monitor: limit falseAlarm steps wealth alarmAt"),
            stored(FedRows.class, "FedRows: batches recent"),
            stored(FedRows.Batch.class, "FedRows.Batch: rows fingerprint"));

    private LibraryTypes() {}

    private static List<?> parts(DensePoints points) {
        int[] categories = new int[points.columns()];
        Arrays.setAll(categories, points::categories);
        return List.of(points.values(), categories);
    }

    private static List<?> parts(SparsePoints points) {
        int[] starts = new int[points.rows() + 1];
        Arrays.setAll(starts, points::start);
        int[] indices = new int[starts[points.rows()]];
        Arrays.setAll(indices, points::column);
        double[] values = new double[indices.length];
        Arrays.setAll(values, points::value);
        return List.of(points.columns(), starts, indices, values);
    }
}
