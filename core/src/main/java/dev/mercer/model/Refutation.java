package dev.mercer.model;

import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Delta;
import dev.mercer.certificate.Measure;
import dev.mercer.internal.text.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/**
 * A guarantee of the fit that later rows prove false of their population. Most likely that population is another.
 *
 * @param claimed the bound, or the share that was to be covered
 * @param observed the same figure on the later rows
 */
public record Refutation(Claim claim, double claimed, double observed) {
    /** What a fit guarantees. */
    public enum Claim {
        ERROR("bound"),
        BEYOND_CAP("beyondCap"),
        COVERAGE("coverage");

        private final String key;

        Claim(String key) {
            this.key = key;
        }

        /** The stable name, which is that of the claim in JSON. */
        public String key() {
            return key;
        }
    }

    static List<Refutation> of(Assessment stored, Readings rows, Delta delta) {
        List<Refutation> found = new ArrayList<>();
        if (!(stored.certificate() instanceof Certificate.Guarantee guarantee) || !rows.areAbout(guarantee)) {
            return found;
        }
        // Each claim is tested, and none of them should be refuted by chance.
        Delta each = delta.dividedBy(Claim.values().length);
        Measure.Bounded measure = guarantee.measure();
        rows.provenAbove(
                        measure.meanLoss(guarantee.bound()),
                        scored -> scored.outcomes().losses(measure),
                        each)
                .ifPresent(mean -> found.add(new Refutation(Claim.ERROR, guarantee.bound(), measure.figure(mean))));
        if (measure instanceof Measure.CappedRmse capped) {
            double bound = guarantee.beyondCap().orElseThrow().bound();
            rows.provenAbove(bound, scored -> scored.outcomes().beyondCap(capped), each)
                    .ifPresent(share -> found.add(new Refutation(Claim.BEYOND_CAP, bound, share)));
        }
        double level = stored.coverage().level();
        if (stored.coverage().guaranteed() && !stored.coverage().perClass()) {
            rows.provenAbove(1 - level, scored -> scored.misses().losses(new Measure.ErrorRate()), each)
                    .ifPresent(missed -> found.add(new Refutation(Claim.COVERAGE, level, 1 - missed)));
        }
        return found;
    }

    /** The refutation in words. */
    public String sentence() {
        return "These rows refute the fit's "
                + switch (claim) {
                    case ERROR ->
                        "bound on the error: it certified at most " + digits(claimed) + ", and theirs is "
                                + digits(observed);
                    case BEYOND_CAP ->
                        "bound on large errors: it certified that at most " + digits(100 * claimed)
                                + "% pass the cap, and " + digits(100 * observed) + "% of theirs do";
                    case COVERAGE ->
                        "coverage: it certified at least " + Words.percent(claimed) + ", and " + digits(100 * observed)
                                + "% of them are covered";
                }
                + ".";
    }

    private static String digits(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }
}
