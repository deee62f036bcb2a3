package dev.mercer.theory.covering;

import java.util.List;

/** An upper bound on ln N(ε) in the sup norm over the whole domain, and so on any points of it. */
public interface SupCover extends GrowthCover, SampleCover {

    @Override
    default Growth at(double epsilon) {
        double ln = ln(epsilon);
        return m -> ln;
    }

    /** Moving each centre into the class doubles the radius. */
    default CentredCover centred() {
        return eta -> ln(Math.max(Double.MIN_VALUE, eta / 2));
    }

    @Override
    default SupCover withOffset(double bound) {
        GrowthCover shifted = new Offset(bound).addedTo(this);
        return epsilon -> shifted.ln(epsilon, 1);
    }

    @Override
    default SupCover trivialFrom(double supNorm) {
        return epsilon -> epsilon >= supNorm ? 0 : ln(epsilon);
    }

    /** The least of several bounds on one class. */
    static SupCover least(List<? extends SupCover> covers) {
        return epsilon -> GrowthCover.least(covers).ln(epsilon, 1);
    }
}
