package dev.mercer.model;

import java.util.List;

/** The readings that a table leaves open, each with its figures. Naming the groups or vouching for the rows settles it. */
public record Doubt(List<Alternative> alternatives) {
    /** Bounds from different rows differ by less than this factor as a matter of course. */
    private static final double NOTABLE_RATIO = 1.3;

    public Doubt {
        alternatives = List.copyOf(alternatives);
    }

    /** Whether a reader needs each reading's figure, since the certificate alone would not tell them. */
    public boolean matters() {
        double least = Double.POSITIVE_INFINITY;
        double most = 0;
        boolean units = false;
        for (Alternative alternative : alternatives) {
            least = Math.min(least, Alternative.figure(alternative.certificate()));
            most = Math.max(most, Alternative.figure(alternative.certificate()));
            units |= alternative.about() == Alternative.Population.NEW_UNITS;
        }
        return units || alternatives.size() == 1 || most > NOTABLE_RATIO * least;
    }
}
