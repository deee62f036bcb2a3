package dev.mercer.cli.print;

import dev.mercer.certificate.Basis;
import dev.mercer.certificate.Certificate;
import dev.mercer.certificate.Measure;

/** A certificate in words and as JSON. */
public final class Certificates {
    private Certificates() {}

    /** Adds the guarantee, or the reason why there is none. */
    public static Text describe(Certificate certificate, Text text) {
        if (!(certificate instanceof Certificate.Guarantee guarantee)) {
            return text.row("No guarantee", ((Certificate.Estimate) certificate).reason());
        }
        String label = "Certified, " + Figures.level(guarantee.confidence()) + " sure";
        String claim = "on " + guarantee.population() + ", " + ErrorFigures.name(guarantee.measure()) + " is at most "
                + bound(guarantee) + (guarantee.vacuous() ? " (which says nothing)" : "");
        String observed = "observed: " + ErrorFigures.of(guarantee.measure(), guarantee.observed());
        boolean heldOut = guarantee.basis() == Basis.HOLDOUT;
        if (guarantee.measure() instanceof Measure.CappedRmse capped) {
            String share =
                    Figures.percentAtMost(guarantee.beyondCap().orElseThrow().bound());
            String counting = "counting any larger error as " + Figures.of(capped.cap(), 4);
            String aside = "(" + (heldOut ? observed + ", " : "") + counting + "),";
            text.row(label, claim, aside, "and at most " + share + " of errors pass the cap");
        } else {
            text.row(label, claim + (heldOut ? " (" + observed + ")" : ""));
        }
        return heldOut ? text : text.row("", "by the " + guarantee.basis().key() + " bound");
    }

    /** The bound, rounded up: "4.9" or "2.31%". */
    public static String bound(Certificate.Guarantee guarantee) {
        return ErrorFigures.atMost(guarantee.measure(), guarantee.bound());
    }

    public static Json json(Certificate certificate) {
        Json json = new Json()
                .put("kind", certificate.kind())
                .put("metric", certificate.measure().key())
                .put("observed", certificate.observed())
                .putNull("bound")
                .putNull("confidence")
                .putNull("cap")
                .put("units", certificate.units())
                .put("grouped", certificate.grouped());
        ErrorFigures.describe(certificate.measure(), json);
        if (!(certificate instanceof Certificate.Guarantee guarantee)) {
            return json.put("reason", ((Certificate.Estimate) certificate).reason());
        }
        guarantee.beyondCap().ifPresent(share -> json.put("beyondCap", json(share)));
        return json.put("bound", guarantee.bound())
                .put("confidence", guarantee.confidence())
                .put("knownUnit", guarantee.knownUnit().orElse(null))
                .put("basis", guarantee.basis().key())
                .put("vacuous", guarantee.vacuous());
    }

    private static Json json(Certificate.Share share) {
        return new Json().put("observed", share.observed()).put("bound", share.bound());
    }

    /** What a claim is about. */
    static String population(Certificate certificate) {
        if (certificate instanceof Certificate.Guarantee guarantee
                && guarantee.knownUnit().isPresent()) {
            return "such rows";
        }
        return certificate.grouped() ? "new groups" : "new rows";
    }
}
