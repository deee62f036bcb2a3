package dev.mercer.model;

import static dev.mercer.internal.store.StoredType.stored;

import dev.mercer.internal.dependence.Design;
import dev.mercer.internal.dependence.KnownRows;
import dev.mercer.internal.drift.Usual;
import dev.mercer.internal.encoding.TableEncoder;
import dev.mercer.internal.explain.Explainer;
import dev.mercer.internal.scoring.Pipeline;
import dev.mercer.internal.store.StoredTypes;
import dev.mercer.internal.uncertainty.Yardstick;
import dev.mercer.numeric.InputException;
import dev.mercer.numeric.Points;
import dev.mercer.table.Schema;
import dev.mercer.tuning.Recipe;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** The sections of a model, and of its file. */
record Contents(
        Pipeline pipeline,
        Schema schema,
        Design design,
        String method,
        boolean converged,
        Optional<Recipe> recipe,
        Yardstick yardstick,
        Assessment assessment,
        KnownRows knownRows,
        Explanation explanation,
        Diagnostics diagnostics,
        Optional<Usual> usual,
        Provenance provenance) {
    /** The stored names of the types in this package. */
    static final StoredTypes FORMAT = StoredTypes.LIBRARY.and(
            stored(
                    Contents.class,
                    "Contents: pipeline schema design method converged recipe yardstick assessment knownRows explanation"
                            + " diagnostics usual provenance"),
            stored(
                    Assessment.class,
                    "Assessment: certificate rows error baseline coverage classes rowsSeenInTraining notes doubt chances relativeError trial"),
            stored(Assessment.RelativeError.class, "RelativeError: median bound"),
            stored(Assessment.Chances.class, "Chances: logLoss brier ranking eachClass decision"),
            stored(
                    Assessment.CoverageClaim.class,
                    "Assessment.CoverageClaim: guaranteed level confidence perClass observed meanSize"),
            stored(Assessment.ClassResult.class, "Assessment.ClassResult: label units error bound covered"),
            stored(Assessment.Doubt.class, "Doubt: alternatives"),
            stored(Assessment.Alternative.class, "Alternative: about unit error certificate"),
            stored(Assessment.Alternative.Population.class, "Alternative.Population: SAME_ROWS NEW_RECORDS NEW_UNITS"),
            stored(Forecast.Trial.class, "Trial: horizon reach origins lastValue lastSeason period bands traces"),
            stored(Forecast.Band.class, "Band: steps error lastValue lastSeason"),
            stored(Forecast.Trace.class, "Trace: series times predicted lower upper"),
            stored(Explanation.class, "Explanation: importance effects background"),
            stored(Importance.class, "Importance: column change share"),
            stored(Effect.class, "Effect: column type values categories predictions label"),
            stored(Diagnostics.class, "Diagnostics"),
            stored(Diagnostics.None.class, "Diagnostics.None"),
            stored(Diagnostics.Scatter.class, "Diagnostics.Scatter: actual predicted lower upper input"),
            stored(Diagnostics.Confusion.class, "Diagnostics.Confusion: cells reliability curve"),
            stored(
                    Diagnostics.Curve.class,
                    "Diagnostics.Curve: flagged recall precision falsePositiveRate calibration"),
            stored(Diagnostics.Cell.class, "Diagnostics.Cell: actual predicted rows"),
            stored(Diagnostics.Bin.class, "Diagnostics.Bin: probability accuracy rows"),
            stored(
                    Provenance.class,
                    "Provenance: version backend seed settings source digest trainingRows heldOutRows"),
            stored(Provenance.Setting.class, "Provenance.Setting: name value"));

    Contents {
        if (yardstick.positive().orElse(0) >= pipeline.target().outputs()
                || explanation.background.stream()
                        .anyMatch(rows -> rows.rows() == 0
                                || rows.columns() != pipeline.encoder().columns())
                || usual.stream().anyMatch(rows -> !rows.suits(pipeline.encoder()))) {
            throw new InputException("what the model keeps of its rows does not suit its columns and classes");
        }
    }

    /** The code of the class of interest, if there is one. */
    OptionalInt positive() {
        return yardstick.positive(pipeline.target());
    }

    /**
     * Which columns matter, most first, and how the prediction moves with the main ones.
     *
     * @param background the rows that {@link Reasons} start from; formats before 6 have none
     */
    record Explanation(List<Importance> importance, List<Effect> effects, Optional<Points> background) {
        static final Explanation NONE = new Explanation(List.of(), List.of(), Optional.empty());

        /** As many as a report has room to draw. */
        private static final int EFFECTS = 6;

        Explanation {
            importance = List.copyOf(importance);
            effects = List.copyOf(effects);
        }

        static Explanation of(
                Explainer explainer, TableEncoder encoder, long trainingRows, OptionalInt positive, Points background) {
            List<Explainer.Movement> movements = explainer.movements(trainingRows);
            double total = 0;
            for (Explainer.Movement movement : movements) {
                total += movement.meanSquare();
            }
            List<Importance> importance = new ArrayList<>();
            List<Effect> effects = new ArrayList<>();
            for (Explainer.Movement movement : movements) {
                String column = movement.input().name(encoder);
                double share = movement.meanSquare() > 0 ? movement.meanSquare() / total : 0;
                importance.add(new Importance(column, Math.sqrt(movement.meanSquare()), share));
                // Free text has no values to draw a curve through.
                if (importance.size() <= EFFECTS
                        && share > 0
                        && !encoder.textInputs().contains(column)) {
                    Explainer.Curve curve = explainer.curve(movement.input(), positive);
                    effects.add(new Effect(
                            column,
                            curve.type(),
                            curve.values(),
                            curve.categories(),
                            curve.predictions(),
                            curve.label()));
                }
            }
            return new Explanation(importance, effects, Optional.of(background));
        }
    }
}
