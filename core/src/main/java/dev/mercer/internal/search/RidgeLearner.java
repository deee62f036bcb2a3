package dev.mercer.internal.search;

import dev.mercer.internal.cells.CellExpansion;
import dev.mercer.internal.memory.Heap;
import dev.mercer.internal.nystrom.Centres;
import dev.mercer.internal.ridge.Plan;
import dev.mercer.internal.sampling.Indices;
import dev.mercer.internal.sampling.Purpose;
import dev.mercer.internal.sampling.Sampling;
import dev.mercer.internal.sampling.Splitter;
import dev.mercer.internal.search.descent.ColumnScale;
import dev.mercer.internal.text.Note;
import dev.mercer.internal.text.Setting;
import dev.mercer.kernel.Gaussian;
import dev.mercer.numeric.Matrix;
import dev.mercer.numeric.Resources;
import dev.mercer.solver.KernelExpansion;
import dev.mercer.solver.Predictor;
import dev.mercer.solver.Ridge;
import dev.mercer.tuning.Effort;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.Learner;
import dev.mercer.tuning.OutOfSample;
import dev.mercer.tuning.Recipe;
import dev.mercer.tuning.TrainingSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Regularised least squares in a kernel space: tunes what the settings leave open, plans the solve, and runs it. */
public record RidgeLearner(RidgeSettings settings) implements Learner {
    /** Up to this many rows, the estimates for fixed settings come from all of them. */
    private static final int WHOLE_PILOT = 2000;

    private static final int PILOT_ROWS = 1000;

    /** An automatic fit's solve stops at this share of the model's own error, to which it then adds nothing visible. */
    private static final double SHARE_OF_ERROR = 0.02;

    @Override
    public Learned learn(TrainingSet rows, long seed, Resources resources) {
        return learn(rows, new SolveRows.Local(rows), seed, resources);
    }

    /** Tunes on {@code rows}, a uniform sample of {@code all}, and takes any centres from them; then solves for all. */
    public Learned learn(TrainingSet rows, SolveRows all, long seed, Resources resources) {
        Learned kernels = new RidgeLearner(settings.withRecipe(settings.recipe().map(WithTrees::without)))
                .learnKernels(rows, all, seed, resources);
        boolean wanted = settings.recipe()
                .map(old -> old.members().stream().anyMatch(WithTrees::isTrees)
                        && settings.solver().automatic())
                .orElse(settings.searches()
                        && settings.solver() == RidgeSettings.Solver.AUTO
                        && settings.effort() != Effort.QUICK);
        boolean possible = settings.intercept()
                && settings.centres().isEmpty()
                && all.count() == rows.rows()
                && WithTrees.suits(rows);
        return wanted && possible ? new WithTrees(kernels, rows).add(seed, resources) : kernels;
    }

    private Learned learnKernels(TrainingSet rows, SolveRows all, long seed, Resources resources) {
        Plan plan = SolvePlanner.plan(settings, rows, all.count(), resources.memoryBytes());
        Fitter fitter = new Fitter(
                settings.intercept(), plan instanceof Plan.Nystrom few ? few.centres() : rows.rows(), seed, resources);
        resources.progress().announce("Solving for " + all.count() + " rows: " + plan.describe() + ".");
        Stacker.Tuned tuned =
                new RidgeLearner(settings.forSample((double) all.count() / rows.rows())).tune(rows, plan, fitter);
        List<Recipe.Member> members = tuned.recipe().members();
        Optional<Centres> centres = plan instanceof Plan.Nystrom && !members.isEmpty()
                ? Optional.of(fitter.chooseCentres(members.get(0), rows, all))
                : Optional.empty();
        double tolerance = settings.searches() && settings.solver() == RidgeSettings.Solver.AUTO
                ? Math.max(Ridge.EXACT, SHARE_OF_ERROR * relativeError(tuned.outOfSample(), rows))
                : Ridge.EXACT;
        List<Fitter.Start> starts =
                plan instanceof Plan.Cells cells ? CellSolve.finish(tuned, rows, all, cells, fitter) : tuned.starts();
        List<Predictor> functions = new ArrayList<>();
        List<Note> notes = new ArrayList<>();
        boolean converged = true;
        for (int m = 0; m < members.size(); m++) {
            Recipe.Member member = members.get(m);
            if (starts.get(m) instanceof Fitter.Solved solved) {
                functions.add(solved.function());
                continue;
            }
            Heap.makeWayFor(plan.bytes());
            Fitter.Fit fit = centres.isPresent()
                    ? fitter.nystrom(member, rows, all, centres.get())
                    : fitter.exact(member, rows, (Fitter.WarmStart) starts.get(m), tolerance);
            functions.add(fit.function());
            if (!fit.solution().converged()) {
                converged = false;
                notes.add(Note.of(
                        "The solve for %s did not converge in %s iterations, so the model only approximates the"
                                + " minimiser; a larger %s or %s helps.",
                        member.name(), fit.solution().iterations(), Setting.LAMBDA, Setting.MEMORY));
            }
            if (fit.solution().noise() > member.noise() && settings.lambda().isPresent()) {
                notes.add(Note.of("λ was raised to " + (float) (fit.solution().noise() / (double) all.count())
                        + ", the least that keeps the solve stable."));
            }
        }
        String method = plan instanceof Plan.Nystrom ? "nystrom" : method(functions, rows.rows());
        Predictor predictor = tuned.recipe().assemble(functions, all.means(Optional.empty()));
        return new Learned(predictor, method, tuned.outOfSample(), Optional.of(tuned.recipe()), converged, notes);
    }

    /** Where cells gained nothing, their trend is left, which rests on a few centres as Nyström's functions do. */
    private static String method(List<Predictor> functions, int rows) {
        if (functions.stream().anyMatch(CellExpansion.class::isInstance)) {
            return "cells";
        }
        return functions.stream()
                        .anyMatch(function ->
                                ((KernelExpansion) function).centres().rows() < rows)
                ? "nystrom"
                : "ridge";
    }

    private static double relativeError(OutOfSample found, TrainingSet rows) {
        Matrix residuals = rows.targets().select(found.rows());
        Matrix spread = residuals.shifted(-1, rows.means());
        residuals.add(-1, found.outputs());
        double unit = 1 / spread.largestMagnitude();
        double variation = Math.max(spread.times(unit).squaredNorm(), 1);
        return Math.min(1, Math.sqrt(residuals.times(unit).squaredNorm() / variation));
    }

    private Stacker.Tuned tune(TrainingSet rows, Plan plan, Fitter fitter) {
        if (settings.searches()) {
            return new KernelSearch(settings, rows, plan, fitter).run();
        }
        Recipe recipe = settings.recipe().orElseGet(() -> namedKernel(rows, fitter));
        if (plan instanceof Plan.Cells cells && !recipe.members().isEmpty()) {
            List<Fitter.Validation> trials = new CellTrials(
                            rows, KernelSearch.judging(rows, fitter.seed()), cells, fitter)
                    .run(recipe.members(), settings.effort());
            return new Stacker.Tuned(
                    recipe,
                    blend(recipe, trials),
                    trials.stream().map(Fitter.Validation::start).toList());
        }
        List<Fitter.Start> cold = Collections.nCopies(recipe.members().size(), Fitter.WarmStart.COLD);
        return new Stacker.Tuned(recipe, pilot(recipe, rows, fitter.silent()), cold);
    }

    private Recipe namedKernel(TrainingSet rows, Fitter fitter) {
        KernelChoice choice =
                new KernelChoice(settings.kernel().orElseGet(Gaussian::new), settings.lengthScale(), settings.scale());
        OptionalDouble noise =
                settings.lambda().stream().map(lambda -> lambda * rows.rows()).findAny();
        return new WidthSearch(choice, noise, rows, fitter).run();
    }

    private static Predictor fit(Recipe recipe, TrainingSet rows, Fitter fitter) {
        List<KernelExpansion> functions = recipe.members().stream()
                .map(member -> fitter.fit(member, rows, Ridge.EXACT).function())
                .toList();
        return recipe.assemble(functions, rows.means());
    }

    /** How a recipe that is already chosen does on rows left out. */
    private OutOfSample pilot(Recipe recipe, TrainingSet rows, Fitter fitter) {
        int size = rows.rows() <= WHOLE_PILOT ? rows.rows() : PILOT_ROWS;
        int[] chosen = Splitter.sample(rows.rows(), size, Purpose.ESTIMATES.random(fitter.seed()));
        TrainingSet sample = rows.select(chosen);
        // A recipe from another model may have warps, which hold for its own encoding alone.
        ColumnScale scale = settings.recipe().isPresent() ? ColumnScale.RANK : settings.scale();
        boolean needsFolds = !fitter.canLeaveOut(sample)
                || Standardised.leaking(sample.points(), scale).isPresent();
        Sampling sampling = rows.sampling();
        if (needsFolds && size == rows.rows() && !sampling.timed() && sampling.groups() > 1) {
            return new CrossValidation(rows, size, size, fitter.seed())
                    .estimate(
                            scale, (part, share) -> fit(recipe, part, fitter.withResources(share)), fitter.resources());
        }
        if (recipe.members().isEmpty()) {
            return new OutOfSample(chosen, LeaveOut.baseline(sample));
        }
        OutOfSample found = blend(
                recipe,
                recipe.members().stream()
                        .map(member -> fitter.leaveOut(member, sample))
                        .toList());
        return new OutOfSample(Indices.select(chosen, found.rows()), found.outputs());
    }

    private static OutOfSample blend(Recipe recipe, List<Fitter.Validation> validations) {
        List<Matrix> parts = new ArrayList<>();
        for (Recipe.Member member : recipe.members()) {
            parts.add(
                    member.unscaled(validations.get(parts.size()).outOfSample().outputs()));
        }
        Fitter.Validation first = validations.get(0);
        return new OutOfSample(first.outOfSample().rows(), recipe.blend(parts, first.baseline()));
    }
}
