package dev.mercer.internal.ranking;

import dev.mercer.certificate.Decision;
import dev.mercer.certificate.Losses;
import dev.mercer.certificate.Measure;
import dev.mercer.certificate.Ranking;
import dev.mercer.internal.uncertainty.Cutoff;
import dev.mercer.internal.uncertainty.Scored;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;

/**
 * A certified claim on a classifier's ranking, or on its decision, as later rows test it.
 *
 * @param key {@code auc}, or that of the decision's aim
 * @param bound as people read it
 * @param limit the same as a mean loss
 * @param figure turns a mean loss into what people read
 * @param losses independent ones from some rows; empty if none of them bears on the claim
 */
public record Promise(
        String key, double bound, double limit, DoubleUnaryOperator figure, Function<Scored, Optional<Losses>> losses) {
    /** Those of a model's claims that say anything. */
    public static List<Promise> of(Optional<Ranking> ranking, Optional<Decision> decision, List<String> labels) {
        List<Promise> promises = new ArrayList<>();
        ranking.ifPresent(ranked -> ranked.aucAtLeast().ifPresent(bound -> {
            Measure.Bounded auc = new Measure.Auc();
            int code = labels.indexOf(ranked.positive());
            promises.add(new Promise(
                    auc.key(),
                    bound,
                    auc.meanLoss(bound),
                    auc::figure,
                    rows -> Events.of(rows, code).pairLosses()));
        }));
        decision.ifPresent(decided -> decided.bound().ifPresent(bound -> {
            Decision.Aim aim = decided.aim();
            Cutoff cutoff = new Cutoff(aim, labels.indexOf(decided.positive()), decided.threshold());
            promises.add(new Promise(
                    aim.key(),
                    bound,
                    aim.meanLoss(bound),
                    aim::figure,
                    rows -> Events.of(rows, cutoff.positive()).losses(cutoff)));
        }));
        promises.removeIf(promise -> promise.limit >= 1);
        return promises;
    }
}
