package dev.mercer.bench.validity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.certificate.Basis;
import dev.mercer.internal.kernel.LaplaceL1;
import dev.mercer.model.Mercer;
import dev.mercer.model.Model;
import dev.mercer.model.Problem;
import dev.mercer.model.Trainer;
import dev.mercer.numeric.Resources;
import dev.mercer.numeric.Workers;
import dev.mercer.table.Table;
import dev.mercer.tuning.Effort;
import dev.mercer.tuning.Learned;
import dev.mercer.tuning.TrainingSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SimulationTest {
    private static final int RUNS = 20;

    @ParameterizedTest
    @EnumSource(Law.class)
    void guaranteesFailNoMoreOftenThanDeltaAllows(Law law) {
        Scorecard card = Simulation.run(law, RUNS, Basis.HOLDOUT, Trainer::fit);
        assertThat(card.valid()).as("%s", card).isTrue();
        if (law == Law.GAUSSIAN) {
            assertThat(card.median(Trial::tightness)).isBetween(1.0, 1.15);
        } else if (law == Law.UNEVEN_NOISE) {
            assertThat(card.mean(Trial::relativeWidth)).isLessThan(0.9);
        }
    }

    @Test
    void aPipelineThatTrainsOnItsHeldOutRowsFails() {
        Scorecard honest = Simulation.run(
                Law.GAUSSIAN,
                RUNS,
                Basis.HOLDOUT,
                (trainer, table) -> flexible(trainer).fit(table));
        Scorecard leaky = Simulation.run(
                Law.GAUSSIAN, RUNS, Basis.HOLDOUT, (trainer, table) -> leakyFit(flexible(trainer), table));
        assertThat(honest.valid()).isTrue();
        assertThat(leaky.valid()).isFalse();
    }

    @Test
    void aPipelineThatSplitsGroupsFails() {
        Trainer blind = Mercer.trainer()
                .target("y")
                .drop(List.of("group"))
                .independent(true)
                .effort(Effort.QUICK)
                .holdout(0.5)
                .threads(1);
        assertThat(Simulation.run(Law.GROUPED, 8, Basis.HOLDOUT, (unused, table) -> blind.fit(table))
                        .valid())
                .isFalse();
    }

    /** A smooth fit learns little from a leak, and it would take hundreds of runs to show. This one remembers its rows. */
    private static Trainer flexible(Trainer trainer) {
        return trainer.kernel(new LaplaceL1()).lengthScale(3).lambda(1e-3);
    }

    /** Everything is honest but the predictor, which is fitted to the held-out rows. */
    private static Model leakyFit(Trainer trainer, Table table) {
        Problem problem = trainer.prepare(table);
        Table heldOut = problem.heldOut();
        TrainingSet leaked = TrainingSet.of(
                problem.encoder().encode(heldOut),
                problem.target().matrix(problem.target().values(heldOut)),
                false);
        Learned cheat = problem.learner().learn(leaked, 0, Resources.defaults().withWorkers(Workers.inline()));
        Learned honest = problem.learn();
        return problem.assemble(new Learned(
                cheat.predictor(), honest.method(), honest.outOfSample(), honest.recipe(), List.of(), true));
    }
}
