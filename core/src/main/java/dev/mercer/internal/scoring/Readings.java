package dev.mercer.internal.scoring;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Losses;
import dev.mercer.certificate.MeanBounds;
import dev.mercer.internal.dependence.Account;
import dev.mercer.internal.dependence.Scenario;
import dev.mercer.internal.uncertainty.Scored;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/** A model's answers under each reading of the rows that may be true. Every claim made here holds under all of them. */
public record Readings(Scored all, Account account) {

    /** The scenarios that have rows enough to judge by. */
    public List<Scenario> scenarios() {
        return account.onlyInDoubt() ? account.scenarios().subList(0, 1) : account.scenarios();
    }

    public Scored in(Scenario scenario) {
        Scored chosen = scenario.rows().length == all.rows() ? all : all.select(scenario.rows());
        return new Scored(chosen.answers(), chosen.actual(), scenario.units());
    }

    public List<Scored> each() {
        return scenarios().stream().map(this::in).toList();
    }

    /** Whether a guarantee is about the population of these rows, and not about other units or other weights. */
    public boolean areAbout(Certificate.Guarantee guarantee) {
        boolean newUnits = account.mostDependent().kind() == Scenario.Kind.UNITS;
        return !(guarantee.knownUnit().isPresent() && newUnits)
                && (guarantee.grouped() || !scenarios().get(0).units().grouped());
    }

    /** The least observed mean loss, if the true one is above the limit under every reading with confidence 1 − δ. */
    public OptionalDouble provenAbove(double limit, Function<Scored, Optional<Losses>> loss, Delta delta) {
        double least = 1;
        for (Scored sample : each()) {
            Losses losses = loss.apply(sample).orElse(Losses.of(0));
            if (!(losses.mean() > limit && 1 - MeanBounds.betting(losses.complement(), delta) > limit)) {
                return OptionalDouble.empty();
            }
            least = Math.min(least, losses.mean());
        }
        return OptionalDouble.of(least);
    }
}
